//! A teapot on a polished floor. The stencil keeps its reflection inside.
//!
//! Keys:
//!   S       Switch the stencil
//!   Escape  Quit
use engine::glut::*;

struct State {
    angle: f32,
    stencilled: bool,
}

fn init() {
    glClearColor(0.05, 0.06, 0.09, 1.0);
    glMaterialfv(GL_FRONT, GL_SPECULAR, &[1.0, 1.0, 1.0, 1.0]);
    glMaterialf(GL_FRONT, GL_SHININESS, 50.0);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    glEnable(GL_COLOR_MATERIAL);
    glEnable(GL_LIGHT0);
}

fn draw_floor() {
    glBegin(GL_QUADS);
    for tile in 0..64 {
        let (x, z) = (0.5 * (tile % 8) as f32 - 2.0, 0.5 * (tile / 8) as f32 - 1.6);
        let shade = if (tile + tile / 8) % 2 == 0 { 0.7 } else { 0.2 };
        glColor4f(0.8 * shade, 0.9 * shade, shade, 0.45);
        glVertex3f(x, 0.0, z);
        glVertex3f(x, 0.0, z + 0.5);
        glVertex3f(x + 0.5, 0.0, z + 0.5);
        glVertex3f(x + 0.5, 0.0, z);
    }
    glEnd();
}

/// The light is placed here, so that it is mirrored with the teapot.
fn draw_teapot(angle: f32) {
    glLightfv(GL_LIGHT0, GL_POSITION, &[2.0, 1.0, 4.0, 0.0]);
    glEnable(GL_LIGHTING);
    glPushMatrix();
    glTranslatef(0.0, 0.75, 0.0);
    glRotatef(angle, 0.0, 1.0, 0.0);
    glColor3f(0.9, 0.35, 0.15);
    glutSolidTeapot(1.0);
    glPopMatrix();
    glDisable(GL_LIGHTING);
}

fn display(state: &mut State) {
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    glLoadIdentity();
    gluLookAt(1.5, 2.2, 6.2, 0.0, -0.05, 0.0, 0.0, 1.0, 0.0);

    // Mark the floor's pixels.
    glDisable(GL_DEPTH_TEST);
    glEnable(GL_STENCIL_TEST);
    glStencilFunc(GL_ALWAYS, 1, 1);
    glStencilOp(GL_KEEP, GL_KEEP, GL_REPLACE);
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    draw_floor();
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glEnable(GL_DEPTH_TEST);

    // Draw the mirror image only there.
    glStencilFunc(if state.stencilled { GL_EQUAL } else { GL_ALWAYS }, 1, 1);
    glPushMatrix();
    glScalef(1.0, -1.0, 1.0);
    draw_teapot(state.angle);
    glPopMatrix();
    glDisable(GL_STENCIL_TEST);

    glEnable(GL_BLEND);
    draw_floor();
    glDisable(GL_BLEND);
    draw_teapot(state.angle);
    glutSwapBuffers();
}

fn idle(state: &mut State) {
    state.angle = 0.03 * glutGet(GLUT_ELAPSED_TIME) as f32;
    glutPostRedisplay();
}

fn keyboard(state: &mut State, key: u8, _x: i32, _y: i32) {
    match key {
        b's' => state.stencilled = !state.stencilled,
        27 => glutLeaveMainLoop(),
        _ => {}
    }
}

fn reshape(width: i32, height: i32) {
    glViewport(0, 0, width, height);
    glMatrixMode(GL_PROJECTION);
    glLoadIdentity();
    gluPerspective(36.0, width as f64 / height as f64, 1.0, 20.0);
    glMatrixMode(GL_MODELVIEW);
}

fn main() -> ExitCode {
    glutInitDisplayMode(GLUT_DOUBLE | GLUT_RGB | GLUT_DEPTH | GLUT_STENCIL);
    glutInitWindowSize(640, 480);
    glutMainLoop("Reflection", || {
        init();
        glutDisplayFunc(display);
        glutReshapeFunc(reshape);
        glutKeyboardFunc(keyboard);
        glutIdleFunc(idle);
        Ok(State { angle: 0.0, stencilled: true })
    })
}
