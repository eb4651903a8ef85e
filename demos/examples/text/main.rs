//! Bitmap text keeps its size, and stroke text turns like any lines.
//!
//! Keys:
//!   Type    Add to the stroke text
//!   Escape  Quit
use engine::glut::*;

struct State {
    banner: String,
    ticks: i32,
}

fn print(x: f32, y: f32, font: BitmapFont, text: &str) {
    glRasterPos2f(x, y);
    for letter in text.chars() {
        glutBitmapCharacter(font, letter);
    }
}

fn draw_banner(banner: &str, angle: f32) {
    let width = glutStrokeLength(GLUT_STROKE_ROMAN, banner);

    glPushMatrix();
    glTranslatef(320.0, 290.0, 0.0);
    glRotatef(angle, 0.0, 0.0, 1.0);
    glScalef(0.75, 0.75, 1.0);
    glTranslatef(-0.5 * width as f32, -40.0, 0.0);
    glutStrokeString(GLUT_STROKE_ROMAN, banner);
    glPopMatrix();
}

fn display(state: &mut State) {
    glClearColor(0.07, 0.06, 0.13, 1.0);
    glClear(GL_COLOR_BUFFER_BIT);

    // The banner trails fainter copies of itself.
    glLineWidth(2.0);
    for copy in 1..=6 {
        let light = (copy * copy) as f32 / 36.0;
        glColor3f(0.1 + 0.9 * light, 0.1 + 0.7 * light, 0.3);
        draw_banner(&state.banner, 14.0 * f32::sin(0.05 * (state.ticks + copy) as f32));
    }

    glColor3f(0.95, 0.95, 1.0);
    print(30.0, 120.0, GLUT_BITMAP_TIMES_ROMAN_24, "Times Roman, 24 pixels high");
    glColor3f(0.5, 0.8, 1.0);
    print(30.0, 90.0, GLUT_BITMAP_HELVETICA_18, "Helvetica: type, or press Backspace");
    glColor3f(0.5, 0.9, 0.6);
    let clock = format!("Fixed width: {} ms", glutGet(GLUT_ELAPSED_TIME));
    print(30.0, 60.0, GLUT_BITMAP_9_BY_15, &clock);
    glutSwapBuffers();
}

fn tick(state: &mut State, interval: i32) {
    state.ticks += 1;
    glutPostRedisplay();
    glutTimerFunc(interval as u32, tick, interval);
}

fn keyboard(state: &mut State, key: u8, _x: i32, _y: i32) {
    match key {
        27 => glutLeaveMainLoop(),
        8 => _ = state.banner.pop(),
        b' '..=b'~' if state.banner.len() < 12 => state.banner.push(key.into()),
        _ => {}
    }
}

fn reshape(width: i32, height: i32) {
    glViewport(0, 0, width, height);
    glMatrixMode(GL_PROJECTION);
    glLoadIdentity();
    gluOrtho2D(0.0, 640.0, 0.0, 480.0);
    glMatrixMode(GL_MODELVIEW);
}

fn main() -> ExitCode {
    glutInitDisplayMode(GLUT_DOUBLE | GLUT_RGB);
    glutInitWindowSize(640, 480);
    glutMainLoop("Text", || {
        glutDisplayFunc(display);
        glutReshapeFunc(reshape);
        glutKeyboardFunc(keyboard);
        glutTimerFunc(30, tick, 30);
        Ok(State { banner: "Hello, GLUT".into(), ticks: 0 })
    })
}
