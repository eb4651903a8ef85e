//! Finds the colours that a PCX file's indices stand for.

use super::header::Header;
use crate::image::Cause;

/// Precedes the palette of 256 colours that follows the pixels.
pub(super) const MARKER: u8 = 12;
const TRAILER_LENGTH: usize = 1 + 256 * 3;
const GREY_PALETTE_TYPE: u16 = 2;

/// Returns at least `size` colours. `trailer` is all that follows the pixels.
pub(super) fn find(header: &Header, size: usize, trailer: &[u8]) -> Result<Vec<[u8; 3]>, Cause> {
    let is_blank = header.palette[..size.min(16)].iter().all(|&colour| colour == [0; 3]);
    Ok(match size {
        // Old programs leave junk or CGA settings in a black-and-white file's palette.
        2 if header.palette_type == 0 || header.version < 5 || is_blank => greys(2),
        ..=16 if is_blank => (0..16).map(ega_colour).collect(),
        ..=16 => header.palette.to_vec(),
        _ if trailer.is_empty() && may_omit_palette(header) => greys(size),
        _ => from_trailer(trailer)?,
    })
}

fn may_omit_palette(header: &Header) -> bool {
    header.version < 5 || header.palette_type == GREY_PALETTE_TYPE
}

/// Some files have spare bytes before the palette, and some after it.
fn from_trailer(trailer: &[u8]) -> Result<Vec<[u8; 3]>, Cause> {
    let last = trailer.len().checked_sub(TRAILER_LENGTH).ok_or(Cause::CutOff)?;
    let start = [0, last].into_iter().find(|&start| trailer[start] == MARKER);
    let start = start.ok_or_else(|| Cause::Invalid("the PCX palette lacks its marker".into()))?;
    Ok(trailer[start + 1..start + TRAILER_LENGTH].as_chunks().0.to_vec())
}

fn greys(size: usize) -> Vec<[u8; 3]> {
    (0..size).map(|index| [(index * 255 / (size - 1)) as u8; 3]).collect()
}

/// The adapter's default: bits for intensity, red, green and blue, with brown for dark yellow.
fn ega_colour(index: u8) -> [u8; 3] {
    match index {
        6 => [0xAA, 0x55, 0],
        _ => [2, 1, 0].map(|bit| (index >> bit & 1) * 0xAA + (index >> 3) * 0x55),
    }
}
