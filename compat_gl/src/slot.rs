//! The numbers of the per-vertex attributes, which are also their shader locations.

use crate::types::{GL_TEXTURE0, GLenum};

pub const TEXTURE_UNITS: usize = 8;

pub const POSITION: usize = 0;
pub const NORMAL: usize = 1;
pub const COLOR: usize = 2;
pub const SECONDARY_COLOR: usize = 3;
pub const FOG_COORD: usize = 4;
/// The first of one slot a unit.
pub const TEX_COORD: usize = 5;
/// Which modelview matrix of the batch's palette the vertex uses.
pub const MATRIX: usize = TEX_COORD + TEXTURE_UNITS;
pub const EDGE_FLAG: usize = MATRIX + 1;
pub const COUNT: usize = EDGE_FLAG + 1;

/// A bad target is undefined behaviour and no error (section 2.7). Like Mesa, we wrap it.
#[inline]
pub fn tex_coord_of(target: GLenum) -> usize {
    TEX_COORD + target.wrapping_sub(GL_TEXTURE0) as usize % TEXTURE_UNITS
}

/// The members of a set of slots or units, given as bits.
pub fn members(set: impl Into<u32>) -> impl Iterator<Item = usize> + Clone {
    let mut rest = set.into();
    std::iter::from_fn(move || {
        let member = (rest != 0).then(|| rest.trailing_zeros() as usize)?;
        rest &= rest - 1;
        Some(member)
    })
}

/// The set whose members have their flag on.
#[inline]
pub fn set_of(flags: impl DoubleEndedIterator<Item = bool>) -> u16 {
    flags.rev().fold(0, |set, is_on| set << 1 | u16::from(is_on))
}
