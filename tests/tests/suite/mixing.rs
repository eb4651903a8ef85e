//! Legacy calls and a program's own modern drawing in one frame.

use compat_gl::*;
use tests::{assert_same_picture, driver_function};

#[test]
fn the_drivers_state_is_lent_and_taken_back() {
    type Set = extern "C" fn(GLenum);
    type SetFour<T> = extern "C" fn(T, T, T, T);
    // SAFETY: these are the functions' signatures.
    let (enable, clear, clear_color, scissor): (Set, Set, SetFour<f32>, SetFour<i32>) = unsafe {
        (
            driver_function("glEnable"),
            driver_function("glClear"),
            driver_function("glClearColor"),
            driver_function("glScissor"),
        )
    };
    let is_emulated = || glGetString(GL_VERSION).unwrap().contains("compat_gl");
    assert_same_picture("mixed drawing", || {
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        let orange = [255_u8, 128, 0, 255];
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, &orange);
        glEnable(GL_TEXTURE_2D);
        glRectf(-1.0, -1.0, 0.5, 0.5);
        // The clear must cover the first rectangle and heed this mask.
        glColorMask(true, false, true, true);
        with_core(|| {
            enable(GL_SCISSOR_TEST);
            scissor(32, 32, 32, 32);
            clear_color(0.0, 0.0, 1.0, 1.0);
            clear(GL_COLOR_BUFFER_BIT);
        });
        if !is_emulated() {
            glDisable(GL_SCISSOR_TEST);
        }
        glRectf(-0.25, -0.25, 1.0, 1.0);
    });
}

#[test]
fn a_frame_is_read_whatever_the_pixel_state() {
    let (pixels, row_length, scale) = tests::assert_same_result(|| {
        glClearColor(1.0, 0.0, 0.2, 1.0);
        glClear(GL_COLOR_BUFFER_BIT);
        glPixelStorei(GL_PACK_ROW_LENGTH, 99);
        glPixelTransferf(GL_RED_SCALE, 0.5);
        let (pixels, mut row_length, mut scale) = (read_frame(1, 2), [0], [0.0]);
        glGetIntegerv(GL_PACK_ROW_LENGTH, &mut row_length);
        glGetFloatv(GL_RED_SCALE, &mut scale);
        (pixels, row_length, scale)
    });
    assert_eq!((pixels, row_length, scale), ([255, 0, 51, 255].repeat(2), [99], [0.5]));
}

#[test]
#[cfg(target_os = "linux")]
fn the_winit_example_draws_before_between_and_after() {
    use tests::glcompare;
    let (program, out) = (glcompare::build_winit_example(), tempfile::tempdir().unwrap());
    glcompare::assert_exits(&mut glcompare::command(&program, &program, out.path()), 0);
    let picture = engine::image::Image::open(&out.path().join("port.png")).unwrap();
    let pixel = |x: usize, y: usize| &picture.rgba[4 * (y * picture.width as usize + x)..][..3];
    let strongest = |x, y| (0..3).max_by_key(|channel| pixel(x, y)[*channel]).unwrap();
    // The teapot is red, the ring green, and the pond blue. It hides the teapot's foot.
    assert_eq!([strongest(400, 290), strongest(400, 328), strongest(400, 395)], [0, 1, 2]);
}
