//! The published loader's two visible defects, without its reads and writes out of bounds.

use super::decode::Contents;
use super::runs::Runs;
use crate::image::{Cause, Image};

/// Replaces the correctly decoded `image` with what the published loader makes of `bytes`.
pub(in crate::image) fn redraw_as_published(bytes: &[u8], image: &mut Image) -> Result<(), Cause> {
    let Contents { header, runs, palette } = Contents::of(bytes)?;
    let rgb = match (header.format.bits, header.format.planes, palette) {
        // Padding is taken for pixels, so each row starts later than the one above.
        (8, 1, Some(palette)) => {
            let indices = runs.bytes().take(header.width * header.height);
            indices.flat_map(|index| palette[usize::from(index)]).collect()
        }
        (8, 3, _) => interleave_row_by_row(runs, header.width, header.height),
        _ => return Ok(()),
    };
    for (pixel, colour) in image.rgba.chunks_mut(4).zip(rgb.chunks(3)) {
        pixel[..3].copy_from_slice(colour);
    }
    Ok(())
}

/// Starts each row with a new run. What is left of the last one goes to a fourth plane, which
/// lands on the red of the row's own first pixels.
fn interleave_row_by_row(mut runs: Runs, width: usize, height: usize) -> Vec<u8> {
    let mut rgb = vec![0; width * height * 3];
    for y in 0..height {
        let mut written = 0;
        while written < 3 * width {
            let Some((value, count)) = runs.next() else { return rgb };
            for position in written..written + count {
                let (plane, x) = (position / width, position % width);
                if let Some(byte) = rgb.get_mut((y * width + x) * 3 + plane) {
                    *byte = value;
                }
            }
            written += count;
        }
    }
    rgb
}
