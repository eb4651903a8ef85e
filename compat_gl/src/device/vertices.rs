//! Vertex inputs and draw calls.

use glow::HasContext;

use super::{Buffer, Device, Role};
use crate::layout::type_size;
use crate::slot;
use crate::types::*;

#[derive(Clone, Copy, PartialEq)]
pub struct Input {
    pub buffer: Buffer,
    pub offset: usize,
    pub stride: usize,
    pub size: i32,
    pub type_: GLenum,
    pub is_normalized: bool,
}

#[derive(Default)]
pub struct KnownInputs {
    enabled: u16,
    arrays: [Option<Input>; slot::LOCATIONS],
    constants: [Option<[f32; 4]>; slot::LOCATIONS],
    /// The slots whose array the driver has not been told yet.
    untold: u16,
    /// How many elements late the driver's arrays start, in place of a base for the indices.
    shift: usize,
}

impl Device {
    /// Feeds each location in `slots` from its array or, if it has none, with its constant.
    pub fn set_inputs(
        &mut self,
        slots: u16,
        array: impl Fn(usize) -> Option<Input>,
        constant: impl Fn(usize) -> [f32; 4],
    ) {
        let mut enabled = 0;
        for slot in slot::members(slots) {
            match array(slot) {
                Some(input) => {
                    enabled |= 1 << slot;
                    self.set_array(slot, input);
                }
                None => self.set_constant(slot, constant(slot)),
            }
        }
        for slot in slot::members(enabled ^ self.known.inputs.enabled) {
            // SAFETY: the context is current.
            unsafe {
                match enabled >> slot & 1 {
                    0 => self.gl.disable_vertex_attrib_array(slot as u32),
                    _ => self.gl.enable_vertex_attrib_array(slot as u32),
                }
            }
        }
        self.known.inputs.enabled = enabled;
    }

    pub(super) fn disable_inputs(&mut self) {
        self.known.inputs.enabled = u16::MAX;
        self.set_inputs(0, |_| None, |_| [0.0; 4]);
    }

    fn set_array(&mut self, slot: usize, input: Input) {
        // A draw from an array leaves the attribute's constant undefined.
        self.known.inputs.constants[slot] = None;
        if self.known.inputs.arrays[slot] != Some(input) {
            self.known.inputs.arrays[slot] = Some(input);
            self.known.inputs.untold |= 1 << slot;
        }
    }

    #[inline]
    fn tell_arrays(&mut self, shift: usize) {
        let known = &mut self.known.inputs;
        if std::mem::replace(&mut known.shift, shift) != shift {
            known.untold = u16::MAX;
        }
        let due = known.untold & known.enabled;
        known.untold &= !due;
        for slot in slot::members(due) {
            let Some(input) = self.known.inputs.arrays[slot] else { continue };
            let Input { buffer, offset, stride, size, type_, is_normalized } = input;
            self.bind_buffer(Role::Vertices, buffer);
            let (slot, offset) = (slot as u32, (offset + shift * stride) as i32);
            let (gl, stride) = (&self.gl, stride as i32);
            // SAFETY: the context is current, and with a buffer bound the offset is no pointer.
            unsafe {
                gl.vertex_attrib_pointer_f32(slot, size, type_, is_normalized, stride, offset)
            }
        }
    }

    #[inline]
    pub fn set_constant(&mut self, slot: usize, value: [f32; 4]) {
        if self.known.inputs.constants[slot].replace(value) != Some(value) {
            // As in Mesa, a NaN that all vertices share counts as 0.
            let value = value.map(|part| if part.is_nan() { 0.0 } else { part });
            // SAFETY: the context is current, and the value has four floats.
            unsafe { self.gl.vertex_attrib_4_f32_slice(slot as u32, &value) }
        }
    }

    pub fn draw_arrays(&mut self, mode: GLenum, first: usize, count: u32) {
        let shift = Some(self.known.inputs.shift).filter(|shift| *shift <= first).unwrap_or(0);
        self.tell_arrays(shift);
        self.draws += 1;
        for part in self.parts(mode, count as usize) {
            self.pace(mode, part.len());
            let first = first - shift + part.start;
            // SAFETY: the context is current, and every input lies in a buffer.
            unsafe { self.gl.draw_arrays(mode, first as i32, part.len() as i32) };
        }
    }

    pub fn multi_draw_arrays(&mut self, mode: GLenum, firsts: &[i32], counts: &[i32]) {
        let Some(draw) = self.extras.as_ref().map(|extras| extras.multi_draw_arrays) else {
            let ranges = firsts.iter().zip(counts);
            return ranges.for_each(|(at, len)| self.draw_arrays(mode, *at as usize, *len as u32));
        };
        self.tell_arrays(0);
        self.pace(mode, counts.iter().map(|count| *count as usize).sum());
        self.draws += 1;
        let len = firsts.len().min(counts.len()) as i32;
        // SAFETY: as above, and both arrays have that many entries.
        unsafe { draw(mode, firsts.as_ptr(), counts.as_ptr(), len) }
    }

    /// `indices` gives their buffer, offset and type. A negative `base` needs `any_arrays`.
    pub fn draw_elements(
        &mut self,
        mode: GLenum,
        count: usize,
        indices: (Buffer, usize, GLenum),
        base: i32,
    ) {
        let ((buffer, offset, type_), has_base) = (indices, self.capabilities.any_arrays);
        self.tell_arrays(if has_base { 0 } else { base as usize });
        self.bind_buffer(Role::Indices, buffer);
        self.draws += 1;
        for part in self.parts(mode, count) {
            // Indices name most vertices more than once.
            self.pace(mode, part.len() / 2);
            let skipped =
                if part.start == 0 { 0 } else { part.start * type_size(type_).unwrap_or(0) };
            let (count, offset) = (part.len() as i32, (offset + skipped) as i32);
            // SAFETY: the context is current, and the indices and every input lie in buffers.
            unsafe {
                match has_base {
                    true => self.gl.draw_elements_base_vertex(mode, count, type_, offset, base),
                    false => self.gl.draw_elements(mode, count, type_, offset),
                }
            }
        }
    }
}
