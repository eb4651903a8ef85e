//! Changes an image's size with a box filter, rounding as libGLU does.

use glam::DVec4;

use super::texel::Codec;
use crate::error::{Outcome, allocate};
use crate::layout::Layout;

/// For each new pixel along one axis, the old pixels that make it and their weights.
pub type Taps = Vec<Vec<(usize, f64)>>;

/// Returns the image in `bytes`, laid out as `from`, at the size and layout of `to`.
pub fn resample(bytes: &[u8], from: &Layout, to: &Layout) -> Outcome<Vec<u8>> {
    let writer = Codec::new(to)?;
    let taps = [0, 1, 2].map(|axis| overlaps(from.size[axis], to.size[axis]));
    let volume: f64 = from.size.iter().map(|&side| side as f64).product();
    // libGLU rounds the mean of four pixels, and truncates any other.
    let is_halved = from.size == [2 * to.size[0], 2 * to.size[1], 1];
    let bias = if is_halved { 0.5 } else { 0.0 };

    let mut output = allocate(to.len())?;
    filter(bytes, from, &mut output, to, &taps, |sum, pixel| {
        writer.write(sum / volume, bias, pixel)
    })?;
    Ok(output)
}

/// Calls `write` with the weighted sum for each pixel of `output`, and that pixel's bytes.
pub fn filter(
    bytes: &[u8],
    from: &Layout,
    output: &mut [u8],
    to: &Layout,
    [columns, rows, layers]: &[Taps; 3],
    write: impl Fn(DVec4, &mut [u8]),
) -> Outcome {
    let reader = Codec::new(from)?;
    let (old_size, new_size) = (from.bits_per_pixel / 8, to.bits_per_pixel / 8);
    for (z, source_layers) in layers.iter().enumerate() {
        for (y, source_rows) in rows.iter().enumerate() {
            let mut lines = Vec::new();
            for &(layer, depth) in source_layers {
                let line = |&(row, height): &(usize, f64)| {
                    (&bytes[line_start(from, row, layer)..], height * depth)
                };
                lines.extend(source_rows.iter().map(line));
            }
            let pixels = output[line_start(to, y, z)..].chunks_mut(new_size);
            for (pixel, source_columns) in pixels.zip(columns) {
                let mut sum = DVec4::ZERO;
                for &(line, area) in &lines {
                    for &(column, width) in source_columns {
                        sum += reader.read(&line[column * old_size..][..old_size]) * (width * area);
                    }
                }
                write(sum, pixel);
            }
        }
    }
    Ok(())
}

/// The offset of a row's first pixel.
pub fn line_start(layout: &Layout, y: usize, z: usize) -> usize {
    layout.row_start(y, z) + layout.store.skip_pixels as usize * (layout.bits_per_pixel / 8)
}

/// For each of `to` pixels, those of the `from` that it covers, with weights that sum to `from`.
fn overlaps(from: usize, to: usize) -> Taps {
    let covered_by = |target: usize| {
        let (start, end) = (target * from, (target + 1) * from);
        let weight = |source: usize| end.min((source + 1) * to) - start.max(source * to);
        (start / to..end.div_ceil(to)).map(|source| (source, weight(source) as f64)).collect()
    };
    (0..to).map(covered_by).collect()
}

#[cfg(test)]
mod tests {
    use bytemuck::{Pod, cast_slice, pod_collect_to_vec};

    use super::*;
    use crate::layout::PixelStore;
    use crate::types::*;

    fn resized<T: Pod>(pixels: &[T], from: [i32; 2], to: [i32; 2], kind: [GLenum; 2]) -> Vec<T> {
        let layout =
            |size: [i32; 2]| Layout::new(PixelStore::TIGHT, &size, kind[0], kind[1]).unwrap();
        pod_collect_to_vec(&resample(cast_slice(pixels), &layout(from), &layout(to)).unwrap())
    }

    /// The expected pixels are those that libGLU 9.0.2 sends.
    #[test]
    fn bytes_round_as_in_libglu() {
        let grey = [GL_LUMINANCE, GL_UNSIGNED_BYTE];
        assert_eq!(resized::<u8>(&[0, 1, 2, 3, 10, 21, 30, 41], [4, 2], [2, 1], grey), [8, 19]);
        assert_eq!(resized::<u8>(&[8, 19], [2, 1], [1, 1], grey), [13]);
        assert_eq!(
            resized::<u8>(&[0, 25, 50, 75, 100, 125, 150, 175, 200], [3, 3], [4, 4], grey),
            [0, 16, 33, 50, 50, 66, 83, 100, 100, 116, 133, 150, 150, 166, 183, 200]
        );
    }

    /// libGLU leaves this row black.
    #[test]
    fn the_last_row_survives_when_only_the_width_changes() {
        let grey = [GL_LUMINANCE, GL_UNSIGNED_BYTE];
        assert_eq!(resized::<u8>(&[0, 90, 201], [3, 1], [4, 1], grey), [0, 60, 127, 201]);
    }

    #[test]
    fn each_kind_of_type_is_averaged_by_component() {
        fn mean<T: Pod>(pixels: &[T], kind: [GLenum; 2]) -> Vec<T> {
            resized(pixels, [2, 1], [1, 1], kind)
        }
        assert_eq!(mean::<i16>(&[-300, 5, 100, 7], [GL_LUMINANCE_ALPHA, GL_SHORT]), [-100, 6]);
        assert_eq!(mean(&[u32::MAX, u32::MAX - 2], [GL_RED, GL_UNSIGNED_INT]), [u32::MAX - 1]);
        assert_eq!(mean::<f32>(&[0.25, 0.5], [GL_ALPHA, GL_FLOAT]), [0.375]);
        assert_eq!(mean::<u16>(&[0xF800, 0x07E0], [GL_RGB, GL_UNSIGNED_SHORT_5_6_5]), [0x8400]);
        assert_eq!(mean::<u8>(&[0x07, 0x80], [GL_RGB, GL_UNSIGNED_BYTE_2_3_3_REV]), [0x44]);
    }

    #[test]
    fn skips_padding_and_byte_order_are_honoured() {
        let padded = PixelStore { alignment: 8, ..PixelStore::TIGHT };
        let inset =
            PixelStore { row_length: 3, skip_rows: 1, skip_pixels: 1, swap_bytes: 1, ..padded };
        let layout =
            |store, width| Layout::new(store, &[width, 2], GL_RED, GL_UNSIGNED_SHORT).unwrap();
        let pixels = [9, 9, 9, 9, 9, 100, 500, 9, 9, 1000, 3000].map(u16::swap_bytes);
        let output = resample(cast_slice(&pixels), &layout(inset, 2), &layout(padded, 1)).unwrap();
        assert_eq!(pod_collect_to_vec::<_, u16>(&output), [300, 0, 0, 0, 2000]);
    }
}
