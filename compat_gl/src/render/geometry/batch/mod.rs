//! Collects `glBegin`/`glEnd` vertices, and holds the current values.
//!
//! ```text
//! template   | position | colour | texture |      the next vertex, in the batch's format
//! data       | vertex 0 | vertex 1 | ... | free |
//! constants  the current value of each attribute that is not in the format
//! ```
//!
//! `glColor` writes into the template, and `glVertex` copies the template to the data. An attribute
//! joins the format when it first varies, and the queued vertices are then widened in place. Only
//! a run of separate points, lines, triangles or quads is ever cut: for others the data grows.
//!
//! A small batch hands its format on to the next, and then takes in every attribute that changes.
//! Setting the driver's inputs anew would cost more than a few fat vertices.

mod bulk;
mod fast;

use super::{Format, Geometry, Primitive, Topology};
use crate::error::{Outcome, out_of_memory_if, push, reserve};
use crate::numbers::padded;
use crate::slot::{self, POSITION};
use crate::types::*;

/// The fast path copies this many floats or half as many, whatever the stride, which is a few vector moves.
const COPY: usize = 16;
/// Any `u8` offset with four floats fits, so the fast path needs no bounds check.
const TEMPLATE: usize = 256 + 4;
/// A batch of more floats than this is drawn at the next `glEnd`, while it is still in the cache.
const FULL: usize = 1 << 16;
/// A batch of at most this many floats hands its format on, which is cheaper than finding it again.
const SMALL: usize = 1 << 9;
/// As many floats as the device takes in one draw.
const LIMIT: usize = 1 << 29;

pub struct Batch {
    format: Format,
    template: [f32; TEMPLATE],
    constants: [[f32; 4]; slot::COUNT],
    data: Vec<f32>,
    used: usize,
    /// With more floats than this, it is full.
    room: usize,
    /// The largest position that the fast path may take, with half a copy and with a whole one. They
    /// are 0 outside a primitive.
    fast_sizes: [u8; 2],
    primitives: Vec<Primitive>,
    /// The vertices of the finished primitives.
    closed: u32,
    open_mode: Option<GLenum>,
    /// Whether the next primitive may become part of the last.
    may_join: bool,
    /// Whether the open primitive's end asks nothing of the renderer, while there is room.
    pub ends_plainly: bool,
    /// The mode of the last primitive, as long as only current values have changed since its end.
    pub repeatable: Option<GLenum>,
    /// The first vertex that has the last materials, if those were set within the open primitive.
    pub materials_start: Option<u32>,
    /// How many calls took the fast path.
    pub fast_calls: u64,
    /// Whether something was dropped for lack of memory.
    pub has_run_out: bool,
}

impl Default for Batch {
    fn default() -> Self {
        let constants = std::array::from_fn(|slot| match slot {
            slot::NORMAL => padded([0.0, 0.0, 1.0]),
            slot::COLOR => [1.0; 4],
            slot::EDGE_FLAG => padded([1.0]),
            _ => padded([]),
        });
        Self {
            format: Format::default(),
            template: [0.0; TEMPLATE],
            constants,
            data: vec![],
            used: 0,
            room: FULL,
            fast_sizes: [0; 2],
            primitives: vec![],
            closed: 0,
            open_mode: None,
            may_join: true,
            ends_plainly: false,
            repeatable: None,
            materials_start: None,
            fast_calls: 0,
            has_run_out: false,
        }
    }
}

impl Batch {
    /// One for a display list, whose meshes are larger than a frame's batches.
    pub fn for_lists() -> Self {
        Self { room: 60 * FULL, ..Self::default() }
    }

    /// The compiler of lists must see each value that is not in the format.
    #[inline(always)]
    fn is_for_lists(&self) -> bool {
        self.room != FULL
    }

    /// Sets a current value or, for the position, adds a vertex. `value` is padded beyond `size`.
    pub fn attribute(&mut self, slot: usize, size: usize, value: [f32; 4]) {
        if slot == POSITION {
            return self.vertex(size, value);
        }
        let is_constant = !self.format.has(slot) && !self.is_open();
        if is_constant && (self.format.stride == 0 || self.constants[slot] == value) {
            self.constants[slot] = value;
            return;
        }
        if self.format.size(slot) < size {
            self.widen(slot, size);
        }
        let own = &mut self.template[self.format.range(slot)];
        own.iter_mut().zip(value).for_each(|(old, new)| *old = new);
    }

    /// Sets a current value in as few floats as it needs.
    pub fn restore(&mut self, slot: usize, value: [f32; 4]) {
        self.attribute(slot, significant_size(value), value);
    }

    /// Puts back what `all_current` gave.
    pub fn restore_all(&mut self, values: &[[f32; 4]; slot::COUNT]) {
        let differs = |slot: usize| {
            bytemuck::bytes_of(&self.constants[slot]) != bytemuck::bytes_of(&values[slot])
        };
        let changed = (0..slot::COUNT)
            .fold(self.format.slots, |all, slot| all | u32::from(differs(slot)) << slot);
        for slot in slot::members(changed & !(1 << POSITION | slot::PALETTES)) {
            if self.current(slot) != values[slot] {
                self.restore(slot, values[slot]);
            }
        }
    }

    fn vertex(&mut self, size: usize, position: [f32; 4]) {
        if !self.is_open() {
            // As in Mesa, generic attribute 0 then has a current value like any other.
            self.constants[POSITION] = position;
            return;
        }
        if self.format.size(POSITION) < size {
            self.widen(POSITION, size);
        }
        let (stride, size) = (self.format.stride, self.format.size(POSITION));
        self.reserve(self.used + stride);
        let vertex = &mut self.data[self.used..][..stride];
        vertex.copy_from_slice(&self.template[..stride]);
        vertex[..size].copy_from_slice(&position[..size]);
        self.used += stride;
        if self.is_full() && self.open_mode.is_some_and(Primitive::is_joinable) {
            // So the caller sees each vertex, until it can cut.
            self.fast_sizes = [0; 2];
        }
    }

    /// The mode of the open primitive, if it could end here and begin again to the same effect.
    pub fn mode_to_resume(&self) -> Option<GLenum> {
        let (mode, count) = (self.open_mode?, self.open_count());
        (Primitive::is_joinable(mode) && Primitive::trimmed(mode, 0, count).count == count)
            .then_some(mode)
    }

    /// If memory runs out, the queued vertices are dropped, which leaves room for the next.
    #[inline]
    fn reserve(&mut self, floats: usize) {
        if self.data.len() < floats + COPY {
            let more = (floats + COPY - self.data.len()).max(FULL / 4);
            if floats < LIMIT && reserve(&mut self.data, more).is_ok() {
                return self.data.resize(self.data.len() + more, 0.0);
            }
            (self.used, self.closed, self.has_run_out) = (0, 0, true);
            self.primitives.clear();
            self.data = vec![0.0; FULL / 4];
        }
    }

    fn widen(&mut self, slot: usize, size: usize) {
        let (old, value, count) = (self.format, self.current(slot), self.vertex_count() as usize);
        let size = if count == 0 { size } else { size.max(significant_size(value)) };
        self.format.grow(slot, size);
        let stride = self.format.stride;
        let (gap, filling) = (old.range(slot).end, &value[old.size(slot)..size]);
        self.template.copy_within(gap..old.stride, gap + filling.len());
        self.template[gap..][..filling.len()].copy_from_slice(filling);
        // The old vertices move far enough back for copies of a fixed length to spread them out.
        let (len, start) = (count * old.stride, count * filling.len() + 3 * COPY);
        self.used = count * stride;
        self.reserve(self.used + 4 * COPY);
        if self.used > 0 {
            self.data.copy_within(..len, start);
            let (filled, filling) = (filling.len(), padded(filling));
            for (from, to) in
                (0..count).map(|vertex| (start + vertex * old.stride, vertex * stride))
            {
                let mut copy = |from: usize, to: usize, len: usize| match len <= COPY {
                    true => self.data.copy_within(from..from + COPY, to),
                    false => self.data.copy_within(from..from + len, to),
                };
                copy(from, to, gap);
                copy(from + gap, to + gap + filled, old.stride - gap);
                self.data[to + gap..][..filled]
                    .iter_mut()
                    .zip(filling)
                    .for_each(|(to, from)| *to = from);
            }
        }
        self.update_fast_sizes();
    }

    #[inline]
    fn update_fast_sizes(&mut self) {
        let size = if self.is_open() { self.format.sizes[POSITION] } else { 0 };
        self.fast_sizes =
            [COPY / 2, COPY].map(|floats| if self.format.stride <= floats { size } else { 0 });
    }

    #[inline]
    pub fn current(&self, slot: usize) -> [f32; 4] {
        let at = usize::from(self.format.offsets[slot]);
        let [x, y, z, w] = std::array::from_fn(|i| self.template[at + i]);
        match if slot == POSITION { 0 } else { self.format.size(slot) } {
            0 => self.constants[slot],
            1 => padded([x]),
            2 => padded([x, y]),
            3 => padded([x, y, z]),
            _ => [x, y, z, w],
        }
    }

    pub fn all_current(&self) -> [[f32; 4]; slot::COUNT] {
        let mut all = self.constants;
        slot::members(self.format.slots).for_each(|slot| all[slot] = self.current(slot));
        all
    }

    #[inline]
    pub fn begin(&mut self, mode: GLenum) {
        self.open_mode = Some(mode);
        self.update_fast_sizes();
    }

    #[inline(always)]
    pub fn end(&mut self, cut: Option<Topology>) {
        let Some(mode) = self.open_mode.take() else { return };
        (self.fast_sizes, self.materials_start) = ([0; 2], None);
        self.close(Primitive { cut, ..Primitive::trimmed(mode, self.closed, self.open_count()) });
        self.used = self.closed as usize * self.format.stride;
    }

    /// Mesa cuts the quads of a list from their last corner.
    pub fn end_in_mesh(&mut self) {
        self.end(Some(Topology::FromLastCorner));
    }

    #[inline(always)]
    fn close(&mut self, primitive @ Primitive { mode, cut, .. }: Primitive) {
        let may_join = self.may_join && Primitive::is_joinable(mode);
        match self.primitives.last_mut() {
            _ if primitive.count == 0 => {}
            Some(last) if may_join && (last.mode, last.cut) == (mode, cut) => {
                last.count += primitive.count
            }
            _ => {
                self.has_run_out |= push(&mut self.primitives, primitive).is_err();
                self.may_join = true;
            }
        }
        self.closed = primitive.end();
    }

    /// Drops the open primitive, and gives its mode and its vertices.
    pub fn take_open(&mut self) -> Option<(GLenum, &[f32])> {
        let mode = self.open_mode.take()?;
        let end = std::mem::replace(&mut self.used, self.closed as usize * self.format.stride);
        self.fast_sizes = [0; 2];
        Some((mode, &self.data[self.used..end]))
    }

    #[inline]
    pub fn open_vertices(&self) -> &[f32] {
        &self.data[self.closed as usize * self.format.stride..self.used]
    }

    pub fn format(&self) -> &Format {
        &self.format
    }

    #[inline]
    pub fn is_open(&self) -> bool {
        self.open_mode.is_some()
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.used == 0
    }

    #[inline]
    pub fn is_full(&self) -> bool {
        self.used > self.room
    }

    #[inline]
    pub fn vertex_count(&self) -> u32 {
        (self.used as u32).checked_div(self.format.stride as u32).unwrap_or(0)
    }

    #[inline]
    pub fn closed_count(&self) -> u32 {
        self.closed
    }

    pub fn keep_primitives_apart(&mut self) {
        self.may_join = false;
    }

    /// The vertices since `begin`.
    #[inline]
    pub fn open_count(&self) -> u32 {
        self.vertex_count() - self.closed
    }

    pub fn geometry(&self) -> Geometry<'_> {
        let vertices = &self.data[..self.used];
        Geometry { format: &self.format, vertices, order: None, primitives: &self.primitives }
    }

    /// Drops the vertices once they are drawn.
    #[inline]
    pub fn restart(&mut self) {
        let is_plain = self.format.slots & (slot::PALETTES | 1 << slot::EDGE_FLAG) == 0;
        if self.used <= SMALL && self.format.stride <= COPY && is_plain {
            (self.used, self.closed) = (0, 0);
            self.primitives.clear();
        } else {
            self.clear();
        }
    }

    /// Like `clear`, and tells whether vertices were lost since the last time.
    pub fn start_anew(&mut self) -> Outcome {
        self.clear();
        out_of_memory_if(std::mem::take(&mut self.has_run_out))
    }

    /// Drops the vertices and the format, and keeps the current values.
    fn clear(&mut self) {
        for slot in slot::members(self.format.slots) {
            self.constants[slot] = self.current(slot);
        }
        (self.format, self.used, self.closed, self.fast_sizes) = (Format::default(), 0, 0, [0; 2]);
        slot::members(slot::PALETTES).for_each(|slot| self.constants[slot] = padded([]));
        self.primitives.clear();
        if self.data.len() > 64 * FULL {
            self.data = vec![];
        }
    }
}

/// How many components differ from the padding.
pub fn significant_size(value: [f32; 4]) -> usize {
    let last = value.iter().zip(padded([])).rposition(|(own, padding)| *own != padding);
    last.map_or(1, |last| last + 1)
}
