//! Clearing, reading and counting the framebuffer.

use glow::{HasContext, PixelPackData};

use super::Backend;
use crate::error::{Error, Outcome};
use crate::layout::{Direction, Layout};
use crate::state::State;
use crate::types::*;

pub type Query = glow::Query;

impl Backend {
    pub fn clear(&mut self, mask: GLbitfield, state: &State) {
        let values @ ([red, green, blue, alpha], depth, stencil) =
            (state.color.clear, state.depth.clear, state.stencil.clear);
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
        // SAFETY: the context is current, and the bytes cover the layout that the driver now has.
        unsafe {
            self.gl.read_pixels(
                x,
                y,
                width,
                height,
                layout.format,
                layout.type_,
                PixelPackData::Slice(Some(bytes)),
            )
        }
    }

    /// The answer to `GL_RED_BITS` and its kin, which the core profile lacks.
    pub fn framebuffer_bits(&self, pname: GLenum) -> i32 {
        let color = match self.integers(GL_DOUBLEBUFFER) {
            [0] => GL_FRONT_LEFT,
            _ => GL_BACK_LEFT,
        };
        let (in_window, in_object, size) = match pname {
            GL_DEPTH_BITS => {
                (GL_DEPTH, glow::DEPTH_ATTACHMENT, glow::FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE)
            }
            GL_STENCIL_BITS => {
                (GL_STENCIL, glow::STENCIL_ATTACHMENT, glow::FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE)
            }
            _ => (
                color,
                glow::COLOR_ATTACHMENT0,
                glow::FRAMEBUFFER_ATTACHMENT_RED_SIZE + (pname - GL_RED_BITS),
            ),
        };
        let attachment = if self.integers(glow::DRAW_FRAMEBUFFER_BINDING) == [0] {
            in_window
        } else {
            in_object
        };
        // SAFETY: the context is current, and every attachment parameter is one value.
        let ask = |pname| unsafe {
            self.gl.get_framebuffer_attachment_parameter_i32(
                glow::DRAW_FRAMEBUFFER,
                attachment,
                pname,
            )
        };
        if ask(glow::FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) == 0 { 0 } else { ask(size) }
    }

    pub fn create_query(&mut self) -> Query {
        // SAFETY: the context is current.
        unsafe { self.gl.create_query() }.expect("a current context has query names to give")
    }

    pub fn delete_query(&mut self, query: Query) {
        // SAFETY: the context is current.
        unsafe { self.gl.delete_query(query) }
    }

    pub fn begin_query(&mut self, query: Query) {
        // SAFETY: the context is current.
        unsafe { self.gl.begin_query(GL_SAMPLES_PASSED, query) }
    }

    pub fn end_query(&mut self) {
        // SAFETY: the context is current.
        unsafe { self.gl.end_query(GL_SAMPLES_PASSED) }
    }

    pub fn query_parameter(&mut self, query: Query, pname: GLenum) -> u32 {
        // SAFETY: the context is current, and every query parameter is one value.
        unsafe { self.gl.get_query_parameter_u32(query, pname) }
    }
}
