//! Changes an image's size and type on the way from unpacked to packed memory.

use bytemuck::Pod;
use glam::DVec4;

use super::pixel_data::{image_bytes, pixel_store, status};
use super::resample::{Taps, filter};
use super::texel::Codec;
use crate::Data;
use crate::error::{Outcome, invalid_value, require};
use crate::layout::{Direction, Layout};
use crate::types::*;

/// Scales an image, with a box filter to shrink it and linear interpolation to enlarge it.
///
/// As in libGLU, enlarging treats the image as a tile, so opposite edges blend. It reads `dataIn`
/// under the unpack state and writes `dataOut` under the pack state, but does not take `GL_BITMAP`.
/// Returns 0, or an error such as [`GLU_INVALID_VALUE`](super::GLU_INVALID_VALUE) if either is too
/// short.
#[track_caller]
#[expect(clippy::too_many_arguments, reason = "the signature is C's")]
pub fn gluScaleImage<T: Pod>(
    format: GLenum,
    wIn: GLsizei,
    hIn: GLsizei,
    typeIn: GLenum,
    dataIn: impl Data,
    wOut: GLsizei,
    hOut: GLsizei,
    typeOut: GLenum,
    dataOut: &mut [T],
) -> GLint {
    if [wIn, hIn, wOut, hOut].contains(&0) {
        return 0;
    }
    let from = Layout::new(pixel_store(Direction::Unpack), &[wIn, hIn], format, typeIn);
    let to = Layout::new(pixel_store(Direction::Pack), &[wOut, hOut], format, typeOut);
    status(
        "gluScaleImage",
        from.and_then(|from| {
            let (to, output) = (to?, bytemuck::cast_slice_mut(dataOut));
            require(to.len() <= output.len(), invalid_value("the output is too short"))?;
            scale(image_bytes(dataIn.source(), &from)?, &from, output, &to)
        }),
    )
}

/// Writes the image in `bytes` to `output`, which is long enough for `to`.
pub fn scale(bytes: &[u8], from: &Layout, output: &mut [u8], to: &Layout) -> Outcome {
    let (reader, writer) = (Codec::new(from)?, Codec::new(to)?);
    let (old_range, new_range) = (reader.full_scale(), writer.full_scale());
    let convert = |mean: DVec4| match to.type_ {
        _ if matches!(to.format, GL_COLOR_INDEX | GL_STENCIL_INDEX) => mean,
        // libGLU works in 16 bits, and keeps the upper ones.
        GL_UNSIGNED_BYTE => (mean / old_range * 65535.0).round().min(DVec4::splat(65535.0)) / 256.0,
        GL_FLOAT => mean / old_range,
        _ => (mean / old_range * new_range).round(),
    };
    let taps = [0, 1, 2].map(|axis| windows(from.size[axis], to.size[axis]));
    filter(bytes, from, output, to, &taps, |sum, pixel| writer.write(convert(sum), 0.0, pixel))
}

/// For each of `to` pixels, those of the `from` under a window around its centre, with weights
/// that sum to 1. The window is at least one source pixel wide, and wraps around.
fn windows(from: usize, to: usize) -> Taps {
    let step = from as f64 / to as f64;
    let width = step.max(1.0);
    let window = |target: usize| {
        let start = step * (target as f64 + 0.5) - width / 2.0;
        let end = start + width;
        let tap = |source: isize| {
            let covered = end.min(source as f64 + 1.0) - start.max(source as f64);
            (source.rem_euclid(from as isize) as usize, covered / width)
        };
        (start.floor() as isize..end.ceil() as isize).map(tap).collect()
    };
    (0..to).map(window).collect()
}
