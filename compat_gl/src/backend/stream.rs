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

use glow::HasContext;

use super::{Backend, Buffer};
use crate::types::*;

const SEGMENT_BYTES: usize = 1 << 20;
/// Spent buffers beyond this are left to the driver to free.
const MAX_SPENT_BYTES: usize = 1 << 26;
const LASTING: GLbitfield = glow::MAP_WRITE_BIT | glow::MAP_PERSISTENT_BIT | glow::MAP_COHERENT_BIT;
const PASSING: GLbitfield =
    glow::MAP_WRITE_BIT | glow::MAP_INVALIDATE_RANGE_BIT | glow::MAP_UNSYNCHRONIZED_BIT;

struct Segment {
    buffer: Buffer,
    capacity: usize,
    /// All of the buffer, or null.
    mapping: *mut u8,
    fence: Option<glow::Fence>,
}

pub struct Stream {
    current: Segment,
    used: usize,
    /// Oldest first.
    spent: VecDeque<Segment>,
    can_stay_mapped: bool,
}

impl Stream {
    pub fn new(gl: &glow::Context) -> Self {
        Self {
            current: Segment {
                buffer: Buffer::new(gl),
                capacity: 0,
                mapping: null_mut(),
                fence: None,
            },
            used: 0,
            spent: VecDeque::with_capacity(MAX_SPENT_BYTES / SEGMENT_BYTES + 2),
            can_stay_mapped: gl.supported_extensions().contains("GL_ARB_buffer_storage"),
        }
    }

    pub fn buffers(&self) -> impl Iterator<Item = Buffer> {
        self.spent.iter().chain([&self.current]).map(|segment| segment.buffer)
    }
}

impl Backend {
    /// Copies all that one draw needs, and gives the buffer that has it, unless memory ran out.
    /// The first part starts at a multiple of `alignment`. `offsets` gets each part's.
    #[inline]
    pub fn stream(
        &mut self,
        alignment: usize,
        parts: &[&[u8]],
        offsets: &mut [usize],
    ) -> Option<Buffer> {
        let padded_len = |part: &&[u8]| part.len().next_multiple_of(8);
        let len: usize = parts.iter().map(padded_len).sum();
        if len == 0 {
            return Some(self.stream.current.buffer);
        }
        let signed_len = i32::try_from(len).ok()?;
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
                return None;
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
        Some(buffer)
    }

    /// A fence makes the driver flush, so this belongs where it is about to anyway.
    pub fn fence_stream(&mut self) {
        for segment in self.stream.spent.iter_mut().rev().take_while(|spent| spent.fence.is_none())
        {
            // SAFETY: the context is current.
            segment.fence = unsafe { self.gl.fence_sync(glow::SYNC_GPU_COMMANDS_COMPLETE, 0) }.ok();
        }
    }

    #[cold]
    fn change_segment(&mut self, len: usize) {
        let next = self.take_passed_segment(len).unwrap_or_else(|| self.new_segment(len));
        self.stream.spent.push_back(std::mem::replace(&mut self.stream.current, next));
        while self.stream.spent.iter().map(|spent| spent.capacity).sum::<usize>() > MAX_SPENT_BYTES
        {
            let oldest = self.take_spent_segment(0);
            self.delete_buffer(oldest.buffer);
        }
    }

    fn take_passed_segment(&mut self, len: usize) -> Option<Segment> {
        let place = self.stream.spent.iter().position(|spent| spent.capacity >= len)?;
        // SAFETY: the context is current, and the fence has not been deleted.
        let status = unsafe { self.gl.get_sync_status(self.stream.spent[place].fence?) };
        (status == glow::SIGNALED).then(|| self.take_spent_segment(place))
    }

    fn take_spent_segment(&mut self, place: usize) -> Segment {
        let mut segment = self.stream.spent.remove(place).expect("the place is in the queue");
        if let Some(fence) = segment.fence.take() {
            // SAFETY: the context is current.
            unsafe { self.gl.delete_sync(fence) };
        }
        segment
    }

    fn new_segment(&mut self, len: usize) -> Segment {
        let (buffer, mut mapping) = (self.create_buffer(), null_mut());
        let capacity = len.next_multiple_of(SEGMENT_BYTES).min(i32::MAX as usize);
        self.bind_array_buffer(buffer);
        // SAFETY: the context is current, and no data is passed.
        unsafe {
            if self.stream.can_stay_mapped {
                self.gl.buffer_storage(GL_ARRAY_BUFFER, capacity as i32, None, LASTING);
                mapping = self.gl.map_buffer_range(GL_ARRAY_BUFFER, 0, capacity as i32, LASTING);
            } else {
                self.gl.buffer_data_size(GL_ARRAY_BUFFER, capacity as i32, GL_STREAM_DRAW);
            }
        }
        Segment { buffer, capacity, mapping, fence: None }
    }
}
