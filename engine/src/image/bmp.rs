//! Gets at the palette indices of an 8-bit BMP file, which decoders turn into colours.

use super::length::little_endian;

const FILE_HEADER: usize = 14;

/// Makes each palette entry of an 8-bit BMP the grey of its own index. Leaves other files alone.
pub(crate) fn show_indices(file: &mut [u8]) {
    if let Some((palette, entry_length)) = palette(file) {
        for (entry, index) in palette.chunks_exact_mut(entry_length).zip(0..=u8::MAX) {
            entry[..3].fill(index);
        }
    }
}

/// The bytes between the headers and the pixels, and the length of an entry.
fn palette(file: &mut [u8]) -> Option<(&mut [u8], usize)> {
    let field = |offset, length| little_endian(file, offset, length).map(|value| value as usize);
    let (pixels, header) = (field(10, 4)?, field(FILE_HEADER, 4)?);
    let is_os2 = header == 12;
    let (bits, entry_length) = if is_os2 { (field(24, 2)?, 3) } else { (field(28, 2)?, 4) };
    if !file.starts_with(b"BM") || bits != 8 {
        return None;
    }
    Some((file.get_mut(FILE_HEADER.checked_add(header)?..pixels)?, entry_length))
}
