//! Reads a PNG file row by row.

use png::{BitDepth, ColorType, Decoder, DecodingError, InterlaceInfo, Transformations};

use super::Input;
use crate::heightfield::error::Problem;
use crate::heightfield::grid::{Encoding, Grid, Kind, check_size};
use crate::image::{BEST_DEFLATE_RATIO, Cause};

pub fn has_signature(head: &[u8]) -> bool {
    head.starts_with(b"\x89PNG\r\n\x1A\n")
}

pub fn read(input: &mut Input) -> Result<Grid, Problem> {
    let mut decoder = Decoder::new(&mut *input.file);
    let header = decoder.read_header_info()?;
    let (columns, rows) = (header.width as usize, header.height as usize);
    check_size(columns, rows)?;
    if (header.raw_row_length() * rows) as u64 / BEST_DEFLATE_RATIO > input.length {
        return Err(Cause::CutOff.into());
    }
    let kind = if header.bit_depth == BitDepth::Sixteen { Kind::U16 } else { Kind::U8 };
    if kind == Kind::U8 {
        decoder.set_transformations(Transformations::EXPAND);
    }
    let mut reader = decoder.read_info()?;
    let colour = reader.output_color_type().0;
    let encoding = Encoding::picture(kind, colour.samples()).with_colours(input.hints.colours)?;
    let kind = encoding.kept();

    let mut grid = Grid::new(columns, rows, kind)?;
    // GDAL writes the no-data value as the transparent grey.
    if let (ColorType::Grayscale, Some(&[high, low])) = (colour, reader.info().trns.as_deref()) {
        grid.no_data = Some(u16::from_be_bytes([high, low]).into());
    }
    let mut scratch = Grid::new(columns, 2, kind)?;
    let mut start = 0;
    while let Some(row) = reader.next_interlaced_row()? {
        if let InterlaceInfo::Adam7(pass) = row.interlace() {
            scratch.put(0, row.data(), encoding)?;
            let samples = scratch.bytes_mut(0..row.data().len() / encoding.pixel_length());
            let (stride, bits) = (columns * kind.length(), 8 * kind.length() as u8);
            png::expand_interlaced_row(
                grid.bytes_mut(0..columns * rows),
                stride,
                samples,
                pass,
                bits,
            );
        } else {
            grid.put(start, row.data(), encoding)?;
            start += columns;
        }
    }
    grid.is_from_colours = encoding.colours.is_some();
    Ok(grid)
}

impl From<DecodingError> for Problem {
    fn from(error: DecodingError) -> Self {
        match error {
            DecodingError::IoError(error) => error.into(),
            other => Cause::Invalid(other.to_string()).into(),
        }
    }
}
