//! Hills from vertex arrays, fading into fog.
//!
//! Keys:
//!   Up, Down  Thicken and thin the fog
//!   Escape    Quit
use engine::glut::*;

const SIDE: GLuint = 48;

struct State {
    indices: Vec<GLuint>,
    density: f32,
}

fn height(x: f32, z: f32) -> f32 {
    2.2 * f32::sin(0.31 * x) * f32::cos(0.27 * z) + 0.8 * f32::sin(0.7 * x + 0.5 * z)
}

fn make_hills(indices: &mut Vec<GLuint>) {
    let (mut vertices, mut colors) = (Vec::new(), Vec::new());

    for i in 0..SIDE * SIDE {
        let (x, z) = ((i % SIDE) as f32 - 23.5, (i / SIDE) as f32 - 23.5);
        let y = height(x, z);
        // Slopes that face the sun are brighter.
        let sun = 0.75 + 0.3 * (height(x + 1.0, z) - y);
        vertices.push([x, y, z]);
        colors.push([sun * (0.35 + 0.11 * y), sun * (0.55 + 0.05 * y), sun * 0.25]);
        if i % SIDE > 0 && i / SIDE > 0 {
            indices.extend([i, i - SIDE, i - SIDE - 1, i - 1]);
        }
    }
    // These copy the arrays, which need not outlive the call.
    glVertexPointer(3, GL_FLOAT, 0, &vertices);
    glColorPointer(3, GL_FLOAT, 0, &colors);
    glEnableClientState(GL_VERTEX_ARRAY);
    glEnableClientState(GL_COLOR_ARRAY);
}

fn init(state: &mut State) {
    let mist = [0.85, 0.8, 0.78, 1.0];

    make_hills(&mut state.indices);
    glClearColor(mist[0], mist[1], mist[2], mist[3]);
    glFogfv(GL_FOG_COLOR, &mist);
    glFogi(GL_FOG_MODE, GL_EXP2);
    glEnable(GL_FOG);
    glEnable(GL_DEPTH_TEST);
}

fn display(state: &mut State) {
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glFogf(GL_FOG_DENSITY, state.density);
    glLoadIdentity();
    gluLookAt(0.0, 7.0, 20.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0);
    glRotatef(0.006 * glutGet(GLUT_ELAPSED_TIME) as f32, 0.0, 1.0, 0.0);
    glDrawElements(GL_QUADS, state.indices.len() as GLsizei, GL_UNSIGNED_INT, &state.indices);
    glutSwapBuffers();
}

fn special(state: &mut State, key: i32, _x: i32, _y: i32) {
    match key {
        GLUT_KEY_UP => state.density *= 1.1,
        GLUT_KEY_DOWN => state.density /= 1.1,
        _ => {}
    }
}

fn keyboard(key: u8, _x: i32, _y: i32) {
    if key == 27 {
        glutLeaveMainLoop();
    }
}

fn reshape(width: i32, height: i32) {
    glViewport(0, 0, width, height);
    glMatrixMode(GL_PROJECTION);
    glLoadIdentity();
    gluPerspective(50.0, width as f64 / height as f64, 1.0, 80.0);
    glMatrixMode(GL_MODELVIEW);
}

fn main() -> ExitCode {
    glutInitDisplayMode(GLUT_DOUBLE | GLUT_RGB | GLUT_DEPTH);
    glutInitWindowSize(640, 480);
    glutMainLoop("Arrays", || {
        let mut state = State { indices: Vec::new(), density: 0.04 };
        init(&mut state);
        glutDisplayFunc(display);
        glutReshapeFunc(reshape);
        glutKeyboardFunc(keyboard);
        glutSpecialFunc(special);
        glutIdleFunc(glutPostRedisplay);
        Ok(state)
    })
}
