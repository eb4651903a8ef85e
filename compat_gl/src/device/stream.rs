//! The buffers through which all passing vertices and indices go.
//!
//! ```text
//! current ── full ──► spent ── fence, at a flush or swap ──► passed ──► current again
//! ```
//!
//! Nothing ever waits for the driver: if no buffer is free yet, a new one is made. Using them again
//! matters, since fresh memory costs a page fault every few dozen vertices. Where the driver has
//! `ARB_buffer_storage` they stay mapped, so that a small draw costs a copy and no call. Vertices
//! and indices have a stream each.

use std::collections::VecDeque;
use std::iter::Once;
use std::ops::Range;
use std::ptr::null_mut;

use glow::{HasContext, SIGNALED};

use super::{Buffer, Device, Object, Role};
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
    pub fn new(gl: &glow::Context, role: Role) -> Self {
        let (buffer, mapping) = (Buffer::new(gl, role), null_mut());
        let spent = VecDeque::with_capacity(MAX_SPENT_BYTES / SEGMENT_BYTES + 2);
        Self { current: Segment { buffer, capacity: 0, mapping, fence: None }, used: 0, spent }
    }

    pub fn abandon(&mut self) -> impl Iterator<Item = Object> {
        let Self { current, spent, .. } = self;
        (current.capacity, current.mapping) = (0, null_mut());
        spent.drain(..).flat_map(Segment::into_objects).chain([Object::Buffer(current.buffer)])
    }
}

#[inline]
fn whole<'a>(parts: &'a [&[u8]]) -> impl Fn(usize) -> Once<Range<usize>> + 'a {
    |part| std::iter::once(0..parts[part].len())
}

impl Device {
    /// Gives the buffer that has the copy, and the first vertex's number in it.
    #[inline]
    pub fn stream_vertices(&mut self, stride: usize, floats: &[f32]) -> Outcome<(Buffer, usize)> {
        let (parts, mut offset) = ([bytemuck::cast_slice(floats)], [0]);
        let buffer =
            self.stream(Role::Vertices, 4 * stride, (&parts, whole(&parts)), &mut offset)?;
        Ok((buffer, offset[0] / (4 * stride)))
    }

    /// Gives the buffer that has the copy, and its offset.
    #[inline]
    pub fn stream_indices(&mut self, bytes: &[u8]) -> Outcome<(Buffer, usize)> {
        let (parts, mut offset) = ([bytes], [0]);
        let buffer = self.stream(Role::Indices, 4, (&parts, whole(&parts)), &mut offset)?;
        Ok((buffer, offset[0]))
    }

    /// Copies all of a role that one draw needs, and gives the buffer that has it.
    /// The first part starts at a multiple of `alignment`. `offsets` gets each part's.
    /// `used` gives the stretches of a part that the draw reads.
    #[inline]
    pub fn stream<Used: Iterator<Item = Range<usize>>>(
        &mut self,
        role: Role,
        alignment: usize,
        (parts, used): (&[&[u8]], impl Fn(usize) -> Used),
        offsets: &mut [usize],
    ) -> Outcome<Buffer> {
        let padded_len = |part: &&[u8]| part.len().next_multiple_of(8);
        let (len, stream) = (parts.iter().map(padded_len).sum(), &self.streams[role as usize]);
        if len == 0 {
            return Ok(stream.current.buffer);
        }
        let signed_len = i32::try_from(len).or(Err(OUT_OF_MEMORY))?;
        let mut start = stream.used.next_multiple_of(alignment);
        if start + len > stream.current.capacity {
            self.change_segment(role, len);
            start = 0;
        }
        self.streams[role as usize].used = start + len;
        let Segment { buffer, mapping, .. } = self.streams[role as usize].current;
        let mut next = start;
        let placed = parts.iter().zip(offsets).map(|(part, offset)| {
            (*offset, next) = (next, next + padded_len(part));
            (*offset, *part)
        });
        if !self.capabilities.buffer_mapping {
            placed.for_each(|(offset, part)| self.update_buffer(buffer, offset, part));
            return Ok(buffer);
        }
        // SAFETY: the context is current. `room` has `len` bytes, and the parts fill them.
        unsafe {
            let target = mapping.is_null().then(|| self.edit_buffer(buffer));
            let room = match target {
                Some(target) => self.gl.map_buffer_range(target, start as i32, signed_len, PASSING),
                None => mapping.add(start),
            };
            if room.is_null() {
                // The buffer got no memory, so it must never be chosen again.
                self.streams[role as usize].current.capacity = 0;
                return Err(OUT_OF_MEMORY);
            }
            for (number, (offset, part)) in placed.enumerate() {
                for range in used(number) {
                    let (skipped, some) = (range.start, &part[range]);
                    room.add(offset - start + skipped)
                        .copy_from_nonoverlapping(some.as_ptr(), some.len());
                }
            }
            target.inspect(|target| self.gl.unmap_buffer(*target));
        }
        Ok(buffer)
    }

    /// A fence makes the driver flush, so this belongs where it is about to anyway.
    pub fn fence_streams(&mut self) {
        for Stream { spent, .. } in &mut self.streams {
            for segment in spent.iter_mut().rev().take_while(|spent| spent.fence.is_none()) {
                // SAFETY: the context is current.
                let fence = unsafe { self.gl.fence_sync(glow::SYNC_GPU_COMMANDS_COMPLETE, 0) };
                segment.fence = fence.ok().map(Fence);
            }
        }
    }

    #[cold]
    fn change_segment(&mut self, role: Role, len: usize) {
        if self.workarounds.paced_flushes {
            // It flushes often anyway, and every draw from the spent buffers has been made.
            self.fence_streams();
        }
        let next = self.take_passed_segment(role, len);
        let next = next.unwrap_or_else(|| self.new_segment(role, len));
        let Stream { current, spent, .. } = &mut self.streams[role as usize];
        spent.push_back(std::mem::replace(current, next));
        let mut total: usize = spent.iter().map(|spent| spent.capacity).sum();
        while total > MAX_SPENT_BYTES {
            let Some(oldest) = self.streams[role as usize].spent.pop_front() else { break };
            total -= oldest.capacity;
            oldest.into_objects().for_each(|object| self.delete(object));
        }
    }

    fn take_passed_segment(&mut self, role: Role, len: usize) -> Option<Segment> {
        let spent = &mut self.streams[role as usize].spent;
        let place = spent.iter().position(|spent| spent.capacity >= len)?;
        // SAFETY: the context is current, and the fence has not been deleted.
        let has_passed =
            |fence: &mut Fence| unsafe { self.gl.get_sync_status(fence.0) == SIGNALED };
        let fence = spent[place].fence.take_if(has_passed)?;
        let segment = spent.remove(place);
        self.delete(Object::Fence(fence));
        segment
    }

    fn new_segment(&mut self, role: Role, len: usize) -> Segment {
        let (buffer, mut mapping) = (self.create_buffer(role), null_mut());
        let capacity = len.next_multiple_of(SEGMENT_BYTES).min(i32::MAX as usize);
        let target = self.edit_buffer(buffer);
        // SAFETY: the context is current, and no data is passed.
        unsafe {
            if self.capabilities.buffer_storage {
                self.gl.buffer_storage(target, capacity as i32, None, LASTING);
                mapping = self.gl.map_buffer_range(target, 0, capacity as i32, LASTING);
            } else {
                self.gl.buffer_data_size(target, capacity as i32, GL_STREAM_DRAW);
            }
        }
        Segment { buffer, capacity, mapping, fence: None }
    }
}
