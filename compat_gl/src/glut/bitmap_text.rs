//! Drawing and measuring text in a bitmap font.

use super::BitmapFont;
use crate::api::watch::library_call;
use crate::calls::Value;
use crate::*;

/// Draws a `char` or a Latin-1 byte at the raster position, and moves that on by its width.
#[track_caller]
pub fn glutBitmapCharacter(font: BitmapFont, character: impl Into<char>) {
    draw_character(font, character.into());
}

/// Draws text from the raster position. Each `\n` starts a line below the one before.
#[track_caller]
pub fn glutBitmapString(font: BitmapFont, string: &str) {
    let mut line_above = None;
    for line in string.split('\n') {
        if let Some(width) = line_above.replace(line_width(font, line) as f32) {
            library_call!(glutBitmapCharacter(Value::Word(font.to_string()), u32::from('\n')));
            glBitmap(0, 0, 0.0, 0.0, -width, -glutBitmapHeight(font) as f32, NULL);
        }
        for character in line.chars() {
            draw_character(font, character);
        }
    }
}

/// How many pixels a `char` or a Latin-1 byte moves the raster position.
pub fn glutBitmapWidth(font: BitmapFont, character: impl Into<char>) -> GLint {
    font.face().glyph(character.into()).width
}

/// The width in pixels of the text's longest line.
pub fn glutBitmapLength(font: BitmapFont, string: &str) -> GLint {
    string.split('\n').map(|line| line_width(font, line)).fold(0, i32::max)
}

/// The distance in pixels from one line to the next.
pub fn glutBitmapHeight(font: BitmapFont) -> GLint {
    font.face().height
}

fn line_width(font: BitmapFont, line: &str) -> GLint {
    line.chars().map(|character| glutBitmapWidth(font, character)).fold(0, i32::saturating_add)
}

#[track_caller]
fn push_glyph_packing() {
    glPushClientAttrib(GL_CLIENT_PIXEL_STORE_BIT);
    glPixelStorei(GL_UNPACK_SWAP_BYTES, 0);
    glPixelStorei(GL_UNPACK_LSB_FIRST, 0);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
    glPixelStorei(GL_UNPACK_SKIP_ROWS, 0);
    glPixelStorei(GL_UNPACK_SKIP_PIXELS, 0);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
}

#[track_caller]
fn draw_character(font: BitmapFont, character: char) {
    library_call!(glutBitmapCharacter(Value::Word(font.to_string()), u32::from(character)));
    let face = font.face();
    let glyph = face.glyph(character);
    let advance = glyph.width as f32;
    push_glyph_packing();
    glBitmap(glyph.width, face.height, 0.0, face.descent as f32, advance, 0.0, glyph.rows);
    glPopClientAttrib();
}
