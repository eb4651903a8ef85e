//! Points, lines and polygons (sections 3.2 to 3.5).

use super::Pipeline;
use crate::error::*;
use crate::layout::{Pixels, PixelsOut};
use crate::numbers::Parameters;
use crate::pixels;
use crate::state::{Change, Line, Multisample, State, sides_of};
use crate::types::*;

const CHANGE: Change = Change::Rasterization;
const NOT_POSITIVE: Error = invalid_value("the size must be positive");

pub fn set_point_size(gl: &mut Pipeline, size: f32) -> Outcome {
    require(size > 0.0, NOT_POSITIVE)?;
    gl.set(CHANGE, |state| &mut state.point.size, size)
}

pub fn set_point_parameter(gl: &mut Pipeline, pname: GLenum, params: Parameters) -> Outcome {
    let (mut point, size) = (gl.state.point, within(params.float(), NOT_NEGATIVE));
    match pname {
        GL_POINT_SIZE_MIN => point.min = size?,
        GL_POINT_SIZE_MAX => point.max = size?,
        GL_POINT_FADE_THRESHOLD_SIZE => point.fade_threshold = size?,
        GL_POINT_DISTANCE_ATTENUATION => point.attenuation = params.vector(),
        _ => return Err(UNKNOWN_PNAME),
    }
    gl.set(CHANGE, |state| &mut state.point, point)
}

pub fn set_line_width(gl: &mut Pipeline, width: f32) -> Outcome {
    require(width > 0.0, NOT_POSITIVE)?;
    gl.set(CHANGE, |state| &mut state.line.width, width)
}

pub fn set_line_stipple(gl: &mut Pipeline, factor: i32, stipple_pattern: u16) -> Outcome {
    let line = Line { stipple_factor: factor.clamp(1, 256), stipple_pattern, ..gl.state.line };
    gl.set(CHANGE, |state| &mut state.line, line)
}

pub fn set_cull_face(gl: &mut Pipeline, face: GLenum) -> Outcome {
    gl.set(CHANGE, |state| &mut state.polygon.cull_face, one_of(face, &FACES)?)
}

pub fn set_front_face(gl: &mut Pipeline, winding: GLenum) -> Outcome {
    gl.set(CHANGE, |state| &mut state.polygon.front_face, one_of(winding, &[GL_CW, GL_CCW])?)
}

pub fn set_polygon_mode(gl: &mut Pipeline, face: GLenum, mode: GLenum) -> Outcome {
    let (sides, mode) =
        (sides_of(one_of(face, &FACES)?), one_of(mode, &[GL_POINT, GL_LINE, GL_FILL])?);
    let modes = [0, 1].map(|side| if sides[side] { mode } else { gl.state.polygon.modes[side] });
    gl.set(CHANGE, |state| &mut state.polygon.modes, modes)
}

pub fn set_polygon_offset(gl: &mut Pipeline, offset: [f32; 2]) -> Outcome {
    gl.set(CHANGE, |state| &mut state.polygon.offset, offset)
}

pub fn set_polygon_stipple(gl: &mut Pipeline, mask: &Pixels) -> Outcome {
    let (layout, mut rows) = (mask.layout?, [0; 32]);
    if mask.bytes.is_empty() {
        return Ok(());
    }
    for (i, is_set) in pixels::bits(&layout, &mask.bytes).enumerate() {
        rows[i / 32] |= u32::from(is_set) << (i % 32);
    }
    gl.set(CHANGE, |state| &mut state.stipple.rows, rows)
}

pub fn get_polygon_stipple(state: &State, mask: PixelsOut) -> Outcome {
    let row = |row: u32| (0..32).map(move |x| [(row >> x & 1) as f32; 4]);
    let bits = state.stipple.rows.into_iter().flat_map(row);
    if !mask.bytes.is_empty() {
        pixels::encode(&bits.collect::<Vec<_>>(), &mask.layout?, mask.bytes);
    }
    Ok(())
}

pub fn set_sample_coverage(gl: &mut Pipeline, value: f32, invert: bool) -> Outcome {
    let multisample = Multisample { coverage: value.clamp(0.0, 1.0), invert };
    gl.set(Change::Fragments, |state| &mut state.multisample, multisample)
}
