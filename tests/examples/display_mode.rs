//! Draws a triangle in the display mode that the variable `MODE` names, such as `single,accum`.

use engine::glut::*;

fn display(mode: &mut u32) {
    glClear(GL_COLOR_BUFFER_BIT);
    glBegin(GL_TRIANGLES);
    for (x, y) in [(-0.8, -0.8), (0.8, -0.6), (0.0, 0.8)] {
        glColor3f(0.5 + x, 0.5 + y, 1.0);
        glVertex2f(x, y);
    }
    glEnd();
    if *mode & GLUT_ACCUM != 0 {
        glAccum(GL_LOAD, 0.5);
        glAccum(GL_RETURN, 1.0);
    }
    if *mode & GLUT_DOUBLE != 0 { glutSwapBuffers() } else { glFlush() }
}

fn main() -> ExitCode {
    let words = std::env::var("MODE").unwrap_or_default();
    let flags = [("double", GLUT_DOUBLE), ("accum", GLUT_ACCUM), ("samples", GLUT_MULTISAMPLE)];
    let mode = flags.iter().filter(|flag| words.contains(flag.0)).map(|flag| flag.1).sum();
    glutInitDisplayMode(mode);
    glutMainLoop("Display mode", move || {
        glutDisplayFunc(display);
        Ok(mode)
    })
}
