//! The fast path, which is inlined into the entry points. Each attempt does a command if that is
//! simple, and tells whether it did.

use super::{Batch, COPY};
use crate::numbers::padded;
use crate::slot::{self, POSITION};
use crate::types::*;

/// Keeps a branch out of the straight path.
#[cold]
fn seldom() {}

impl Batch {
    #[inline(always)]
    pub fn try_to_begin(&mut self, mode: GLenum) -> bool {
        let is_done = self.repeatable.take() == Some(mode);
        if is_done {
            self.begin(mode);
            self.fast_calls += 1;
        }
        is_done
    }

    #[inline(always)]
    pub fn try_to_end(&mut self) -> bool {
        let has_room = !self.is_full() && self.primitives.len() < self.primitives.capacity();
        let is_done = self.is_open() && self.ends_plainly && has_room && !self.has_run_out;
        if is_done {
            self.repeatable = self.open_mode;
            self.end(None);
            self.fast_calls += 1;
        }
        is_done
    }

    #[inline(always)]
    pub fn try_attribute<const N: usize>(&mut self, slot: usize, value: [f32; N]) -> bool {
        let is_done = self.try_to_store(slot, value);
        if is_done {
            self.fast_calls += 1;
        }
        is_done
    }

    /// Like `attribute`, and quicker where the format seldom changes.
    #[inline(always)]
    pub fn repeat_attribute(&mut self, slot: usize, size: usize, value @ [x, y, z, _]: [f32; 4]) {
        let is_done = match size {
            1 => self.try_to_store(slot, [x]),
            2 => self.try_to_store(slot, [x, y]),
            3 => self.try_to_store(slot, [x, y, z]),
            _ => self.try_to_store(slot, value),
        };
        if !is_done {
            self.attribute(slot, size, value);
        }
    }

    #[inline(always)]
    pub fn try_to_store<const N: usize>(&mut self, slot: usize, value: [f32; N]) -> bool {
        if slot != POSITION {
            let size = self.format.size(slot);
            let own = &mut self.template[self.format.offsets[slot].into()..];
            if size != N {
                seldom();
                // Programs mix glColor3 with glColor4.
                if (N, size) != (3, 4) {
                    return self.try_to_keep(slot, padded(value));
                }
                own[3] = 1.0;
            }
            (0..N).for_each(|i| own[i] = value[i]);
            true
        } else if N <= self.fast_sizes[0].into() {
            self.try_to_add::<N, { COPY / 2 }>(value)
        } else {
            seldom();
            N <= self.fast_sizes[1].into() && self.try_to_add::<N, COPY>(value)
        }
    }

    /// While there is no vertex, a current value is only noted.
    #[inline(always)]
    fn try_to_keep(&mut self, slot: usize, value: [f32; 4]) -> bool {
        let is_idle = self.format.stride == 0
            && !self.is_open()
            && !self.is_for_lists()
            && slot != slot::NOWHERE;
        if is_idle {
            self.constants[slot] = value;
        }
        is_idle
    }

    #[inline(always)]
    fn try_to_add<const N: usize, const FLOATS: usize>(&mut self, position: [f32; N]) -> bool {
        let used = self.used as u32 as usize;
        let Some(vertex) = self.data.get_mut(used..used + FLOATS) else { return false };
        vertex.copy_from_slice(&self.template[..FLOATS]);
        vertex[..N].copy_from_slice(&position);
        self.used = used + self.format.stride;
        true
    }
}
