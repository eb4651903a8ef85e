//! Sends a large array draw to the device in the arrays' own types.

use glam::Vec4;

use super::diagonals::{of_object, sample_step, unclipped};
use super::geometry::{Batch, Class, Primitive, Topology};
use super::{BufferObject, Painter, Transform};
use crate::client::{Draw, is_normalized};
use crate::device::Input;
use crate::error::Outcome;
use crate::slot;
use crate::state::{Names, State};
use crate::types::*;

/// Up to this many elements are cheaper to merge into the batch than to draw by themselves.
pub const FEW: usize = 24;

pub fn hides_edges(draw: &Draw, current: &Batch) -> bool {
    !Primitive::exists_in_core(draw.mode)
        || draw.arrays().slots[slot::EDGE_FLAG].is_enabled
        || current.current(slot::EDGE_FLAG)[0] == 0.0
}

/// Mesa cuts indexed quads from the last corner.
pub fn topology(painter: &Painter, state: &State, draw: &Draw) -> Topology {
    if draw.mode != GL_QUADS || draw.indices().is_some() {
        return Topology::FromLastCorner;
    }
    let position = |i| draw.value(slot::POSITION, i).map_or(Vec4::W, Vec4::from);
    let sample = (0..draw.count()).step_by(sample_step(draw.count() as u32)).map(position);
    of_object(unclipped(painter, state), &Transform::new(state).to_clip, sample)
}

/// Tells whether it drew: it leaves out draws whose copies would be wasteful or too large.
pub fn draw(
    painter: &mut Painter,
    state: &State,
    current: &Batch,
    draw: &Draw,
    buffers: &Names<BufferObject>,
    topology: Topology,
    converted: &mut Vec<u32>,
) -> Outcome<bool> {
    let (arrays, mode, count) = (draw.arrays(), draw.mode, draw.count());
    let enabled = arrays.enabled_slots();
    let size = |slot: usize| usize::from(enabled >> slot & 1) * arrays.slots[slot].size as usize;
    let read = painter.prepare_objects(state, Class::of(mode)?, current, size)?;
    let Some(mut spans) = draw.spans(read & enabled) else { return Ok(false) };
    let is_short_and_wide = |slot: usize| {
        matches!(arrays.slots[slot].type_, GL_INT | GL_UNSIGNED_INT | GL_DOUBLE)
            && spans.places[slot].is_some_and(|(part, _)| spans.parts[part].len() < 4096)
    };
    let is_at_risk = painter.device.workarounds.short_wide_arrays && spans.count > 1;
    if is_at_risk && slot::members(read & enabled).any(is_short_and_wide) {
        return Ok(false);
    }

    let is_direct = Primitive::exists_in_core(mode);
    converted.clear();
    if !is_direct {
        Primitive { mode, first: 0, count: count as u32 }.append_indices(topology, converted)?;
        converted.iter_mut().for_each(|index| *index = draw.index(*index as usize) as u32);
    }
    let (indices, mut offsets) = (draw.indices(), [0; slot::COUNT + 1]);
    spans.parts[spans.count] = match indices {
        Some((indices, None)) if is_direct => indices.bytes,
        _ => bytemuck::cast_slice(converted),
    };
    let stream = painter.device.stream(8, &spans.parts[..=spans.count], &mut offsets)?;

    let mut upload = |name| buffers.peek(name).map(|buffer| buffer.upload(painter));
    let mut inputs = [None; slot::COUNT];
    for slot in slot::members(read & enabled) {
        let (array, is_normalized) = (&arrays.slots[slot], is_normalized(slot));
        let (size, type_, stride) = (array.size, array.type_, array.step());
        let in_buffer = array.pointer.offset().wrapping_add(spans.first * stride);
        let place = match spans.places[slot] {
            Some((part, offset)) => Some((stream, offsets[part] + offset)),
            None => upload(array.buffer).map(|buffer| (buffer, in_buffer)),
        };
        let Some((buffer, offset)) = place else { return Ok(true) };
        if offset > i32::MAX as usize {
            return Ok(false);
        }
        inputs[slot] = Some(Input { buffer, offset, stride, size, type_, is_normalized });
    }
    let in_buffer = indices.and_then(|(_, offset)| offset).filter(|_| is_direct);
    let in_buffer = in_buffer.and_then(|offset| Some((upload(arrays.element_buffer)?, offset)));
    let (buffer, offset) = in_buffer.unwrap_or((stream, offsets[spans.count]));
    painter.feed_arrays(read, &inputs, current);

    let (device, base) = (&mut painter.device, (spans.first as i32).wrapping_neg());
    match indices {
        _ if !is_direct => {
            let place = (buffer, offset, GL_UNSIGNED_INT);
            device.draw_elements(GL_TRIANGLES, converted.len(), place, base);
        }
        Some((given, _)) => device.draw_elements(mode, count, (buffer, offset, given.type_), base),
        None => device.draw_arrays(mode, 0, count as u32),
    }
    Ok(true)
}
