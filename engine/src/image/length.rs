//! Tells whether a file is long enough for the image that its header declares.
//!
//! The `image` crate takes memory for every pixel before it reads one, so a few bytes could
//! cost a gigabyte. Each bound here is the best compression that the format allows.

use image::ImageFormat::{Bmp, Png, Pnm, Tga};

use super::Format;

/// Deflate writes at best 258 bytes for two bits.
pub(crate) const BEST_DEFLATE_RATIO: u64 = 1032;

/// Run-length BMP files may skip pixels altogether, and SGI's may share rows. This many are taken on trust.
const SKIPPABLE_PIXELS: u64 = 1 << 22;

pub(super) fn can_fill(format: Format, bytes: &[u8], (width, height): (u32, u32)) -> bool {
    let (width, height) = (u64::from(width), u64::from(height));
    let shortest = match format {
        Format::Common(Bmp) => shortest_bmp(bytes, width, height),
        Format::Common(Tga) => shortest_tga(bytes, width * height),
        Format::Sgi => shortest_sgi(bytes, width * height),
        Format::Common(Pnm) => shortest_pnm(bytes, width * height),
        Format::Common(Png) => shortest_png(bytes, width * height),
        _ => shortest_jpeg(bytes, width * height),
    };
    shortest.is_some_and(|shortest| shortest <= bytes.len() as u64)
}

pub(super) fn little_endian(bytes: &[u8], offset: usize, length: usize) -> Option<u64> {
    let field = bytes.get(offset..offset + length)?;
    Some(field.iter().rfold(0, |value, &byte| value << 8 | u64::from(byte)))
}

fn shortest_bmp(bytes: &[u8], width: u64, height: u64) -> Option<u64> {
    let field = |offset, length| little_endian(bytes, offset, length);
    let is_os2 = field(14, 4)? == 12;
    let (bits, compression) =
        if is_os2 { (field(24, 2)?, 0) } else { (field(28, 2)?, field(30, 4)?) };
    let data = match compression {
        // A run is two bytes for up to 255 pixels.
        1 | 2 => (width * height).saturating_sub(SKIPPABLE_PIXELS).div_ceil(255) * 2,
        _ => (width * bits).div_ceil(32) * 4 * height,
    };
    Some(field(10, 4)? + data)
}

fn shortest_tga(bytes: &[u8], pixels: u64) -> Option<u64> {
    const HEADER: u64 = 18;
    let is_run_length = bytes.get(2)? & 8 != 0;
    let pixel = little_endian(bytes, 16, 1)?.div_ceil(8);
    // A run is a count and one pixel, for up to 128 pixels.
    Some(HEADER + if is_run_length { pixels.div_ceil(128) * (1 + pixel) } else { pixels * pixel })
}

fn shortest_sgi(bytes: &[u8], pixels: u64) -> Option<u64> {
    const HEADER: u64 = 512;
    let [_, _, storage, depth, _, dimensions, _, _, _, _, _, channels] = *bytes.first_chunk()?;
    let planes = u64::from(depth) * if dimensions == 3 { channels.into() } else { 1 };
    // A run is a count and one value, for up to 127 pixels.
    let plane =
        if storage == 0 { pixels } else { pixels.saturating_sub(SKIPPABLE_PIXELS) / 127 * 2 };
    Some(HEADER + planes * plane)
}

fn shortest_pnm(bytes: &[u8], pixels: u64) -> Option<u64> {
    Some(match bytes.get(1)? {
        b'4' => pixels / 8,
        b'3' | b'6' => 3 * pixels,
        _ => pixels,
    })
}

fn shortest_png(bytes: &[u8], pixels: u64) -> Option<u64> {
    let channels = match bytes.get(25)? {
        2 => 3,
        4 => 2,
        6 => 4,
        _ => 1,
    };
    Some(pixels * channels * little_endian(bytes, 24, 1)? / 8 / BEST_DEFLATE_RATIO)
}

/// Gives `None` without an end marker, because the decoder would paint the missing part grey.
fn shortest_jpeg(bytes: &[u8], pixels: u64) -> Option<u64> {
    const START_OF_SCAN: u8 = 0xDA;
    const END_OF_IMAGE: [u8; 2] = [0xFF, 0xD9];
    // Step over whole segments: a thumbnail inside one has an end marker of its own.
    let mut rest = bytes.get(2..)?;
    loop {
        rest = match *rest {
            [0xFF, START_OF_SCAN, ..] => break,
            [0xFF, 0xC0..=0xFE, high, low, ..] => {
                rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..)?
            }
            _ => rest.get(1..)?,
        };
    }
    let scans = rest.windows(2).any(|pair| pair == END_OF_IMAGE).then_some(rest.len())?;
    // Each block of 8x8 pixels takes at least one bit.
    Some((bytes.len() - scans) as u64 + pixels / 64 / 8)
}
