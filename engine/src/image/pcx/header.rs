//! The 128 bytes that start a PCX file.

use bytemuck::{Pod, Zeroable};

use super::{PcxCompression, PcxFormat};
use crate::image::Cause;

const SIGNATURE: u8 = 0x0A;

/// The header as it is stored. Words are little-endian.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Stored {
    signature: u8,
    version: u8,
    encoding: u8,
    bits: u8,
    min: [[u8; 2]; 2],
    max: [[u8; 2]; 2],
    dots_per_inch: [[u8; 2]; 2],
    palette: [[u8; 3]; 16],
    reserved: u8,
    planes: u8,
    bytes_per_line: [u8; 2],
    palette_type: [u8; 2],
    filler: [[u8; 2]; 29],
}

/// A header whose fields agree with each other.
pub(super) struct Header {
    pub version: u8,
    pub format: PcxFormat,
    pub width: usize,
    pub height: usize,
    /// The length of one plane of one row, with padding.
    pub bytes_per_line: usize,
    pub palette: [[u8; 3]; 16],
    /// 1 for colour, 2 for grey; the oldest programs leave it 0.
    pub palette_type: u16,
}

/// A TGA file may start with the same byte, but its fourth is then 0.
pub(in crate::image) fn has_signature(bytes: &[u8]) -> bool {
    matches!(bytes, [SIGNATURE, 0 | 2..=5, _, 1..=u8::MAX, ..])
}

pub(in crate::image) fn has_alpha(bytes: &[u8]) -> bool {
    let is_alpha_plane_last =
        |format: PcxFormat| format.bits == 8 && format.planes.is_multiple_of(2);
    Header::split(bytes).is_ok_and(|(header, _)| is_alpha_plane_last(header.format))
}

pub(in crate::image) fn size(bytes: &[u8]) -> Result<(u32, u32), Cause> {
    Header::split(bytes).map(|(header, _)| (header.width as u32, header.height as u32))
}

impl Header {
    /// Returns the header and the rest of the file.
    pub fn split(bytes: &[u8]) -> Result<(Self, &[u8]), Cause> {
        let (stored, body) = bytes.split_at_checked(size_of::<Stored>()).ok_or(Cause::CutOff)?;
        let stored: &Stored = bytemuck::from_bytes(stored);
        Ok((Self::check(stored).map_err(Cause::Invalid)?, body))
    }

    fn check(stored: &Stored) -> Result<Self, String> {
        let Stored { version, bits, planes, palette, .. } = *stored;
        let word = |bytes| usize::from(u16::from_le_bytes(bytes));
        let compression = match stored.encoding {
            0 => PcxCompression::None,
            1 => PcxCompression::RunsAcrossRows,
            other => return Err(format!("PCX encoding {other} is neither 0 nor 1")),
        };
        let format = PcxFormat::new(bits, planes).map(|depth| depth.with_compression(compression));
        let format = format.ok_or_else(|| {
            format!("PCX has 1, 2, 4 or 8 bits in 1 to 4 planes, not {bits} bits in {planes}")
        })?;
        let side = |axis: usize| {
            let span = word(stored.max[axis]).checked_sub(word(stored.min[axis]));
            span.map(|span| span + 1).ok_or("the PCX window ends before it starts")
        };
        let (width, height) = (side(0)?, side(1)?);
        let bytes_per_line = word(stored.bytes_per_line);
        if bytes_per_line < format.line_length(width) {
            return Err(format!("PCX lines of {bytes_per_line} bytes cannot hold {width} pixels"));
        }
        let palette_type = u16::from_le_bytes(stored.palette_type);
        Ok(Self { version, format, width, height, bytes_per_line, palette, palette_type })
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let word = |value: usize| (value as u16).to_le_bytes();
        let stored = Stored {
            signature: SIGNATURE,
            version: self.version,
            encoding: u8::from(self.format.compression != PcxCompression::None),
            bits: self.format.bits,
            max: [word(self.width - 1), word(self.height - 1)],
            dots_per_inch: [word(72); 2],
            palette: self.palette,
            planes: self.format.planes,
            bytes_per_line: word(self.bytes_per_line),
            palette_type: self.palette_type.to_le_bytes(),
            ..Stored::zeroed()
        };
        bytemuck::bytes_of(&stored).to_vec()
    }

    /// The length of all planes of one row, with padding.
    pub fn bytes_per_row(&self) -> usize {
        self.bytes_per_line * usize::from(self.format.planes)
    }
}
