//! Static buffers, and the ring through which all passing vertices and indices go.

use glow::HasContext;

use super::{Backend, serial_number};
use crate::types::*;

const RING_BYTES: usize = 1 << 21;

#[derive(Clone, Copy, PartialEq)]
pub struct Buffer {
    raw: glow::Buffer,
    serial: u64,
}

impl Buffer {
    fn new(gl: &glow::Context) -> Self {
        // SAFETY: the context is current.
        let raw =
            unsafe { gl.create_buffer() }.expect("a current context has buffer names to give");
        Self { raw, serial: serial_number() }
    }
}

/// Written front to back without waiting for the driver, and given new storage when it is full.
pub struct Stream {
    pub buffer: Buffer,
    capacity: usize,
    used: usize,
}

impl Stream {
    pub fn new(gl: &glow::Context) -> Self {
        Self { buffer: Buffer::new(gl), capacity: 0, used: 0 }
    }
}

impl Backend {
    pub fn create_buffer(&mut self) -> Buffer {
        Buffer::new(&self.gl)
    }

    pub fn delete_buffer(&mut self, buffer: Buffer) {
        // SAFETY: the context is current.
        unsafe { self.gl.delete_buffer(buffer.raw) }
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

    pub fn stream_buffer(&self) -> Buffer {
        self.stream.buffer
    }

    /// Copies all that one draw needs into the ring. The first part starts at a multiple of
    /// `alignment`. `placed` is told each part's number and offset.
    pub fn stream(
        &mut self,
        alignment: usize,
        parts: &[&[u8]],
        mut placed: impl FnMut(usize, usize),
    ) {
        self.bind_array_buffer(self.stream.buffer);
        let padded_len = |part: &&[u8]| part.len().next_multiple_of(8);
        let len: usize = parts.iter().map(padded_len).sum();
        let mut start = self.stream.used.next_multiple_of(alignment);
        // SAFETY: the context is current. The mapping is `len` bytes long, and the parts fill it.
        unsafe {
            if start + len > self.stream.capacity {
                (start, self.stream.capacity) = (0, len.max(RING_BYTES));
                self.gl.buffer_data_size(
                    GL_ARRAY_BUFFER,
                    self.stream.capacity as i32,
                    GL_STREAM_DRAW,
                );
            }
            self.stream.used = start + len;
            let access =
                glow::MAP_WRITE_BIT | glow::MAP_INVALIDATE_RANGE_BIT | glow::MAP_UNSYNCHRONIZED_BIT;
            let Ok(signed_len @ 1..) = i32::try_from(len) else { return };
            let mapping =
                self.gl.map_buffer_range(GL_ARRAY_BUFFER, start as i32, signed_len, access);
            if mapping.is_null() {
                return;
            }
            parts.iter().enumerate().fold(0, |offset, (number, part)| {
                mapping.add(offset).copy_from_nonoverlapping(part.as_ptr(), part.len());
                placed(number, start + offset);
                offset + padded_len(part)
            });
            self.gl.unmap_buffer(GL_ARRAY_BUFFER);
        }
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
