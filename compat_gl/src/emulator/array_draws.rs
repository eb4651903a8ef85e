//! `glDrawArrays`, `glDrawElements` and their kin (section 2.8).
//!
//! A large draw goes to the driver in the arrays' own types. Any other is read element by element,
//! into the batch or the open list.

use std::ops::Range;

use glam::Vec4;

use super::arrays::{is_normalized, read_element, slots_in_order};
use super::buffers::{BufferObject, MAPPED};
use super::diagonals::{Diagonals, sample_step};
use super::names::Names;
use super::{Emulator, Node};
use crate::api::memory::Address;
use crate::backend::{Input, Inputs};
use crate::client::{Arrays, Indices};
use crate::error::*;
use crate::geometry::{Class, Primitive, Topology};
use crate::slot;
use crate::types::*;

/// Up to this many elements are cheaper to merge into the batch than to draw by themselves.
const FEW: usize = 24;
/// Copying the whole range of the indices is a waste if they use less than one in so many.
const SPARSE: usize = 32;

type Buffers = Names<BufferObject>;

#[derive(Clone, Copy)]
enum Elements {
    From(usize),
    Indexed(GLenum, Address),
}

impl Emulator {
    pub fn draw_arrays(&mut self, mode: GLenum, firsts: &[i32], counts: &[i32]) -> Outcome {
        let check =
            firsts.iter().chain(counts).try_for_each(|value| non_negative(*value).map(drop));
        let draws = firsts
            .iter()
            .zip(counts)
            .map(|(first, count)| (*count as usize, Elements::From(*first as usize)));
        self.draw_all(mode, check, draws)
    }

    pub fn multi_draw_arrays(
        &mut self,
        mode: GLenum,
        draws: GLsizei,
        firsts: &[i32],
        counts: &[i32],
    ) -> Outcome {
        if draws < 0 {
            self.draw_arrays(mode, &[0], &[draws])
        } else {
            self.draw_arrays(mode, firsts, counts)
        }
    }

    pub fn draw_elements(
        &mut self,
        mode: GLenum,
        count: GLsizei,
        type_: GLenum,
        indices: Address,
    ) -> Outcome {
        self.multi_draw_elements(mode, 1, &[count], type_, &[indices])
    }

    /// Programs often get the range wrong, so it is checked and then ignored.
    pub fn draw_range_elements(
        &mut self,
        mode: GLenum,
        [start, end]: [u32; 2],
        count: GLsizei,
        type_: GLenum,
        indices: Address,
    ) -> Outcome {
        match require(start <= end, invalid_value("the range ends before it starts")) {
            Ok(()) => self.draw_elements(mode, count, type_, indices),
            fault => self.draw_all(mode, fault, [].into_iter()),
        }
    }

    pub fn multi_draw_elements(
        &mut self,
        mode: GLenum,
        draws: GLsizei,
        counts: &[i32],
        type_: GLenum,
        indices: &[Address],
    ) -> Outcome {
        let check = require(draws >= 0 && counts.iter().all(|count| *count >= 0), NEGATIVE_SIZE)
            .and(require(
                Indices::width(type_).is_some(),
                invalid_enum("indices must be of an unsigned type"),
            ));
        let draws = counts
            .iter()
            .zip(indices)
            .map(|(count, at)| (*count as usize, Elements::Indexed(type_, *at)));
        self.draw_all(mode, check, draws)
    }

    fn draw_all(
        &mut self,
        mode: GLenum,
        check: Outcome,
        mut draws: impl Iterator<Item = (usize, Elements)>,
    ) -> Outcome {
        let shared = self.shared.clone();
        let mut buffers = shared.buffers.lock();
        let is_mapped =
            |name| name != 0 && buffers.peek(name).is_some_and(|buffer| buffer.is_mapped);
        let uses_mapped = self
            .client
            .arrays
            .slots
            .iter()
            .any(|array| array.is_enabled && is_mapped(array.buffer));
        let check = check.and(Class::of(mode)).and(require(!uses_mapped, MAPPED));
        if self.is_recording() {
            // Even an empty draw is an error if the list is called between glBegin and glEnd.
            self.record(Node::Call(Box::new(move |gl| gl.require_outside().and(check))))?;
        } else {
            self.require_outside().and(check)?;
        }
        if check.is_err() || !self.client.arrays.slots[slot::POSITION].is_enabled {
            return Ok(());
        }
        draws.try_for_each(|(count, elements)| self.draw_one(&mut buffers, mode, count, elements))
    }

    fn draw_one(
        &mut self,
        buffers: &mut Buffers,
        mode: GLenum,
        count: usize,
        elements: Elements,
    ) -> Outcome {
        let (class, primitive) = (Class::of(mode)?, Primitive::trimmed(mode, 0, count as u32));
        let (count, slots) = (primitive.count as usize, self.client.arrays.enabled_slots());
        let hides_edges = || {
            !Primitive::exists_in_core(mode)
                || slots >> slot::EDGE_FLAG & 1 != 0
                || self.batch.current(slot::EDGE_FLAG)[0] == 0.0
        };
        let is_plain = !self.is_recording() && self.driver_can_draw(class, hides_edges);
        let is_separate = count > FEW && is_plain;
        if count == 0
            || (is_separate && self.draw_separately(buffers, class, primitive, elements)?)
        {
            return Ok(());
        }

        let arrays = self.client.arrays;
        let indices = indices(&arrays, buffers, count, elements)?;
        // Cut here, so that their diagonal does not depend on the rest of the batch.
        let is_cut = is_plain && mode == GL_QUADS;
        let corners = match is_cut.then(|| self.array_topology(buffers, primitive, elements)) {
            Some(Topology::FromFirstCorner) => [0, 1, 2, 0, 2, 3],
            _ => [0, 1, 3, 1, 2, 3],
        };
        let (mode, count) = if is_cut { (GL_TRIANGLES, count / 4 * 6) } else { (mode, count) };
        let calls = (0..count).flat_map(|i| {
            let i = if is_cut { i / 6 * 4 + corners[i % 6] } else { i };
            let (index, arrays, buffers) = (elements.index(indices, i), &arrays, &*buffers);
            slots_in_order(slots).filter_map(move |slot| read_element(arrays, buffers, slot, index))
        });
        let mut calls = [Node::Begin(mode)].into_iter().chain(calls).chain([Node::End]);
        if self.is_recording() {
            return self.record(Node::Draw(calls.collect()));
        }
        let current = self.batch.all_current();
        calls.try_for_each(|call| self.perform(call))?;
        self.restore_current(&current, slots);
        Ok(())
    }

    /// Mesa cuts indexed quads from the last corner.
    fn array_topology(
        &self,
        buffers: &Buffers,
        primitive: Primitive,
        elements: Elements,
    ) -> Topology {
        let (GL_QUADS, Elements::From(first)) = (primitive.mode, elements) else {
            return Topology::FromLastCorner;
        };
        let position =
            |index| match read_element(&self.client.arrays, buffers, slot::POSITION, index) {
                Some(Node::Attribute { value, .. }) => Vec4::from(value),
                _ => Vec4::W,
            };
        let sample =
            (first..first + primitive.count as usize).step_by(sample_step(primitive.count));
        Diagonals::new(&self.state, &self.backend.limits)
            .of_object(&self.current_transform().to_clip, sample.map(position))
    }

    /// Tells whether it drew: it leaves out draws whose copies would be wasteful or too large.
    fn draw_separately(
        &mut self,
        buffers: &mut Buffers,
        class: Class,
        primitive: Primitive,
        elements: Elements,
    ) -> Outcome<bool> {
        self.start_separate_draw();
        let arrays = self.client.arrays;
        let size = |slot: usize| {
            if arrays.enabled_slots() >> slot & 1 != 0 {
                arrays.slots[slot].size as usize
            } else {
                0
            }
        };
        let read = self.prepare(self.object_shape(class, size));
        let (used, count) = (read & arrays.enabled_slots(), primitive.count as usize);

        let mut upload = |name| buffers.get(name).map(|buffer| buffer.upload(&mut self.backend));
        let mut inputs: Inputs = [None; slot::COUNT];
        let in_buffers = arrays.slots.each_ref().map(|array| {
            if array.is_enabled && array.buffer != 0 { upload(array.buffer) } else { None }
        });
        let element_buffer = if matches!(elements, Elements::Indexed(..)) {
            upload(arrays.element_buffer)
        } else {
            None
        };
        let in_memory = slot::members(used).filter(|slot| arrays.slots[*slot].buffer == 0);

        let indices = indices(&arrays, buffers, count, elements)?;
        let range = match (elements, indices) {
            (Elements::From(first), _) => first..first + count,
            _ if in_memory.clone().next().is_none() => 0..0,
            (_, indices) => indices
                .and_then(|indices| indices.bounds())
                .map_or(0..0, |[low, high]| low as usize..high as usize + 1),
        };
        let Some(spans) =
            Spans::new(&arrays, in_memory, &range).filter(|_| range.len() <= SPARSE * count)
        else {
            return Ok(false);
        };

        let is_direct = Primitive::exists_in_core(primitive.mode);
        let topology = self.array_topology(buffers, primitive, elements);
        let converted = &mut self.scratch.indices;
        converted.clear();
        if !is_direct {
            primitive.append_indices(topology, converted);
            converted
                .iter_mut()
                .for_each(|index| *index = elements.index(indices, *index as usize) as u32);
        }
        let (mut parts, mut offsets) = (spans.parts, [0; slot::COUNT + 1]);
        parts[spans.count] = match indices {
            Some(indices) if is_direct && element_buffer.is_none() => indices.bytes,
            _ => bytemuck::cast_slice(converted),
        };
        let stream =
            self.backend.stream(8, &parts[..=spans.count], &mut offsets).ok_or(OUT_OF_MEMORY)?;

        for slot in slot::members(used) {
            let array = &arrays.slots[slot];
            let (buffer, offset) = match (in_buffers[slot], spans.places[slot]) {
                (Some(buffer), _) => {
                    (buffer, array.pointer.offset().wrapping_add(range.start * array.step()))
                }
                (None, Some((part, offset))) => (stream, offsets[part] + offset),
                (None, None) => return Ok(true),
            };
            if offset > i32::MAX as usize {
                return Ok(false);
            }
            let (size, type_, is_normalized) = (array.size, array.type_, is_normalized(slot));
            inputs[slot] =
                Some(Input { buffer, offset, stride: array.step(), size, type_, is_normalized });
        }
        self.backend.set_inputs(read, |slot| inputs[slot], |slot| self.batch.current(slot));

        let (base, streamed) = ((range.start as i32).wrapping_neg(), offsets[spans.count]);
        match elements {
            _ if !is_direct => self.backend.draw_elements(
                GL_TRIANGLES,
                converted.len(),
                (stream, streamed, GL_UNSIGNED_INT),
                base,
            ),
            Elements::From(_) => self.backend.draw_arrays(&[primitive], 0),
            Elements::Indexed(type_, at) => {
                let place = element_buffer
                    .map_or((stream, streamed, type_), |buffer| (buffer, at.offset(), type_));
                self.backend.draw_elements(primitive.mode, count, place, base);
            }
        }
        Ok(true)
    }
}

impl Elements {
    fn index(self, indices: Option<Indices>, i: usize) -> usize {
        match self {
            Self::From(first) => first + i,
            Self::Indexed(..) => indices.map_or(0, |indices| indices.get(i) as usize),
        }
    }
}

fn indices<'a>(
    arrays: &Arrays,
    buffers: &'a Buffers,
    count: usize,
    elements: Elements,
) -> Outcome<Option<Indices<'a>>> {
    let Elements::Indexed(type_, at) = elements else { return Ok(None) };
    let len = count * Indices::width(type_).unwrap_or(0);
    let bytes = match buffers.peek(arrays.element_buffer) {
        Some(buffer) if buffer.is_mapped => return Err(MAPPED),
        Some(buffer) => buffer.bytes.get(at.offset()..).and_then(|bytes| bytes.get(..len)),
        None => at.read(0, len).filter(|_| arrays.element_buffer == 0),
    };
    Ok(Some(Indices {
        bytes: bytes.ok_or(invalid_operation("the indices are null, or end past their buffer"))?,
        type_,
    }))
}

/// The stretches of the caller's memory that a draw reads. Interleaved arrays share one.
struct Spans<'a> {
    parts: [&'a [u8]; slot::COUNT + 1],
    count: usize,
    /// Each array's part, and its offset in that.
    places: [Option<(usize, usize)>; slot::COUNT],
}

impl Spans<'_> {
    fn new(
        arrays: &Arrays,
        slots: impl Iterator<Item = usize>,
        elements: &Range<usize>,
    ) -> Option<Self> {
        let mut spans =
            Self { parts: [&[]; slot::COUNT + 1], count: 0, places: [None; slot::COUNT] };
        let (mut sorted, mut len) = ([0; slot::COUNT], 0);
        slots.for_each(|slot| (sorted[len], len) = (slot, len + 1));
        let first = |slot: usize| {
            arrays.slots[slot].pointer.plus(elements.start * arrays.slots[slot].step())
        };
        sorted[..len].sort_unstable_by_key(|slot| first(*slot).offset());

        let (mut start, mut span_len) = (Address::NULL, 0);
        for &slot in
            sorted[..len].iter().filter(|slot| arrays.slots[**slot].pointer != Address::NULL)
        {
            let array = &arrays.slots[slot];
            if first(slot).offset() >= start.offset() + span_len {
                (start, span_len, spans.count) = (first(slot), 0, spans.count + 1);
            }
            let offset = first(slot).offset() - start.offset();
            span_len =
                span_len.max(offset + (elements.len() - 1) * array.step() + array.element_size());
            spans.parts[spans.count - 1] = start.read(0, span_len)?;
            spans.places[slot] = Some((spans.count - 1, offset));
        }
        (spans.parts.iter().map(|part| part.len()).sum::<usize>() < 1 << 30).then_some(spans)
    }
}
