//! `glGet` and `glGetString` (section 6.1).

use std::ffi::{CString, c_void};

use super::attribute_stack::MAX_ATTRIBUTE_DEPTH;
use super::evaluators::MAX_EVAL_ORDER;
use super::lists::MAX_LIST_NESTING;
use super::raster_position::RasterPosition;
use super::selection::{self, MAX_NAME_DEPTH};
use super::transform::{MAX_MATRIX_DEPTH, MAX_TEXTURE_MATRIX_DEPTH};
use super::{Emulator, arrays, pixel_modes, switches, vocabulary::*};
use crate::pixels::MAX_PIXEL_MAP;

/// The vendor, renderer, version and extensions, from the device's first three.
pub fn strings([vendor, renderer, version]: &[String; 3]) -> [CString; 4] {
    // Programs search the string for these words.
    let version = version.replace("OpenGL ES", "ES");
    let version = format!("1.5 compat_gl {} on {version}", env!("CARGO_PKG_VERSION"));
    let extensions = include_str!("../../extensions.txt").lines().collect::<Vec<_>>().join(" ");
    [vendor, renderer, &version, &extensions].map(|text| CString::new(&**text).unwrap_or_default())
}

pub fn string(strings: &[CString; 4], name: GLenum) -> Outcome<*const c_void> {
    Ok(strings.get(name.wrapping_sub(GL_VENDOR) as usize).ok_or(UNKNOWN_PNAME)?.as_ptr().cast())
}

pub fn value(all: &mut Emulator, pname: GLenum) -> Outcome<Answer> {
    setting(all, pname)
        .or_else(|| all.matrix_stacks.parameter(&mut all.gl.state, pname))
        .or_else(|| current_value(&all.gl, &all.raster, pname))
        .or_else(|| limit(&all.gl, pname))
        .or_else(|| {
            switches::is_enabled(&mut all.gl.state, &all.client, pname).ok().map(Into::into)
        })
        .or_else(|| arrays::parameter(&all.client, pname))
        .or_else(|| pixel_modes::parameter(&mut all.gl, &mut all.client, pname))
        .or_else(|| selection::parameter(&all.gl.render.feedback, pname))
        .ok_or(UNKNOWN_PNAME)
}

fn current_value(gl: &Pipeline, raster: &RasterPosition, pname: GLenum) -> Option<Answer> {
    let unit = gl.state.texture.active_unit;
    let current = |slot| gl.render.batch.current(slot);
    Some(match pname {
        GL_CURRENT_COLOR => Answer::normalized(&current(slot::COLOR)),
        GL_CURRENT_SECONDARY_COLOR => Answer::normalized(&current(slot::SECONDARY_COLOR)),
        GL_CURRENT_NORMAL => Answer::normalized(&current(slot::NORMAL)[..3]),
        GL_CURRENT_TEXTURE_COORDS => Answer::many(&current(slot::TEX_COORD + unit)),
        GL_CURRENT_FOG_COORD => current(slot::FOG_COORD)[0].into(),
        GL_CURRENT_INDEX => raster.next_index.into(),
        GL_EDGE_FLAG => (current(slot::EDGE_FLAG)[0] != 0.0).into(),
        GL_CURRENT_RASTER_POSITION => Answer::many(raster.vertex.position.as_ref()),
        GL_CURRENT_RASTER_POSITION_VALID => raster.is_valid.into(),
        GL_CURRENT_RASTER_DISTANCE => raster.vertex.fog.into(),
        GL_CURRENT_RASTER_COLOR => Answer::normalized(raster.vertex.colors[0][0].as_ref()),
        GL_CURRENT_RASTER_INDEX => raster.index.into(),
        GL_CURRENT_RASTER_TEXTURE_COORDS => Answer::many(raster.vertex.coordinates[unit].as_ref()),
        _ => return None,
    })
}

fn setting(all @ Emulator { gl, .. }: &Emulator, pname: GLenum) -> Option<Answer> {
    let state @ State { lighting, fog, point, line, polygon, stencil, depth, color, grids, .. } =
        &gl.state;
    let (bindings, arrays) =
        (state.texture.units[state.texture.active_unit].bindings, &all.client.arrays);
    Some(match pname {
        GL_MATRIX_MODE => state.transform.matrix_mode.into(),
        GL_VIEWPORT => Answer::many(&state.viewport.rectangle),
        GL_DEPTH_RANGE => Answer::normalized(&state.viewport.depth_range),

        GL_SHADE_MODEL => lighting.shade_model.into(),
        GL_LIGHT_MODEL_AMBIENT => Answer::normalized(lighting.ambient.as_ref()),
        GL_LIGHT_MODEL_LOCAL_VIEWER => lighting.local_viewer.into(),
        GL_LIGHT_MODEL_TWO_SIDE => lighting.two_side.into(),
        GL_LIGHT_MODEL_COLOR_CONTROL => lighting.color_control.into(),
        GL_COLOR_MATERIAL_FACE => lighting.color_material_face.into(),
        GL_COLOR_MATERIAL_PARAMETER => lighting.color_material_mode.into(),
        GL_FOG_MODE => fog.mode.into(),
        GL_FOG_DENSITY => fog.density.into(),
        GL_FOG_START => fog.start.into(),
        GL_FOG_END => fog.end.into(),
        GL_FOG_COLOR => Answer::normalized(&fog.color),
        GL_FOG_INDEX => fog.index.into(),
        GL_FOG_COORD_SRC => fog.source.into(),

        GL_POINT_SIZE => point.size.into(),
        GL_POINT_SIZE_MIN => point.min.into(),
        GL_POINT_SIZE_MAX => point.max.into(),
        GL_POINT_FADE_THRESHOLD_SIZE => point.fade_threshold.into(),
        GL_POINT_DISTANCE_ATTENUATION => Answer::many(&point.attenuation),
        GL_LINE_WIDTH => line.width.into(),
        GL_LINE_STIPPLE_PATTERN => line.stipple_pattern.into(),
        GL_LINE_STIPPLE_REPEAT => line.stipple_factor.into(),
        GL_CULL_FACE_MODE => polygon.cull_face.into(),
        GL_FRONT_FACE => polygon.front_face.into(),
        GL_POLYGON_MODE => Answer::many(&polygon.modes),
        GL_POLYGON_OFFSET_FACTOR => polygon.offset[0].into(),
        GL_POLYGON_OFFSET_UNITS => polygon.offset[1].into(),
        GL_SAMPLE_COVERAGE_VALUE => state.multisample.coverage.into(),
        GL_SAMPLE_COVERAGE_INVERT => state.multisample.invert.into(),

        GL_ACTIVE_TEXTURE => (GL_TEXTURE0 + state.texture.active_unit as GLenum).into(),
        GL_TEXTURE_BINDING_1D => bindings[0].into(),
        GL_TEXTURE_BINDING_2D => bindings[1].into(),
        GL_TEXTURE_BINDING_3D => bindings[2].into(),
        GL_TEXTURE_BINDING_CUBE_MAP => bindings[3].into(),
        GL_CLIENT_ACTIVE_TEXTURE => (GL_TEXTURE0 + arrays.active_unit as GLenum).into(),
        GL_ARRAY_BUFFER_BINDING => arrays.array_buffer.into(),
        GL_ELEMENT_ARRAY_BUFFER_BINDING => arrays.element_buffer.into(),
        // GL_EXT_vertex_array lets a driver ignore the counts.
        GL_VERTEX_ARRAY_COUNT_EXT | GL_NORMAL_ARRAY_COUNT_EXT => 0.into(),
        GL_COLOR_ARRAY_COUNT_EXT | GL_INDEX_ARRAY_COUNT_EXT => 0.into(),
        GL_TEXTURE_COORD_ARRAY_COUNT_EXT | GL_EDGE_FLAG_ARRAY_COUNT_EXT => 0.into(),

        GL_SCISSOR_BOX => Answer::many(&state.scissor),
        GL_ALPHA_TEST_FUNC => color.alpha_func.into(),
        GL_ALPHA_TEST_REF => Answer::normalized(&[color.alpha_reference]),
        GL_STENCIL_FUNC => stencil.func.into(),
        GL_STENCIL_REF => {
            stencil.reference.clamp(0, (1 << gl.render.device_value(GL_STENCIL_BITS)) - 1).into()
        }
        GL_STENCIL_VALUE_MASK => stencil.value_mask.into(),
        GL_STENCIL_FAIL..=GL_STENCIL_PASS_DEPTH_PASS => {
            stencil.operations[(pname - GL_STENCIL_FAIL) as usize].into()
        }
        GL_STENCIL_WRITEMASK => stencil.write_mask.into(),
        GL_STENCIL_CLEAR_VALUE => stencil.clear.into(),
        GL_DEPTH_FUNC => depth.func.into(),
        GL_DEPTH_WRITEMASK => depth.mask.into(),
        GL_DEPTH_CLEAR_VALUE => Answer::normalized(&[depth.clear]),
        GL_BLEND_SRC | GL_BLEND_SRC_RGB => color.blend_factors[0].into(),
        GL_BLEND_DST | GL_BLEND_DST_RGB => color.blend_factors[1].into(),
        GL_BLEND_SRC_ALPHA => color.blend_factors[2].into(),
        GL_BLEND_DST_ALPHA => color.blend_factors[3].into(),
        GL_BLEND_EQUATION => color.blend_equation.into(),
        GL_BLEND_COLOR => Answer::normalized(&color.blend_color),
        GL_LOGIC_OP_MODE => color.logic_op.into(),
        GL_COLOR_WRITEMASK => Answer::many(&color.mask),
        GL_INDEX_WRITEMASK => color.index_mask.cast_signed().into(),
        GL_COLOR_CLEAR_VALUE => Answer::normalized(&color.clear),
        GL_INDEX_CLEAR_VALUE => color.clear_index.into(),
        GL_ACCUM_CLEAR_VALUE => Answer::normalized(&state.accum_clear),
        GL_DRAW_BUFFER => color.draw_buffer.into(),
        GL_READ_BUFFER => state.pixel.read_buffer.into(),
        GL_ZOOM_X => state.pixel.zoom[0].into(),
        GL_ZOOM_Y => state.pixel.zoom[1].into(),

        GL_MAP1_GRID_DOMAIN => Answer::many(&grids.curve.domain),
        GL_MAP1_GRID_SEGMENTS => grids.curve.segments.into(),
        GL_MAP2_GRID_DOMAIN => Answer::many(grids.surface.map(|grid| grid.domain).as_flattened()),
        GL_MAP2_GRID_SEGMENTS => Answer::many(&grids.surface.map(|grid| grid.segments)),
        GL_LIST_BASE => state.list_base.into(),
        GL_LIST_INDEX => all.recorder.name.into(),
        GL_LIST_MODE => all.recorder.mode.into(),
        GL_ATTRIB_STACK_DEPTH => (all.attribute_stacks.depths()[0] as u32).into(),
        GL_CLIENT_ATTRIB_STACK_DEPTH => (all.attribute_stacks.depths()[1] as u32).into(),
        _ => state.hints.modes[HINT_TARGETS.iter().position(|target| *target == pname)?].into(),
    })
}

/// The values that depend on the implementation or the framebuffer.
fn limit(gl: &Pipeline, pname: GLenum) -> Option<Answer> {
    let count = |count: usize| Answer::from(count as u32);
    Some(match pname {
        GL_MAX_LIGHTS => count(MAX_LIGHTS),
        GL_MAX_CLIP_PLANES => count(MAX_CLIP_PLANES),
        GL_MAX_TEXTURE_UNITS => count(TEXTURE_UNITS),
        GL_MAX_MODELVIEW_STACK_DEPTH | GL_MAX_PROJECTION_STACK_DEPTH => count(MAX_MATRIX_DEPTH),
        GL_MAX_TEXTURE_STACK_DEPTH => count(MAX_TEXTURE_MATRIX_DEPTH),
        GL_MAX_ATTRIB_STACK_DEPTH | GL_MAX_CLIENT_ATTRIB_STACK_DEPTH => count(MAX_ATTRIBUTE_DEPTH),
        GL_MAX_NAME_STACK_DEPTH => count(MAX_NAME_DEPTH),
        GL_MAX_LIST_NESTING => count(MAX_LIST_NESTING),
        GL_MAX_PIXEL_MAP_TABLE => count(MAX_PIXEL_MAP),
        GL_MAX_EVAL_ORDER => MAX_EVAL_ORDER.into(),
        GL_POINT_SIZE_RANGE | GL_LINE_WIDTH_RANGE => Answer::many(&[1.0, MAX_WIDTH]),
        GL_ALIASED_POINT_SIZE_RANGE | GL_ALIASED_LINE_WIDTH_RANGE => {
            Answer::many(&[1.0, MAX_WIDTH])
        }
        GL_POINT_SIZE_GRANULARITY | GL_LINE_WIDTH_GRANULARITY => 0.1_f32.into(),
        GL_RGBA_MODE => true.into(),
        GL_INDEX_MODE | GL_INDEX_BITS | GL_AUX_BUFFERS | GL_NUM_COMPRESSED_TEXTURE_FORMATS => {
            count(0)
        }
        GL_COMPRESSED_TEXTURE_FORMATS => Answer::many::<GLenum>(&[]),
        GL_ACCUM_RED_BITS..=GL_ACCUM_ALPHA_BITS => count(16),
        GL_RED_BITS..=GL_STENCIL_BITS => gl.render.device_value(pname).into(),
        GL_MAX_VIEWPORT_DIMS => Answer::many(&[gl.render.capabilities().viewport_side; 2]),
        GL_MAX_TEXTURE_SIZE
        | GL_MAX_3D_TEXTURE_SIZE
        | GL_MAX_CUBE_MAP_TEXTURE_SIZE
        | GL_MAX_TEXTURE_LOD_BIAS
        | GL_MAX_ELEMENTS_VERTICES
        | GL_MAX_ELEMENTS_INDICES
        | GL_SUBPIXEL_BITS
        | GL_DOUBLEBUFFER
        | GL_STEREO
        | GL_SAMPLE_BUFFERS
        | GL_SAMPLES => gl.render.device_value(pname).into(),
        _ => return None,
    })
}
