//! Text: GLUT's functions, and the engine's overlay.

use std::fmt::Display;

use compat_gl::*;
use engine::{Size, image::Image, text};
use tests::picture::assert_match_within;
use tests::{assert_same_result, on, pictures};

use crate::freeglut::{self, SIDE};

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

/// Draws 64 codes, 8 a line, and bars that show their measures, as `reference.c` does.
fn draw_page(
    first: u8,
    width: impl Fn(u8) -> i32,
    length: impl Fn(&str) -> i32,
    draw: impl Fn(&str),
) {
    glOrtho(0.0, SIDE.into(), 0.0, SIDE.into(), -1.0, 1.0);
    let mut text = String::new();
    for (column, code) in (0..).zip(first..=first + 63) {
        glRecti(column, 0, column + 1, 1 + width(code) % 32);
        text.extend((code != b'\n').then_some(char::from(code)));
        text.extend((code % 8 == 7).then_some('\n'));
    }
    glRecti(SIDE - 1, 0, SIDE, length(&text) % SIDE);
    glTranslatef(50.0, 232.0, 0.0);
    draw(&text);
}

fn assert_pages_are_freegluts<Font: Copy + Display>(
    kind: &str,
    fonts: &[Font],
    draw: impl Fn(Font, u8),
) {
    let pages: Vec<_> =
        (0..fonts.len()).flat_map(|font| [0, 64, 128, 192].map(|first| (font, first))).collect();
    let references =
        freeglut::pictures(pages.iter().map(|(font, first)| format!("{kind} {font} {first}")));
    for mode in [Mode::Native, Mode::Core] {
        on(mode, freeglut::SIZE, || {
            for (&(font, first), reference) in pages.iter().zip(&references) {
                let ours = freeglut::our_picture(|| draw(fonts[font], first));
                let name = format!("{mode:?} {} from {first}", fonts[font]);
                assert_match_within(&name, &ours, reference, 0.0);
            }
        });
    }
}

#[test]
fn every_bitmap_glyph_is_freegluts() {
    let fonts = [
        GLUT_BITMAP_8_BY_13,
        GLUT_BITMAP_9_BY_15,
        GLUT_BITMAP_TIMES_ROMAN_10,
        GLUT_BITMAP_TIMES_ROMAN_24,
        GLUT_BITMAP_HELVETICA_10,
        GLUT_BITMAP_HELVETICA_12,
        GLUT_BITMAP_HELVETICA_18,
    ];
    assert_pages_are_freegluts("bitmap", &fonts, |font, first| {
        let draw = |text: &str| {
            glRasterPos2f(0.25, 0.25);
            glutBitmapString(font, text);
            glutBitmapCharacter(font, 'A');
        };
        draw_page(
            first,
            |code| glutBitmapWidth(font, code),
            |text| glutBitmapLength(font, text),
            draw,
        );
    });
}

#[test]
fn every_stroke_glyph_is_freegluts() {
    assert_pages_are_freegluts(
        "stroke",
        &[GLUT_STROKE_ROMAN, GLUT_STROKE_MONO_ROMAN],
        |font, first| {
            let draw = |text: &str| {
                glScalef(0.17, 0.17, 1.0);
                glutStrokeString(font, text);
                glutStrokeCharacter(font, 'A');
            };
            draw_page(
                first,
                |code| glutStrokeWidth(font, code),
                |text| glutStrokeLength(font, text),
                draw,
            );
        },
    );
}

#[test]
fn fonts_print_as_their_constants() {
    assert_eq!(GLUT_BITMAP_HELVETICA_18.to_string(), "GLUT_BITMAP_HELVETICA_18");
    assert_eq!(GLUT_STROKE_MONO_ROMAN.to_string(), "GLUT_STROKE_MONO_ROMAN");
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
