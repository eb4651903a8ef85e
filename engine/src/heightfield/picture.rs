//! Reads BMP, PCX, TGA and JPEG files, which have 8 bits a channel and are decoded whole.

use std::io::Read;

use super::grid::{Encoding, Grid, Kind, check_size};
use super::{MAX_SIDE, error::Problem, source::Source};
use crate::image::{Format, HEAD_LENGTH, show_indices};

/// No picture within [`MAX_SIDE`] has a longer file: four bytes a pixel, and headers.
pub(super) const MAX_LENGTH: u64 = 4 * (MAX_SIDE * MAX_SIDE) as u64 + (1 << 20);

pub(super) fn read(
    format: Format,
    head: &[u8],
    file: &mut dyn Source,
    length: u64,
    indexed: bool,
) -> Result<Grid, Problem> {
    if let Ok((width, height)) = format.size(head) {
        check_size(width as usize, height as usize)?;
    }
    if length > MAX_LENGTH {
        return Err(Problem::FileTooLong(length));
    }
    let image = {
        let mut bytes = Vec::new();
        file.take(HEAD_LENGTH).read_to_end(&mut bytes)?;
        bytes = format.read_rest(file, Some(length), bytes, MAX_SIDE as u32)?;
        if indexed {
            show_indices(&mut bytes);
        }
        format.decode(&bytes, MAX_SIDE as u32)?
    };
    let mut grid = Grid::new(image.width() as usize, image.height() as usize, Kind::U8)?;
    grid.put(
        0,
        image.as_bytes(),
        Encoding::picture(Kind::U8, image.color().channel_count().into()),
    )?;
    Ok(grid)
}
