//! Chrome quadrics that mirror a sunset, through a sphere map.
//!
//! Keys:
//!   W       Show their wires
//!   Escape  Quit
use engine::glut::*;

const SIDE: i32 = 128;

struct State {
    quadric: GLUquadric,
    wires: bool,
}

/// What a mirror ball shows: sky above a wavy horizon, and sand below it.
fn make_sphere_map() {
    let mut texels = Vec::new();

    for i in 0..SIDE * SIDE {
        let (x, y) = ((i % SIDE) as f32 / 63.5 - 1.0, (i / SIDE) as f32 / 63.5 - 1.0);
        let height = y + 0.1 - 0.04 * f32::sin(11.0 * x);
        let glow = f32::exp(-3.0 * height.abs());
        if height > 0.0 {
            texels.push([0.1 + 0.9 * glow, 0.35 + 0.5 * glow, 0.85 - 0.2 * glow]);
        } else {
            texels.push([0.9 - 0.75 * glow, 0.55 - 0.5 * glow, 0.25 - 0.2 * glow]);
        }
    }
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB, SIDE, SIDE, 0, GL_RGB, GL_FLOAT, &texels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
}

fn init() {
    make_sphere_map();
    glTexGeni(GL_S, GL_TEXTURE_GEN_MODE, GL_SPHERE_MAP);
    glTexGeni(GL_T, GL_TEXTURE_GEN_MODE, GL_SPHERE_MAP);
    glEnable(GL_TEXTURE_GEN_S);
    glEnable(GL_TEXTURE_GEN_T);
    glEnable(GL_TEXTURE_2D);
    glEnable(GL_DEPTH_TEST);
    glClearColor(0.07, 0.07, 0.1, 1.0);
}

fn place(x: f32, angle: f32) {
    glLoadIdentity();
    glTranslatef(x, 0.0, -7.0);
    glRotatef(angle, 1.0, 0.6, 0.2);
}

fn display(State { quadric, wires }: &mut State) {
    let angle = 50.0 + 0.04 * glutGet(GLUT_ELAPSED_TIME) as f32;

    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    gluQuadricDrawStyle(quadric, if *wires { GLU_LINE } else { GLU_FILL });

    place(0.0, angle);
    gluSphere(quadric, 1.1, 32, 24);

    place(-2.3, angle);
    glTranslatef(0.0, 0.0, -0.8);
    gluCylinder(quadric, 0.6, 0.6, 1.6, 32, 4);
    glTranslatef(0.0, 0.0, 1.6);
    gluDisk(quadric, 0.3, 0.6, 32, 2);

    place(2.3, -angle);
    glTranslatef(0.0, 0.0, -0.7);
    gluCylinder(quadric, 0.8, 0.0, 1.8, 32, 8);
    gluPartialDisk(quadric, 0.0, 0.8, 24, 2, 0.0, 270.0);
    glutSwapBuffers();
}

fn keyboard(state: &mut State, key: u8, _x: i32, _y: i32) {
    match key {
        b'w' => state.wires = !state.wires,
        27 => glutLeaveMainLoop(),
        _ => {}
    }
}

fn reshape(width: i32, height: i32) {
    glViewport(0, 0, width, height);
    glMatrixMode(GL_PROJECTION);
    glLoadIdentity();
    gluPerspective(40.0, width as f64 / height as f64, 1.0, 20.0);
    glMatrixMode(GL_MODELVIEW);
}

fn main() -> ExitCode {
    glutInitDisplayMode(GLUT_DOUBLE | GLUT_RGB | GLUT_DEPTH);
    glutInitWindowSize(640, 480);
    glutMainLoop("Quadrics", || {
        init();
        glutDisplayFunc(display);
        glutReshapeFunc(reshape);
        glutKeyboardFunc(keyboard);
        glutIdleFunc(display);
        Ok(State { quadric: gluNewQuadric(), wires: false })
    })
}
