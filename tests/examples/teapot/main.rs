//! A turning teapot. Space stops it.
use engine::glut::*;

struct State {
    angle: f32,
    spinning: bool,
}

fn init() {
    let position = [-2.0, 3.0, 4.0, 0.0];
    let copper = [0.9, 0.45, 0.2, 1.0];

    glClearColor(0.1, 0.1, 0.2, 1.0);
    glLightfv(GL_LIGHT0, GL_POSITION, &position);
    glMaterialfv(GL_FRONT, GL_AMBIENT_AND_DIFFUSE, &copper);
    glEnable(GL_LIGHTING);
    glEnable(GL_LIGHT0);
    glEnable(GL_DEPTH_TEST);
}

fn display(state: &mut State) {
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glLoadIdentity();
    gluLookAt(0.0, 2.0, 4.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0);
    glRotatef(state.angle, 0.0, 1.0, 0.0);
    glutSolidTeapot(1.0);
    glutSwapBuffers();
}

fn reshape(width: i32, height: i32) {
    glViewport(0, 0, width, height);
    glMatrixMode(GL_PROJECTION);
    glLoadIdentity();
    gluPerspective(45.0, width as f64 / height as f64, 1.0, 20.0);
    glMatrixMode(GL_MODELVIEW);
}

fn tick(state: &mut State, _value: i32) {
    if state.spinning {
        state.angle += 2.0;
    }
    glutPostRedisplay();
    glutTimerFunc(20, tick, 0);
}

fn keyboard(state: &mut State, key: u8, _x: i32, _y: i32) {
    match key {
        b' ' => state.spinning = !state.spinning,
        27 => glutLeaveMainLoop(),
        _ => {}
    }
}

fn main() -> ExitCode {
    glutInitDisplayMode(GLUT_DOUBLE | GLUT_RGB | GLUT_DEPTH);
    glutInitWindowSize(640, 480);
    glutMainLoop("Teapot", || {
        init();
        glutDisplayFunc(display);
        glutReshapeFunc(reshape);
        glutKeyboardFunc(keyboard);
        glutTimerFunc(20, tick, 0);
        Ok(State { angle: 30.0, spinning: true })
    })
}
