//! Shapes that are picked through selection mode.
//!
//! Keys:
//!   Click   Gild a shape
//!   C       Clear them all
//!   Escape  Quit
use engine::glut::*;

const COUNT: usize = 9;

#[derive(Default)]
struct State {
    gilded: [bool; COUNT],
}

fn draw_shapes(state: &State) {
    for name in 0..COUNT {
        glLoadName(name as GLuint);
        glLoadIdentity();
        glTranslatef(2.6 * ((name % 3) as f32 - 1.0), 2.0 * ((name / 3) as f32 - 1.0), -9.0);
        glRotatef(-50.0 + 12.0 * name as f32, 1.0, 0.5, 0.0);
        if state.gilded[name] {
            glColor3f(1.0, 0.75, 0.15);
        } else {
            glColor3f(0.2, 0.35 + 0.05 * name as f32, 0.8);
        }
        match name % 5 {
            0 => glutSolidTorus(0.25, 0.6, 16, 32),
            1 => glutSolidCube(1.1),
            2 => glutSolidCone(0.7, 1.1, 32, 4),
            3 => glutSolidIcosahedron(),
            _ => glutSolidSphere(0.8, 32, 16),
        }
    }
}

fn set_lens(width: i32, height: i32) {
    gluPerspective(42.0, width as f64 / height as f64, 1.0, 20.0);
    glMatrixMode(GL_MODELVIEW);
}

fn pick(state: &mut State, x: i32, y: i32) {
    let records = ResultBuffer::new(4 * COUNT);
    let mut viewport = [0; 4];

    glGetIntegerv(GL_VIEWPORT, &mut viewport);
    glSelectBuffer(4 * COUNT as GLsizei, &records);
    glRenderMode(GL_SELECT);
    glInitNames();
    glPushName(0);

    glMatrixMode(GL_PROJECTION);
    glPushMatrix();
    glLoadIdentity();
    gluPickMatrix(x as f64, (viewport[3] - y) as f64, 3.0, 3.0, &viewport);
    set_lens(viewport[2], viewport[3]);
    draw_shapes(state);
    glMatrixMode(GL_PROJECTION);
    glPopMatrix();
    glMatrixMode(GL_MODELVIEW);

    // A record holds the number of names, the least and greatest depth, and our one name.
    let hits = glRenderMode(GL_RENDER) as usize;
    if let Some(nearest) = records.to_vec().chunks(4).take(hits).min_by_key(|record| record[1]) {
        state.gilded[nearest[3] as usize] ^= true;
    }
    glutPostRedisplay();
}

fn init() {
    glClearColor(0.08, 0.08, 0.11, 1.0);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_COLOR_MATERIAL);
    glEnable(GL_LIGHTING);
    glEnable(GL_LIGHT0);
}

fn display(state: &mut State) {
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    draw_shapes(state);
    glutSwapBuffers();
}

fn mouse(state: &mut State, button: i32, action: i32, x: i32, y: i32) {
    if button == GLUT_LEFT_BUTTON && action == GLUT_DOWN {
        pick(state, x, y);
    }
}

/// Shows what a click does, by picking in the middle of the window.
fn demonstrate(state: &mut State, _value: i32) {
    pick(state, glutGet(GLUT_WINDOW_WIDTH) / 2, glutGet(GLUT_WINDOW_HEIGHT) / 2);
}

fn keyboard(state: &mut State, key: u8, _x: i32, _y: i32) {
    match key {
        b'c' => state.gilded.fill(false),
        27 => glutLeaveMainLoop(),
        _ => {}
    }
    glutPostRedisplay();
}

fn reshape(width: i32, height: i32) {
    glViewport(0, 0, width, height);
    glMatrixMode(GL_PROJECTION);
    glLoadIdentity();
    set_lens(width, height);
}

fn main() -> ExitCode {
    glutInitDisplayMode(GLUT_DOUBLE | GLUT_RGB | GLUT_DEPTH);
    glutInitWindowSize(640, 480);
    glutMainLoop("Picking", || {
        init();
        glutDisplayFunc(display);
        glutReshapeFunc(reshape);
        glutKeyboardFunc(keyboard);
        glutMouseFunc(mouse);
        glutTimerFunc(500, demonstrate, 0);
        Ok(State::default())
    })
}
