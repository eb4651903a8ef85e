//! Which stretches of an array the indices of a draw name. A patch of a grid uses a little of each row.

use std::ops::Range;

use super::Indices;
use crate::types::*;

/// The bits of a fraction.
const POINT: u32 = 24;

/// The elements from the least to the greatest, in 64 blocks. It gives the runs of those in use.
#[derive(Clone, Copy)]
pub struct Blocks {
    /// As bits.
    used: u64,
    /// The blocks in one element, as a fraction.
    scale: u32,
}

impl Blocks {
    /// Just the first element.
    pub const ONE: Self = Self { used: 1, scale: 1 << POINT };

    /// The bounds are less than 2³⁰ apart.
    pub fn new(Indices { bytes, type_ }: Indices, [first, last]: [usize; 2]) -> Self {
        let (first, scale) = (first as u32, (64 << POINT) / (last - first + 1) as u32);
        let used = match type_ {
            GL_UNSIGNED_BYTE => u64::MAX,
            GL_UNSIGNED_SHORT => mark(bytes, first, scale, |it| u16::from_ne_bytes(it).into()),
            _ => mark(bytes, first, scale, u32::from_ne_bytes),
        };
        Self { used, scale }
    }
}

impl Iterator for Blocks {
    type Item = Range<usize>;

    #[inline]
    fn next(&mut self) -> Option<Range<usize>> {
        let start = (self.used != 0).then(|| self.used.trailing_zeros())?;
        // The carry runs through the lowest run of bits, and stops just above it.
        let carried = self.used.wrapping_add(1 << start);
        self.used &= carried;
        let element = |block: u32| (block << POINT).div_ceil(self.scale) as usize;
        Some(element(start)..element(carried.trailing_zeros()))
    }
}

#[multiversion::multiversion(targets("x86_64+avx2"))]
fn mark<const N: usize, F: Fn([u8; N]) -> u32>(
    bytes: &[u8],
    first: u32,
    scale: u32,
    read: F,
) -> u64 {
    // Vector shifts of 32 bits take twice as many at once as those of 64.
    let (mut low, mut high) = (0_u32, 0_u32);
    for index in bytes.as_chunks().0 {
        let block = read(*index).wrapping_sub(first).wrapping_mul(scale) >> POINT;
        (low, high) = (low | 1_u32.unbounded_shl(block), high | 1_u32.unbounded_shl(block ^ 32));
    }
    u64::from(high) << 32 | u64::from(low)
}
