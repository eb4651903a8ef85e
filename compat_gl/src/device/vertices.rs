//! Vertex inputs and draw calls.

use glow::HasContext;

use super::{Buffer, Device};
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
    arrays: [Option<Input>; slot::COUNT],
    constants: [Option<[f32; 4]>; slot::COUNT],
}

impl Device {
    /// Feeds each of `slots` from its array or, if it has none, with its constant.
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
        self.known.inputs.enabled = (1 << slot::COUNT) - 1;
        self.set_inputs(0, |_| None, |_| [0.0; 4]);
    }

    fn set_array(&mut self, slot: usize, input: Input) {
        // A draw from an array leaves the attribute's constant undefined.
        self.known.inputs.constants[slot] = None;
        if self.known.inputs.arrays[slot].replace(input) != Some(input) {
            let Input { buffer, offset, stride, size, type_, is_normalized } = input;
            self.bind_array_buffer(buffer);
            let (gl, slot, stride, offset) = (&self.gl, slot as u32, stride as i32, offset as i32);
            // SAFETY: the context is current, and with a buffer bound the offset is no pointer.
            unsafe {
                gl.vertex_attrib_pointer_f32(slot, size, type_, is_normalized, stride, offset)
            }
        }
    }

    #[inline]
    pub fn set_constant(&mut self, slot: usize, value: [f32; 4]) {
        if self.known.inputs.constants[slot].replace(value) != Some(value) {
            // SAFETY: the context is current, and the value has four floats.
            unsafe { self.gl.vertex_attrib_4_f32_slice(slot as u32, &value) }
        }
    }

    /// A software rasteriser piles up all triangles until a flush, in memory that it takes from the
    /// system each time and that outgrows the cache. Flushing now and then keeps that pile small.
    #[inline]
    fn pace(&mut self, vertices: usize) {
        // Found by measuring: a quarter as many costs more in flushes than it saves.
        const BETWEEN_FLUSHES: usize = 16_000;
        if self.unflushed_vertices > BETWEEN_FLUSHES && self.workarounds.paced_flushes {
            self.flush(false);
        }
        self.unflushed_vertices = self.unflushed_vertices.saturating_add(vertices);
    }

    pub fn draw_arrays(&mut self, mode: GLenum, first: usize, count: u32) {
        self.pace(count as usize);
        self.draws += 1;
        // SAFETY: the context is current, and every input lies in a buffer.
        unsafe { self.gl.draw_arrays(mode, first as i32, count as i32) }
    }

    pub fn multi_draw_arrays(&mut self, mode: GLenum, firsts: &[i32], counts: &[i32]) {
        self.pace(counts.iter().map(|count| *count as usize).sum());
        self.draws += 1;
        let len = firsts.len().min(counts.len()) as i32;
        // SAFETY: as above, and both arrays have that many entries.
        unsafe { (self.extras.multi_draw_arrays)(mode, firsts.as_ptr(), counts.as_ptr(), len) }
    }

    /// `indices` gives their buffer, offset and type.
    pub fn draw_elements(
        &mut self,
        mode: GLenum,
        count: usize,
        indices: (Buffer, usize, GLenum),
        base: i32,
    ) {
        let (buffer, offset, type_) = indices;
        self.bind_element_buffer(buffer);
        // Indices name most vertices more than once.
        self.pace(count / 2);
        self.draws += 1;
        // SAFETY: the context is current, and the indices and every input lie in buffers.
        unsafe { self.gl.draw_elements_base_vertex(mode, count as i32, type_, offset as i32, base) }
    }
}
