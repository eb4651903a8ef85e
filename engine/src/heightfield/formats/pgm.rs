//! Reads Netpbm's grey and colour files, binary or plain. Their numbers are the heights.

use image::codecs::pnm::{PnmDecoder, SampleEncoding};
use image::{ImageDecoder, ImageError};

use super::Input;
use crate::heightfield::error::Problem;
use crate::heightfield::grid::{Encoding, Grid, Kind, check_size};
use crate::image::Cause;

pub fn has_signature(head: &[u8]) -> bool {
    matches!(head, [b'P', b'2' | b'3' | b'5' | b'6', b' ' | b'\t' | b'\r' | b'\n', ..])
}

pub fn read(input: &mut Input) -> Result<Grid, Problem> {
    let decoder = PnmDecoder::new(&mut *input.file)?;
    let header = decoder.header();
    let (columns, rows) = (header.width() as usize, header.height() as usize);
    check_size(columns, rows)?;
    let white = f64::from(header.maximal_sample());
    let kind = if white > Kind::U8.white() { Kind::U16 } else { Kind::U8 };
    let channels = decoder.color_type().channel_count().into();
    let encoding = Encoding::picture(kind, channels).with_colours(input.hints.colours)?;
    if decoder.total_bytes() > input.length + 1 {
        return Err(Cause::CutOff.into());
    }
    let mut grid = Grid::new(columns, rows, encoding.kept())?;
    if decoder.subtype().sample_encoding() == SampleEncoding::Binary {
        grid.stream(0..columns * rows, decoder.into_inner().0, encoding)?;
        return Ok(grid);
    }
    let mut pixels = vec![0; decoder.total_bytes() as usize];
    decoder.read_image(&mut pixels)?;
    // The decoder has stretched the numbers to their type's white.
    let restore = |number: f64| (number * white / kind.white()).round();
    if kind == Kind::U8 {
        pixels.iter_mut().for_each(|byte| *byte = restore((*byte).into()) as u8);
    } else {
        for word in pixels.as_chunks_mut().0 {
            *word = (restore(u16::from_ne_bytes(*word).into()) as u16).to_be_bytes();
        }
    }
    grid.put(0, &pixels, encoding)?;
    Ok(grid)
}

impl From<ImageError> for Problem {
    fn from(error: ImageError) -> Self {
        match error {
            ImageError::IoError(error) => error.into(),
            other => Cause::Invalid(other.to_string()).into(),
        }
    }
}
