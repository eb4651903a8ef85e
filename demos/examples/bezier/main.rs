//! A Bézier patch in a single-buffered window.
//!
//! Keys:
//!   Drag    Turn the patch
//!   +, -    Move its peak
//!   Escape  Quit
use engine::glut::*;

struct State {
    points: [[[GLfloat; 3]; 4]; 4],
    turn: f32,
    last_x: i32,
}

fn init(state: &mut State) {
    let heights = [
        [0.6, -0.6, 0.2, -0.4],
        [-0.4, 2.6, 0.4, 0.3],
        [0.3, 0.2, -1.6, -0.5],
        [-0.5, 0.5, -0.3, 0.7],
    ];

    for (i, row) in heights.into_iter().enumerate() {
        for (j, height) in row.into_iter().enumerate() {
            state.points[i][j] = [i as f32 - 1.5, height, j as f32 - 1.5];
        }
    }
    glClearColor(0.06, 0.07, 0.1, 1.0);
    glLightfv(GL_LIGHT0, GL_POSITION, &[-1.0, 3.0, 1.0, 0.0]);
    glMaterialfv(GL_FRONT, GL_AMBIENT_AND_DIFFUSE, &[0.1, 0.65, 0.5, 1.0]);
    glMaterialfv(GL_FRONT, GL_SPECULAR, &[0.6, 0.6, 0.5, 1.0]);
    glMaterialf(GL_FRONT, GL_SHININESS, 30.0);
    glEnable(GL_LIGHT0);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_MAP2_VERTEX_3);
    glEnable(GL_AUTO_NORMAL);
    glMapGrid2f(32, 0.0, 1.0, 32, 0.0, 1.0);
}

fn draw_control_net(state: &State) {
    glColor3f(1.0, 0.7, 0.3);
    glBegin(GL_LINES);
    for i in 0..4 {
        for j in 0..3 {
            glVertex3fv(&state.points[i][j]);
            glVertex3fv(&state.points[i][j + 1]);
            glVertex3fv(&state.points[j][i]);
            glVertex3fv(&state.points[j + 1][i]);
        }
    }
    glEnd();
}

fn display(state: &mut State) {
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glLoadIdentity();
    gluLookAt(0.0, 4.0, 6.0, 0.0, 0.5, 0.0, 0.0, 1.0, 0.0);
    glRotatef(state.turn, 0.0, 1.0, 0.0);

    let points = state.points.as_flattened().as_flattened();
    glMap2f(GL_MAP2_VERTEX_3, 0.0, 1.0, 3, 4, 0.0, 1.0, 12, 4, points);
    glEnable(GL_LIGHTING);
    glEvalMesh2(GL_FILL, 0, 32, 0, 32);
    glDisable(GL_LIGHTING);
    draw_control_net(state);
    glFlush();
}

fn hover(state: &mut State, x: i32, _y: i32) {
    state.last_x = x;
}

fn drag(state: &mut State, x: i32, y: i32) {
    state.turn += 0.5 * (x - state.last_x) as f32;
    hover(state, x, y);
    glutPostRedisplay();
}

fn keyboard(state: &mut State, key: u8, _x: i32, _y: i32) {
    match key {
        b'+' => state.points[1][1][1] += 0.2,
        b'-' => state.points[1][1][1] -= 0.2,
        27 => glutLeaveMainLoop(),
        _ => {}
    }
    glutPostRedisplay();
}

fn reshape(width: i32, height: i32) {
    glViewport(0, 0, width, height);
    glMatrixMode(GL_PROJECTION);
    glLoadIdentity();
    gluPerspective(38.0, width as f64 / height as f64, 1.0, 20.0);
    glMatrixMode(GL_MODELVIEW);
}

fn main() -> ExitCode {
    glutInitDisplayMode(GLUT_SINGLE | GLUT_RGB | GLUT_DEPTH);
    glutInitWindowSize(640, 480);
    glutMainLoop("Bezier patch", || {
        let mut state = State { points: Default::default(), turn: 30.0, last_x: 0 };
        init(&mut state);
        glutDisplayFunc(display);
        glutReshapeFunc(reshape);
        glutKeyboardFunc(keyboard);
        glutPassiveMotionFunc(hover);
        glutMotionFunc(drag);
        Ok(state)
    })
}
