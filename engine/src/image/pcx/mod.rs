//! ZSoft's PCX format.
//!
//! A 128-byte header is followed by the rows from top to bottom. Each row holds one padded
//! line for each plane. Pixels of up to four bits index the header's palette, and those of up
//! to eight a palette at the end of the file. In deeper pixels each plane is a channel.

mod decode;
mod encode;
mod header;
mod palette;
mod published;
mod runs;

pub(super) use decode::decode;
pub(super) use encode::encode;
pub(super) use header::{has_alpha, has_signature, size};
pub(super) use published::redraw_as_published;

/// How a PCX file stores its pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PcxFormat {
    bits: u8,
    planes: u8,
    compression: PcxCompression,
}

/// Whether a PCX file has runs of equal bytes, and how far they reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PcxCompression {
    /// Plain bytes.
    None,
    /// Runs end with each plane of each row, which every reader understands.
    RunsWithinRows,
    /// Runs carry on into the next row, as some programs write them.
    RunsAcrossRows,
}

impl PcxFormat {
    /// Up to 256 colours from a palette.
    pub const INDEXED: Self = Self::compressed(8, 1);
    /// Eight bits each of red, green and blue.
    pub const RGB: Self = Self::compressed(8, 3);

    /// A compressed format of 1, 2, 4 or 8 bits in each of 1 to 4 planes, or else `None`.
    ///
    /// Up to eight bits in all index a palette. Beyond that, two planes are grey and alpha,
    /// three are RGB and four are RGBA.
    pub fn new(bits: u8, planes: u8) -> Option<Self> {
        matches!((bits, planes), (1 | 2 | 4 | 8, 1..=4)).then(|| Self::compressed(bits, planes))
    }

    /// The same depth with another kind of compression.
    #[must_use]
    pub const fn with_compression(self, compression: PcxCompression) -> Self {
        Self { compression, ..self }
    }

    const fn compressed(bits: u8, planes: u8) -> Self {
        Self { bits, planes, compression: PcxCompression::RunsWithinRows }
    }

    /// How many colours a pixel can index, or `None` if its planes are channels.
    fn palette_size(self) -> Option<usize> {
        let depth = self.bits * self.planes;
        (depth <= 8).then(|| 1 << depth)
    }

    fn max_sample(self) -> u8 {
        u8::MAX >> (8 - self.bits)
    }

    /// The byte of a line that holds column `x`, and the shift to its bits.
    fn locate(self, x: usize) -> (usize, usize) {
        let bits = usize::from(self.bits);
        (x * bits / 8, 8 - bits - x * bits % 8)
    }

    /// The bytes that one plane of a row fills, without padding.
    fn line_length(self, width: usize) -> usize {
        (width * usize::from(self.bits)).div_ceil(8)
    }
}
