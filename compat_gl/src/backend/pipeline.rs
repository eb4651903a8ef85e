//! The state that the core profile still has.

use glow::HasContext;

use super::Backend;
use crate::geometry::Class;
use crate::shader::{Shape, Source};
use crate::state::{Multisample, State, Viewport};
use crate::types::*;

const SWITCHES: [GLenum; 15] = [
    GL_CULL_FACE,
    GL_POLYGON_OFFSET_FILL,
    GL_POLYGON_OFFSET_LINE,
    GL_POLYGON_SMOOTH,
    GL_MULTISAMPLE,
    GL_SAMPLE_ALPHA_TO_COVERAGE,
    GL_SAMPLE_ALPHA_TO_ONE,
    GL_SAMPLE_COVERAGE,
    GL_STENCIL_TEST,
    GL_DEPTH_TEST,
    GL_BLEND,
    GL_COLOR_LOGIC_OP,
    GL_SCISSOR_TEST,
    GL_DITHER,
    GL_LINE_SMOOTH,
];

#[derive(Clone, Copy, PartialEq)]
pub struct Pipeline {
    switches: [bool; SWITCHES.len()],
    clip_planes: usize,
    viewport: Viewport,
    cull_face: GLenum,
    front_face: GLenum,
    polygon_mode: GLenum,
    polygon_offset: [f32; 2],
    multisample: Multisample,
    scissor: [i32; 4],
    stencil_func: (GLenum, i32, GLuint),
    stencil_operations: [GLenum; 3],
    stencil_mask: GLuint,
    depth_func: GLenum,
    depth_mask: bool,
    blend_factors: [GLenum; 4],
    blend_equation: GLenum,
    blend_color: [f32; 4],
    logic_op: GLenum,
    color_mask: [bool; 4],
}

impl Pipeline {
    /// `window` is the viewport for geometry that is already in window coordinates.
    pub fn new(state: &State, shape: Shape, window: Viewport) -> Self {
        let State { enabled, polygon, stencil, depth, color, .. } = state;
        let is_raw = shape.source == Source::Objects;
        let is_polygon =
            is_raw || (shape.source == Source::Window && shape.class == Class::Polygons);
        let is_tested = shape.source != Source::Copy;
        Self {
            switches: [
                is_raw && enabled.cull_face,
                is_polygon && enabled.offset_fill,
                is_raw && enabled.offset_line,
                is_polygon && enabled.polygon_smooth,
                enabled.multisample,
                is_tested && enabled.alpha_to_coverage,
                is_tested && enabled.alpha_to_one,
                is_tested && enabled.sample_coverage,
                is_tested && enabled.stencil_test,
                is_tested && enabled.depth_test,
                is_tested && enabled.blend,
                is_tested && enabled.color_logic_op,
                enabled.scissor_test,
                enabled.dither,
                is_raw && enabled.line_smooth,
            ],
            clip_planes: enabled.clip_planes.iter().filter(|is_on| is_raw && **is_on).count(),
            viewport: if is_raw { state.viewport } else { window },
            cull_face: polygon.cull_face,
            front_face: polygon.front_face,
            polygon_mode: state.common_face_mode().filter(|_| is_raw).unwrap_or(GL_FILL),
            polygon_offset: polygon.offset,
            multisample: state.multisample,
            scissor: state.scissor,
            stencil_func: (stencil.func, stencil.reference, stencil.value_mask),
            stencil_operations: stencil.operations,
            stencil_mask: stencil.write_mask,
            depth_func: depth.func,
            depth_mask: depth.mask,
            blend_factors: color.blend_factors,
            blend_equation: color.blend_equation,
            blend_color: color.blend_color,
            logic_op: color.logic_op,
            color_mask: color.mask,
        }
    }

    pub fn without_clip_planes(self) -> Self {
        Self { clip_planes: 0, ..self }
    }

    /// Writes `value` to those of the stencil `bits` that may be written, and nothing else.
    pub fn writing_stencil(mut self, value: i32, bits: GLuint) -> Self {
        for (cap, is_on) in SWITCHES.iter().zip(&mut self.switches) {
            *is_on = *cap == GL_STENCIL_TEST || (*is_on && *cap == GL_SCISSOR_TEST);
        }
        Self {
            stencil_func: (GL_ALWAYS, value, GLuint::MAX),
            stencil_operations: [GL_REPLACE; 3],
            stencil_mask: self.stencil_mask & bits,
            color_mask: [false; 4],
            ..self
        }
    }
}

impl Backend {
    pub fn set_pipeline(&mut self, new: &Pipeline) {
        let (gl, old) = (&self.gl, self.known.pipeline.as_ref());
        macro_rules! send {
            ($($field:ident: $value:pat => $call:expr;)*) => {$(
                if old.is_none_or(|old| old.$field != new.$field) {
                    let $value = new.$field;
                    $call;
                }
            )*};
        }
        // SAFETY: the context is current, and no call takes a pointer.
        unsafe {
            let switch = |cap, is_on| if is_on { gl.enable(cap) } else { gl.disable(cap) };
            send! {
                switches: switches => for (i, is_on) in switches.into_iter().enumerate() {
                    if old.is_none_or(|old| old.switches[i] != is_on) {
                        switch(SWITCHES[i], is_on);
                    }
                };
                clip_planes: count => for plane in 0..crate::state::MAX_CLIP_PLANES {
                    switch(glow::CLIP_DISTANCE0 + plane as GLenum, plane < count);
                };
                viewport: Viewport { rectangle: [x, y, width, height], depth_range: [near, far] } => {
                    gl.viewport(x, y, width, height);
                    gl.depth_range_f64(near, far);
                };
                cull_face: face => gl.cull_face(face);
                front_face: winding => gl.front_face(winding);
                polygon_mode: mode => gl.polygon_mode(GL_FRONT_AND_BACK, mode);
                polygon_offset: [factor, units] => gl.polygon_offset(factor, units);
                multisample: Multisample { coverage, invert } => gl.sample_coverage(coverage, invert);
                scissor: [x, y, width, height] => gl.scissor(x, y, width, height);
                stencil_func: (func, reference, mask) => gl.stencil_func(func, reference, mask);
                stencil_operations: [fail, depth_fail, pass] => gl.stencil_op(fail, depth_fail, pass);
                stencil_mask: mask => gl.stencil_mask(mask);
                depth_func: func => gl.depth_func(func);
                depth_mask: mask => gl.depth_mask(mask);
                blend_factors: [a, b, c, d] => gl.blend_func_separate(a, b, c, d);
                blend_equation: equation => gl.blend_equation(equation);
                blend_color: [red, green, blue, alpha] => gl.blend_color(red, green, blue, alpha);
                logic_op: operation => (self.extras.logic_op)(operation);
                color_mask: [red, green, blue, alpha] => gl.color_mask(red, green, blue, alpha);
            }
        }
        self.known.pipeline = Some(*new);
    }

    /// A viewport centred on the origin, whose size is a power of two: window coordinates pass
    /// through it exactly, and nothing that could show is clipped.
    pub fn window_viewport(&self) -> Viewport {
        let half = 1 << (self.limits.viewport_size.ilog2() - 1);
        Viewport { rectangle: [-half, -half, 2 * half, 2 * half], depth_range: [0.0, 1.0] }
    }
}
