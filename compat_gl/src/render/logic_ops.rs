//! Logical operations by blending, for a device that has none.
//!
//! Each channel of the result is exact where the fragment's or the framebuffer's is 0 or 1, as with
//! a white rubber band. Elsewhere it lies between the results for those.

use crate::types::*;

/// What a shader makes of its colour before the blending.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Default)]
pub enum Paint {
    #[default]
    Plain,
    Inverted,
    White,
}

/// The paint and the two blend factors. No blend gives `GL_NAND` or `GL_OR_REVERSE`.
pub fn as_blend(operation: GLenum) -> Option<(Paint, [GLenum; 2])> {
    let factors = match operation {
        GL_CLEAR => [GL_ZERO, GL_ZERO],
        GL_NOOP => [GL_ZERO, GL_ONE],
        GL_COPY | GL_COPY_INVERTED | GL_SET => [GL_ONE, GL_ZERO],
        GL_AND | GL_AND_INVERTED => [GL_DST_COLOR, GL_ZERO],
        GL_AND_REVERSE | GL_NOR | GL_INVERT => [GL_ONE_MINUS_DST_COLOR, GL_ZERO],
        GL_OR | GL_OR_INVERTED => [GL_ONE_MINUS_DST_COLOR, GL_ONE],
        GL_XOR | GL_EQUIV => [GL_ONE_MINUS_DST_COLOR, GL_ONE_MINUS_SRC_COLOR],
        _ => return None,
    };
    let paint = match operation {
        GL_SET | GL_INVERT => Paint::White,
        GL_COPY_INVERTED | GL_AND_INVERTED | GL_NOR | GL_OR_INVERTED | GL_EQUIV => Paint::Inverted,
        _ => Paint::Plain,
    };
    Some((paint, factors))
}
