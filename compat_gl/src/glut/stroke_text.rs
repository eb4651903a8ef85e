//! Drawing and measuring text in a stroke font.

use super::StrokeFont;
use crate::api::watch::library_call;
use crate::calls::Value;
use crate::*;

/// Draws a `char` or an ASCII byte as lines, and translates the current matrix by its width.
#[track_caller]
pub fn glutStrokeCharacter(font: StrokeFont, character: impl Into<char>) {
    draw_character(font, character.into());
}

/// Draws text as lines, and translates the current matrix to its end. Each `\n` starts a line
/// below the one before.
#[track_caller]
pub fn glutStrokeString(font: StrokeFont, string: &str) {
    let mut line_above = None;
    for line in string.split('\n') {
        if let Some(width) = line_above.replace(line_width(font, line)) {
            library_call!(glutStrokeCharacter(Value::Word(font.to_string()), u32::from('\n')));
            glTranslatef(-width, -glutStrokeHeight(font), 0.0);
        }
        for character in line.chars() {
            draw_character(font, character);
        }
    }
}

/// [`glutStrokeWidthf`], rounded.
pub fn glutStrokeWidth(font: StrokeFont, character: impl Into<char>) -> GLint {
    glutStrokeWidthf(font, character).round() as GLint
}

/// How far a `char` or an ASCII byte translates the current matrix.
pub fn glutStrokeWidthf(font: StrokeFont, character: impl Into<char>) -> GLfloat {
    font.outline(character.into()).map_or(0.0, |outline| outline.advance)
}

/// [`glutStrokeLengthf`], rounded.
pub fn glutStrokeLength(font: StrokeFont, string: &str) -> GLint {
    glutStrokeLengthf(font, string).round() as GLint
}

/// The width of the text's longest line.
pub fn glutStrokeLengthf(font: StrokeFont, string: &str) -> GLfloat {
    string.split('\n').map(|line| line_width(font, line)).fold(0.0, f32::max)
}

/// The distance from one line to the next, which is the same in both fonts.
pub fn glutStrokeHeight(_font: StrokeFont) -> GLfloat {
    152.381
}

fn line_width(font: StrokeFont, line: &str) -> GLfloat {
    line.chars().fold(0.0, |width, character| width + glutStrokeWidthf(font, character))
}

#[track_caller]
fn draw_character(font: StrokeFont, character: char) {
    library_call!(glutStrokeCharacter(Value::Word(font.to_string()), u32::from(character)));
    let Some(outline) = font.outline(character) else { return };
    for strip in &outline.strips {
        glBegin(GL_LINE_STRIP);
        for point in strip.chunks_exact(2) {
            glVertex2f(point[0], point[1]);
        }
        glEnd();
    }
    glTranslatef(outline.advance, 0.0, 0.0);
}
