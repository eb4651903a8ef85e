//! Buffer objects.

use glow::HasContext;

use super::{Device, serial_number};
use crate::types::*;

#[derive(Clone, Copy, PartialEq)]
pub struct Buffer {
    pub(super) raw: glow::Buffer,
    serial: u64,
}

impl Buffer {
    pub(super) fn new(gl: &glow::Context) -> Self {
        // SAFETY: the context is current.
        let raw =
            unsafe { gl.create_buffer() }.expect("a current context has buffer names to give");
        Self { raw, serial: serial_number() }
    }
}

impl Device {
    pub fn create_buffer(&mut self) -> Buffer {
        Buffer::new(&self.gl)
    }

    /// Replaces the contents with the parts, end to end.
    pub fn fill_buffer(&mut self, buffer: Buffer, parts: &[&[u8]]) {
        self.bind_array_buffer(buffer);
        let len: usize = parts.iter().map(|part| part.len()).sum();
        // SAFETY: the context is current.
        unsafe { self.gl.buffer_data_size(GL_ARRAY_BUFFER, len as i32, GL_STATIC_DRAW) };
        parts.iter().fold(0, |offset, part| {
            self.update_buffer(buffer, offset, part);
            offset + part.len()
        });
    }

    pub fn update_buffer(&mut self, buffer: Buffer, offset: usize, bytes: &[u8]) {
        self.bind_array_buffer(buffer);
        // SAFETY: the context is current, and glow passes the slice's own length.
        unsafe { self.gl.buffer_sub_data_u8_slice(GL_ARRAY_BUFFER, offset as i32, bytes) }
    }

    pub(super) fn bind_array_buffer(&mut self, buffer: Buffer) {
        if self.known.array_buffer.replace(buffer) != Some(buffer) {
            // SAFETY: the context is current.
            unsafe { self.gl.bind_buffer(GL_ARRAY_BUFFER, Some(buffer.raw)) }
        }
    }

    pub(super) fn bind_element_buffer(&mut self, buffer: Buffer) {
        if self.known.element_buffer.replace(buffer) != Some(buffer) {
            // SAFETY: the context is current.
            unsafe { self.gl.bind_buffer(GL_ELEMENT_ARRAY_BUFFER, Some(buffer.raw)) }
        }
    }
}
