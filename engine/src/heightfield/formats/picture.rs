//! Reads BMP, PCX, TGA, JPEG, PPM and SGI files, which are decoded whole.

use std::io::Read;

use super::Input;
use crate::heightfield::grid::{Encoding, Grid, Kind, check_size};
use crate::heightfield::{MAX_SIDE, error::Problem};
use crate::image::{Format, HEAD_LENGTH, show_indices};

/// No picture within [`MAX_SIDE`] has a longer file: four bytes a pixel, and headers.
pub const MAX_LENGTH: u64 = 4 * (MAX_SIDE * MAX_SIDE) as u64 + (1 << 20);

pub fn read(format: Format, input: &mut Input) -> Result<Grid, Problem> {
    let Input { ref mut file, ends: head, length, hints, .. } = *input;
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
        if hints.indexed {
            show_indices(&mut bytes);
        }
        format.decode(&bytes, MAX_SIDE as u32)?
    };
    let channels = image.color().channel_count();
    let is_deep = image.color().bytes_per_pixel() > channels;
    let encoding = Encoding::picture(if is_deep { Kind::U16 } else { Kind::U8 }, channels.into());
    let encoding = Encoding { big_endian: cfg!(target_endian = "big"), ..encoding };
    let encoding = encoding.with_colours(hints.colours)?;
    let mut grid = Grid::new(image.width() as usize, image.height() as usize, encoding.kept())?;
    grid.put(0, image.as_bytes(), encoding)?;
    Ok(grid)
}
