//! A textured, lit cube, turned by a timer.
//!
//! Keys:
//!   L       Switch the light
//!   F       Switch the filter
//!   Escape  Quit
use engine::glut::*;

const SIDE: i32 = 64;

struct State {
    angle: f32,
    lit: bool,
    smooth: bool,
}

/// Glazed diamonds in a brass frame.
fn make_texture() {
    const COLORS: [[GLubyte; 3]; 3] = [[225, 170, 70], [20, 110, 160], [235, 235, 220]];
    let mut texels = Vec::new();
    let mut texture = [0];

    for t in 0..SIDE {
        for s in 0..SIDE {
            let (x, y) = ((2 * s + 1 - SIDE).abs(), (2 * t + 1 - SIDE).abs());
            let kind = if x > 56 || y > 56 { 0 } else { 1 + (x + y) / 16 % 2 };
            texels.push(COLORS[kind as usize]);
        }
    }
    glGenTextures(1, &mut texture);
    glBindTexture(GL_TEXTURE_2D, texture[0]);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB, SIDE, SIDE, 0, GL_RGB, GL_UNSIGNED_BYTE, &texels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexEnvf(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, GL_MODULATE);
}

fn init() {
    make_texture();
    glClearColor(0.06, 0.07, 0.12, 1.0);
    glLightfv(GL_LIGHT0, GL_POSITION, &[-2.0, 3.0, 4.0, 0.0]);
    glLightfv(GL_LIGHT0, GL_AMBIENT, &[0.9, 0.9, 1.0, 1.0]);
    glEnable(GL_LIGHT0);
    glEnable(GL_TEXTURE_2D);
    glEnable(GL_DEPTH_TEST);
}

fn draw_face() {
    glBegin(GL_QUADS);
    glNormal3f(0.0, 0.0, 1.0);
    glTexCoord2f(0.0, 0.0);
    glVertex3f(-1.0, -1.0, 1.0);
    glTexCoord2f(1.0, 0.0);
    glVertex3f(1.0, -1.0, 1.0);
    glTexCoord2f(1.0, 1.0);
    glVertex3f(1.0, 1.0, 1.0);
    glTexCoord2f(0.0, 1.0);
    glVertex3f(-1.0, 1.0, 1.0);
    glEnd();
}

fn display(state: &mut State) {
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    if state.lit {
        glEnable(GL_LIGHTING);
    } else {
        glDisable(GL_LIGHTING);
    }
    let filter = if state.smooth { GL_LINEAR } else { GL_NEAREST };
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);

    glLoadIdentity();
    glTranslatef(0.0, 0.0, -5.0);
    glRotatef(25.0, 1.0, 0.0, 0.0);
    glRotatef(state.angle, 0.2, 1.0, 0.0);
    for face in 0..6 {
        draw_face();
        // Quarter turns about x and y by turns visit all six faces.
        if face % 2 == 0 {
            glRotatef(90.0, 1.0, 0.0, 0.0);
        } else {
            glRotatef(90.0, 0.0, 1.0, 0.0);
        }
    }
    glutSwapBuffers();
}

fn reshape(width: i32, height: i32) {
    glViewport(0, 0, width, height);
    glMatrixMode(GL_PROJECTION);
    glLoadIdentity();
    gluPerspective(45.0, width as f64 / height as f64, 1.0, 20.0);
    glMatrixMode(GL_MODELVIEW);
}

fn turn(state: &mut State, degrees: i32) {
    state.angle += degrees as f32;
    glutPostRedisplay();
    glutTimerFunc(25, turn, degrees);
}

fn keyboard(state: &mut State, key: u8, _x: i32, _y: i32) {
    match key {
        b'l' => state.lit = !state.lit,
        b'f' => state.smooth = !state.smooth,
        27 => glutLeaveMainLoop(),
        _ => {}
    }
}

fn main() -> ExitCode {
    glutInitDisplayMode(GLUT_DOUBLE | GLUT_RGB | GLUT_DEPTH);
    glutInitWindowSize(640, 480);
    glutMainLoop("Cube", || {
        init();
        glutDisplayFunc(display);
        glutReshapeFunc(reshape);
        glutKeyboardFunc(keyboard);
        glutTimerFunc(25, turn, 1);
        Ok(State { angle: 30.0, lit: true, smooth: true })
    })
}
