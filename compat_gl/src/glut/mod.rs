//! What GLUT draws, built on the safe commands so that it serves both paths.

mod bitmap_font;
mod bitmap_text;

pub use bitmap_font::{BitmapFont, GLUT_BITMAP_8_BY_13, GLUT_BITMAP_9_BY_15};
pub use bitmap_text::{
    glutBitmapCharacter, glutBitmapHeight, glutBitmapLength, glutBitmapString, glutBitmapWidth,
};
