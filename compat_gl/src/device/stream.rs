//! The buffers through which all passing vertices and indices go.
//!
//! ```text
//! current ── full ──► spent ── fence, at a flush or swap ──► passed ──► current again
//! ```
//!
//! Nothing ever waits for the driver: if no buffer is free yet, a new one is made. Using them again
//! matters, since fresh memory costs a page fault every few dozen vertices. Where the driver has
//! `ARB_buffer_storage` they stay mapped, so that a small draw costs a copy and no call.

use std::collections::VecDeque;
use std::ptr::null_mut;

use glow::{HasContext, SIGNALED};

use super::{Buffer, Device, Object};
use crate::error::{OUT_OF_MEMORY, Outcome};
use crate::types::*;

const SEGMENT_BYTES: usize = 1 << 20;
/// Spent buffers beyond this are left to the driver to free.
const MAX_SPENT_BYTES: usize = 1 << 26;
const LASTING: GLbitfield = glow::MAP_WRITE_BIT | glow::MAP_PERSISTENT_BIT | glow::MAP_COHERENT_BIT;
const PASSING: GLbitfield =
    glow::MAP_WRITE_BIT | glow::MAP_INVALIDATE_RANGE_BIT | glow::MAP_UNSYNCHRONIZED_BIT;

pub struct Fence(pub(super) glow::Fence);

// SAFETY: it is only a name, which any context of the share group may use.
unsafe impl Send for Fence {}

struct Segment {
    buffer: Buffer,
    capacity: usize,
    /// All of the buffer, or null.
    mapping: *mut u8,
    fence: Option<Fence>,
}

pub struct Stream {
    current: Segment,
    used: usize,
    /// Oldest first.
    spent: VecDeque<Segment>,
}

impl Segment {
    fn into_objects(self) -> impl Iterator<Item = Object> {
        self.fence.map(Object::Fence).into_iter().chain([Object::Buffer(self.buffer)])
    }
}

impl Stream {
    pub fn new(gl: &glow::Context) -> Self {
        let (buffer, mapping) = (Buffer::new(gl), null_mut());
        let spent = VecDeque::with_capacity(MAX_SPENT_BYTES / SEGMENT_BYTES + 2);
        Self { current: Segment { buffer, capacity: 0, mapping, fence: None }, used: 0, spent }
    }
}

impl Device {
    /// Copies all that one draw needs, and gives the buffer that has it.
    /// The first part starts at a multiple of `alignment`. `offsets` gets each part's.
    #[inline]
    pub fn stream(
        &mut self,
        alignment: usize,
        parts: &[&[u8]],
        offsets: &mut [usize],
    ) -> Outcome<Buffer> {
        let padded_len = |part: &&[u8]| part.len().next_multiple_of(8);
        let len: usize = parts.iter().map(padded_len).sum();
        if len == 0 {
            return Ok(self.stream.current.buffer);
        }
        let signed_len = i32::try_from(len).or(Err(OUT_OF_MEMORY))?;
        let mut start = self.stream.used.next_multiple_of(alignment);
        if start + len > self.stream.current.capacity {
            self.change_segment(len);
            start = 0;
        }
        self.stream.used = start + len;
        let Segment { buffer, mapping, .. } = self.stream.current;
        // SAFETY: the context is current. `target` has `len` bytes, and the parts fill them.
        unsafe {
            let target = if mapping.is_null() {
                self.bind_array_buffer(buffer);
                self.gl.map_buffer_range(GL_ARRAY_BUFFER, start as i32, signed_len, PASSING)
            } else {
                mapping.add(start)
            };
            if target.is_null() {
                // The buffer got no memory, so it must never be chosen again.
                self.stream.current.capacity = 0;
                return Err(OUT_OF_MEMORY);
            }
            parts.iter().zip(offsets).fold(0, |done, (part, offset)| {
                target.add(done).copy_from_nonoverlapping(part.as_ptr(), part.len());
                *offset = start + done;
                done + padded_len(part)
            });
            if mapping.is_null() {
                self.gl.unmap_buffer(GL_ARRAY_BUFFER);
            }
        }
        Ok(buffer)
    }

    /// A fence makes the driver flush, so this belongs where it is about to anyway.
    pub fn fence_stream(&mut self) {
        for segment in self.stream.spent.iter_mut().rev().take_while(|spent| spent.fence.is_none())
        {
            // SAFETY: the context is current.
            let fence = unsafe { self.gl.fence_sync(glow::SYNC_GPU_COMMANDS_COMPLETE, 0) };
            segment.fence = fence.ok().map(Fence);
        }
    }

    #[cold]
    fn change_segment(&mut self, len: usize) {
        let next = self.take_passed_segment(len).unwrap_or_else(|| self.new_segment(len));
        self.stream.spent.push_back(std::mem::replace(&mut self.stream.current, next));
        while self.stream.spent.iter().map(|spent| spent.capacity).sum::<usize>() > MAX_SPENT_BYTES
        {
            let oldest = self.stream.spent.pop_front().into_iter();
            oldest.flat_map(Segment::into_objects).for_each(|object| self.delete(object));
        }
    }

    fn take_passed_segment(&mut self, len: usize) -> Option<Segment> {
        let place = self.stream.spent.iter().position(|spent| spent.capacity >= len)?;
        // SAFETY: the context is current, and the fence has not been deleted.
        let has_passed =
            |fence: &mut Fence| unsafe { self.gl.get_sync_status(fence.0) == SIGNALED };
        let fence = self.stream.spent[place].fence.take_if(has_passed)?;
        self.delete(Object::Fence(fence));
        self.stream.spent.remove(place)
    }

    /// Gives up the stream's objects when the context ends.
    pub fn abandon(&mut self) -> impl Iterator<Item = Object> {
        let Stream { current, spent, .. } = &mut self.stream;
        (current.capacity, current.mapping) = (0, null_mut());
        spent.drain(..).flat_map(Segment::into_objects).chain([Object::Buffer(current.buffer)])
    }

    fn new_segment(&mut self, len: usize) -> Segment {
        let (buffer, mut mapping) = (self.create_buffer(), null_mut());
        let capacity = len.next_multiple_of(SEGMENT_BYTES).min(i32::MAX as usize);
        self.bind_array_buffer(buffer);
        // SAFETY: the context is current, and no data is passed.
        unsafe {
            if self.capabilities.buffer_storage {
                self.gl.buffer_storage(GL_ARRAY_BUFFER, capacity as i32, None, LASTING);
                mapping = self.gl.map_buffer_range(GL_ARRAY_BUFFER, 0, capacity as i32, LASTING);
            } else {
                self.gl.buffer_data_size(GL_ARRAY_BUFFER, capacity as i32, GL_STREAM_DRAW);
            }
        }
        Segment { buffer, capacity, mapping, fence: None }
    }
}
