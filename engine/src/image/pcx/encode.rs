//! From pixels to a PCX file.

use std::collections::BTreeSet;

use image::{Pixel, Rgba};

use super::header::Header;
use super::{PcxCompression, PcxFormat, palette, runs};
use crate::image::format::check_size;
use crate::image::{Cause, Image, MAX_SIDE};

pub(in crate::image) fn encode(image: &Image, format: PcxFormat) -> Result<Vec<u8>, Cause> {
    check_size((image.width, image.height), MAX_SIDE)?;
    let colours = format.palette_size().map(|size| sorted_colours(image, size)).transpose()?;
    let entry = |index| colours.as_deref().and_then(|all| all.get(index)).map_or([0; 3], |c| *c);
    let header = Header {
        version: 5,
        format,
        width: image.width as usize,
        height: image.height as usize,
        bytes_per_line: format.line_length(image.width as usize).next_multiple_of(2),
        palette: std::array::from_fn(entry),
        palette_type: 1,
    };

    let lines = pack(image, &header, colours.as_deref());
    let mut file = header.to_bytes();
    match format.compression {
        PcxCompression::None => file.extend(lines),
        PcxCompression::RunsAcrossRows => runs::compress(&lines, &mut file),
        PcxCompression::RunsWithinRows => {
            lines.chunks(header.bytes_per_line).for_each(|line| runs::compress(line, &mut file));
        }
    }
    if format.palette_size().is_some_and(|size| size > header.palette.len()) {
        file.push(palette::MARKER);
        file.extend((0..256).flat_map(entry));
    }
    Ok(file)
}

fn sorted_colours(image: &Image, limit: usize) -> Result<Vec<[u8; 3]>, Cause> {
    let mut colours = BTreeSet::new();
    for &[red, green, blue, _] in image.pixels() {
        colours.insert([red, green, blue]);
        if colours.len() > limit {
            return Err(Cause::Unwritable(format!("it has more than {limit} colours")));
        }
    }
    Ok(colours.into_iter().collect())
}

/// Lays out every plane of every row, uncompressed.
fn pack(image: &Image, header: &Header, colours: Option<&[[u8; 3]]>) -> Vec<u8> {
    let mut lines = vec![0; header.bytes_per_row() * header.height];
    let rows = lines.chunks_mut(header.bytes_per_row());
    for (row, pixels) in rows.zip(image.pixels().chunks(header.width)) {
        for (x, &pixel) in pixels.iter().enumerate() {
            let (byte, shift) = header.format.locate(x);
            let samples = samples(pixel, header.format, colours);
            for (line, sample) in row.chunks_mut(header.bytes_per_line).zip(samples) {
                line[byte] |= sample << shift;
            }
        }
    }
    lines
}

/// What each plane stores for a pixel.
fn samples(pixel: [u8; 4], format: PcxFormat, colours: Option<&[[u8; 3]]>) -> [u8; 4] {
    match colours {
        Some(colours) => {
            let index = colours.partition_point(|colour| colour[..] < pixel[..3]);
            [0, 1, 2, 3].map(|plane| (index >> (plane * format.bits)) as u8 & format.max_sample())
        }
        None if format.planes == 2 => [Rgba(pixel).to_luma()[0], pixel[3], 0, 0],
        None => pixel.map(|channel| channel >> (8 - format.bits)),
    }
}
