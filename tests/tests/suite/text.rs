//! Bitmap text: GLUT's functions, and the engine's overlay.

use compat_gl::*;
use engine::{Size, image::Image, text};
use tests::{assert_same_picture, assert_same_result, pictures};

const SIZE: Size = Size::new(64, 48);

fn floats<const N: usize>(name: GLenum) -> [f32; N] {
    let mut values = [0.0; N];
    glGetFloatv(name, &mut values);
    values
}

/// The frame that both paths must give, to the last bit.
fn exact_picture(draw: impl FnMut()) -> Image {
    let both = pictures(SIZE, draw);
    assert!(both.core == both.native && !tests::picture::is_blank(&both.native));
    both.native
}

#[test]
fn both_fonts_match_on_both_paths() {
    let latin_1: Vec<char> = (' '..='~').chain('\u{a0}'..='ÿ').collect();
    for font in [GLUT_BITMAP_8_BY_13, GLUT_BITMAP_9_BY_15] {
        for page in latin_1.chunks(96) {
            let lines: Vec<String> = page.chunks(14).map(String::from_iter).collect();
            assert_same_picture("bitmap font", || {
                glRasterPos2f(-0.99, 0.8);
                glutBitmapString(font, &lines.join("\n"));
            });
        }
    }
}

#[test]
fn text_moves_the_raster_position_as_far_as_it_measures() {
    for (font, width, height) in [(GLUT_BITMAP_8_BY_13, 8, 14), (GLUT_BITMAP_9_BY_15, 9, 16)] {
        assert_eq!((glutBitmapWidth(font, b'i'), glutBitmapHeight(font)), (width, height));
        assert_eq!(glutBitmapLength(font, "a\nlongé\n山"), 5 * width);
        let [x, y, ..] = assert_same_result(|| {
            glWindowPos2i(10, 100);
            glutBitmapString(font, "first\nab");
            glutBitmapCharacter(font, '山');
            floats::<4>(GL_CURRENT_RASTER_POSITION)
        });
        assert_eq!((x as i32, y as i32), (10 + 3 * width, 100 - height));
    }
}

#[test]
fn the_overlay_counts_from_the_top_left() {
    let frame = exact_picture(|| text::draw(SIZE, 5, 7, [1.0; 3], "\n T"));
    let inked = frame.rgba.chunks(4).enumerate().filter(|(_, pixel)| pixel[0] > 0);
    let inked: Vec<_> = inked.map(|(index, _)| (index % 64 - 5 - 8, index / 64 - 7 - 14)).collect();
    let (bar, stem) = ((0..7).map(|x| (x, 2)), (3..11).map(|y| (3, y)));
    assert_eq!(inked, bar.chain(stem).collect::<Vec<_>>());
}

#[test]
fn the_overlay_neither_heeds_nor_changes_the_scenes_state() {
    const SWITCHES: [GLenum; 5] =
        [GL_LIGHTING, GL_FOG, GL_DEPTH_TEST, GL_ALPHA_TEST, GL_TEXTURE_2D];
    let state = || {
        let single = [GL_ACTIVE_TEXTURE, GL_UNPACK_ROW_LENGTH, GL_UNPACK_ALIGNMENT];
        let fourfold = [GL_CURRENT_COLOR, GL_CURRENT_RASTER_POSITION];
        (SWITCHES.map(glIsEnabled), single.map(floats::<1>), fourfold.map(floats::<4>))
    };
    let draw = || text::draw(SIZE, -3, 2, [1.0, 1.0, 0.0], "Speed\n24.5");
    let in_a_scene = exact_picture(|| {
        glActiveTexture(GL_TEXTURE1);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, &[0u8; 4]);
        SWITCHES.into_iter().for_each(glEnable);
        glDepthFunc(GL_NEVER);
        glAlphaFunc(GL_NEVER, 0.0);
        glPixelStorei(GL_UNPACK_ROW_LENGTH, 100);
        glTranslatef(0.0, 0.0, 50.0);
        let before = state();
        draw();
        assert_eq!(state(), before);
    });
    assert!(in_a_scene == exact_picture(draw));
}
