//! Mask bands: a further image, or a `.msk` file, that is zero where the map has no height.
//!
//! The `tiff` crate gives their tags, but will not decode their pixels.

use std::io::{Cursor, Read, SeekFrom};

use flate2::read::ZlibDecoder;
use tiff::Directory;
use tiff::tags::Tag;

use super::Decoder;
use crate::heightfield::{MAX_SIDE, error::Problem, grid::Grid};
use crate::image::Cause;

/// `NewSubfileType` for the mask of a full-size image.
const MASK: u32 = 4;

/// A mask comes at the latest after the overviews, of which each halves the one before.
const MAX_IMAGES: usize = 32;

/// Heeds the mask within the file, if it has one.
pub fn apply_own(decoder: &mut Decoder, grid: &mut Grid) -> Result<(), Problem> {
    let mut next = decoder.ifd_pointer();
    for _ in 0..MAX_IMAGES {
        // The map is whole without what follows it.
        let Some(Ok(directory)) = next.map(|next| decoder.read_directory(next)) else { break };
        let kind = decoder.read_directory_tags(&directory).get_tag_u32(Tag::NewSubfileType);
        if kind.is_ok_and(|kind| kind == MASK) {
            return apply(decoder, &directory, grid);
        }
        next = directory.next();
    }
    Ok(())
}

pub fn apply_sidecar(file: &[u8], grid: &mut Grid) -> Result<(), Problem> {
    let mut file = Cursor::new(file);
    let mut decoder = Decoder::new(&mut file)?;
    let first = decoder.ifd_pointer().ok_or(Cause::CutOff)?;
    let directory = decoder.read_directory(first)?;
    apply(&mut decoder, &directory, grid)
}

fn apply(decoder: &mut Decoder, directory: &Directory, grid: &mut Grid) -> Result<(), Problem> {
    let Grid { columns, rows, .. } = *grid;
    let mut tags = decoder.read_directory_tags(directory);
    let mut tag =
        |tag, default| tags.get_tag_unsigned::<u32>(tag).map_or(default, |it| it as usize);
    let (bits, compression) = (tag(Tag::BitsPerSample, 1), tag(Tag::Compression, 1));
    let is_tiled = tag(Tag::TileWidth, 0) > 0;
    let width = tag(Tag::TileWidth, columns);
    let height = tag(if is_tiled { Tag::TileLength } else { Tag::RowsPerStrip }, rows).min(rows);
    let is_readable = (tag(Tag::ImageWidth, 0), tag(Tag::ImageLength, 0)) == (columns, rows)
        && matches!((bits, compression), (1 | 8, 1 | 8 | 32946))
        && (tag(Tag::SamplesPerPixel, 1), tag(Tag::Predictor, 1)) == (1, 1)
        && (1..=2 * MAX_SIDE).contains(&width)
        && height > 0;
    if !is_readable {
        grid.notes.push("the mask band is of an unusual kind, and is ignored".into());
        return Ok(());
    }
    let offsets =
        tags.get_tag_u64_vec(if is_tiled { Tag::TileOffsets } else { Tag::StripOffsets })?;
    let corners = (0..rows)
        .step_by(height)
        .flat_map(|top| (0..columns).step_by(width).map(move |left| (left, top)));
    let mut line = vec![0; (width * bits).div_ceil(8)];
    for ((left, top), offset) in corners.zip(offsets) {
        let file = decoder.inner();
        file.seek(SeekFrom::Start(offset))?;
        let mut chunk: Box<dyn Read> = match compression {
            // A sparse file leaves out what is all zeros.
            _ if offset == 0 => Box::new(std::io::repeat(0)),
            1 => Box::new(file),
            _ => Box::new(ZlibDecoder::new(file)),
        };
        for row in top..rows.min(top + height) {
            chunk.read_exact(&mut line)?;
            let is_void =
                |at: usize| if bits == 1 { line[at / 8] << (at % 8) < 128 } else { line[at] == 0 };
            grid.masked.set_where(row, left, (0..width.min(columns - left)).map(is_void));
        }
    }
    Ok(())
}
