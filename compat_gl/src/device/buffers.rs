//! Buffer objects.

use glow::HasContext;

use super::{Device, serial_number};
use crate::types::*;

/// What a buffer holds. WebGL lets none change its role.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Vertices,
    Indices,
}

impl Role {
    fn target(self) -> GLenum {
        [GL_ARRAY_BUFFER, GL_ELEMENT_ARRAY_BUFFER][self as usize]
    }
}

#[derive(Clone, Copy, PartialEq)]
pub struct Buffer {
    pub(super) raw: glow::Buffer,
    role: Role,
    serial: u64,
}

impl Buffer {
    pub(super) fn new(gl: &glow::Context, role: Role) -> Self {
        // SAFETY: the context is current.
        let raw =
            unsafe { gl.create_buffer() }.expect("a current context has buffer names to give");
        Self { raw, role, serial: serial_number() }
    }
}

impl Device {
    pub fn create_buffer(&mut self, role: Role) -> Buffer {
        Buffer::new(&self.gl, role)
    }

    /// Replaces the contents with the parts, end to end.
    pub fn fill_buffer(&mut self, buffer: Buffer, parts: &[&[u8]]) {
        let target = self.edit_buffer(buffer);
        let len: usize = parts.iter().map(|part| part.len()).sum();
        // SAFETY: the context is current.
        unsafe { self.gl.buffer_data_size(target, len as i32, GL_STATIC_DRAW) };
        parts.iter().fold(0, |offset, part| {
            self.update_buffer(buffer, offset, part);
            offset + part.len()
        });
    }

    pub fn update_buffer(&mut self, buffer: Buffer, offset: usize, bytes: &[u8]) {
        let target = self.edit_buffer(buffer);
        // SAFETY: the context is current, and glow passes the slice's own length.
        unsafe { self.gl.buffer_sub_data_u8_slice(target, offset as i32, bytes) }
    }

    /// Binds a buffer, and gives its target.
    pub(super) fn edit_buffer(&mut self, buffer: Buffer) -> GLenum {
        self.bind_buffer(buffer.role, buffer);
        buffer.role.target()
    }

    #[inline]
    pub(super) fn bind_buffer(&mut self, role: Role, buffer: Buffer) {
        if self.known.buffers[role as usize].replace(buffer) != Some(buffer) {
            // SAFETY: the context is current.
            unsafe { self.gl.bind_buffer(role.target(), Some(buffer.raw)) }
        }
    }
}
