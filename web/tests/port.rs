//! Shows an image from the Data folder, and panics at a key.
use engine::glut::*;

fn main() -> ExitCode {
    glutInitDisplayMode(GLUT_DOUBLE | GLUT_RGB);
    glutMainLoop("My port", || {
        glutDisplayFunc(|image: &mut TextureImage| {
            glRasterPos2f(-1.0, -1.0);
            glDrawPixels(image.width, image.height, image.format, GL_UNSIGNED_BYTE, &image.pixels);
            glutSwapBuffers();
        });
        glutKeyboardFunc(|_: &mut TextureImage, key, _, _| {
            panic!("<{}> was pressed", char::from(key).to_ascii_uppercase())
        });
        Ok(load_image("Data/Flag 1.png")?)
    })
}
