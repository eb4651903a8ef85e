//! Clearing, reading and counting the framebuffer.

use glow::{HasContext, PixelPackData};

use super::Device;
use crate::error::{Error, OUT_OF_MEMORY, Outcome};
use crate::layout::{Direction, Layout};
use crate::types::*;

pub type Query = glow::Query;

impl Device {
    /// `values` are the colour, the depth and the stencil value.
    pub fn clear(&mut self, mask: GLbitfield, values: ([f32; 4], f64, i32)) {
        let ([red, green, blue, alpha], depth, stencil) = values;
        // SAFETY: the context is current.
        unsafe {
            if self.known.clear_values.replace(values) != Some(values) {
                self.gl.clear_color(red, green, blue, alpha);
                self.gl.clear_depth_f64(depth);
                self.gl.clear_stencil(stencil);
            }
            self.gl.clear(mask);
        }
    }

    /// Only the driver knows which buffers exist, so it judges the choice.
    pub fn select_buffer(&mut self, direction: Direction, buffer: GLenum) -> Outcome {
        // SAFETY: the context is current.
        unsafe {
            match direction {
                Direction::Pack => self.gl.read_buffer(buffer),
                Direction::Unpack => self.gl.draw_buffer(buffer),
            }
        }
        match self.take_error() {
            GL_NO_ERROR => Ok(()),
            code => Err(Error { code, reason: "the framebuffer has no such buffer" }),
        }
    }

    pub fn read_pixels(&mut self, [x, y]: [i32; 2], layout: &Layout, bytes: &mut [u8]) {
        assert!(bytes.len() >= layout.len());
        self.set_pixel_store(Direction::Pack, layout.store);
        let [width, height, _] = layout.size.map(|side| side as i32);
        let (Layout { format, type_, .. }, room) = (*layout, PixelPackData::Slice(Some(bytes)));
        // SAFETY: the context is current, and the bytes cover the layout that the driver now has.
        unsafe { self.gl.read_pixels(x, y, width, height, format, type_, room) }
    }

    /// The answer to `GL_RED_BITS` and its kin, which the core profile lacks.
    pub fn framebuffer_bits(&self, pname: GLenum) -> i32 {
        use glow::*;
        let color = if self.integers(DOUBLEBUFFER) == [0] { FRONT_LEFT } else { BACK_LEFT };
        let (in_window, in_object, size) = match pname {
            GL_DEPTH_BITS => (DEPTH, DEPTH_ATTACHMENT, FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE),
            GL_STENCIL_BITS => (STENCIL, STENCIL_ATTACHMENT, FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE),
            _ => (color, COLOR_ATTACHMENT0, FRAMEBUFFER_ATTACHMENT_RED_SIZE + pname - GL_RED_BITS),
        };
        let is_window = self.integers(DRAW_FRAMEBUFFER_BINDING) == [0];
        let attachment = if is_window { in_window } else { in_object };
        // SAFETY: the context is current, and every attachment parameter is one value.
        let ask = |pname| unsafe {
            self.gl.get_framebuffer_attachment_parameter_i32(DRAW_FRAMEBUFFER, attachment, pname)
        };
        if ask(FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) == 0 { 0 } else { ask(size) }
    }

    pub fn counter(&mut self) -> Counter<'_> {
        Counter(&self.gl)
    }
}

/// Counts the samples that pass.
pub struct Counter<'a>(&'a glow::Context);

impl Counter<'_> {
    /// Makes the query if there is none yet.
    pub fn begin(self, query: &mut Option<Query>) -> Outcome {
        // SAFETY: the context is current.
        unsafe {
            *query = query.or_else(|| self.0.create_query().ok());
            query.map(|query| self.0.begin_query(GL_SAMPLES_PASSED, query)).ok_or(OUT_OF_MEMORY)
        }
    }

    pub fn end(self) {
        // SAFETY: the context is current.
        unsafe { self.0.end_query(GL_SAMPLES_PASSED) }
    }

    pub fn parameter(self, query: Query, pname: GLenum) -> u32 {
        // SAFETY: the context is current, and every query parameter is one value.
        unsafe { self.0.get_query_parameter_u32(query, pname) }
    }

    pub fn delete(self, query: Query) {
        // SAFETY: the context is current.
        unsafe { self.0.delete_query(query) }
    }
}
