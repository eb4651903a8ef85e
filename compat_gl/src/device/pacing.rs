//! A software rasteriser piles up all triangles until a flush, in memory that it takes from the
//! system each time and that outgrows the cache. Flushing now and then keeps that pile small.

use std::ops::Range;

use glow::HasContext;

use super::stream::Fence;
use super::{Device, Object};
use crate::types::*;

/// In vertices. Found by measuring: half as many cost more in flushes than they save.
const HEIGHT: usize = 16_000;
/// What a point counts as.
const POINT: usize = 8;
/// What a draw counts as. Each change of state puts a copy of all of it on the pile.
const DRAW: usize = 100;
/// The elements in one part of a large draw of separate lines or triangles.
const PART: usize = 30_000;

pub struct Pile {
    /// In vertices, since the last flush.
    pub height: usize,
    /// That of the flush before.
    pub fence: Option<Fence>,
}

impl Pile {
    pub fn new(is_paced: bool) -> Self {
        if is_paced {
            // glibc keeps twice as much free memory as the largest block that was freed. Otherwise it
            // returns each pile to the system, and the next one costs a page fault every few triangles.
            drop(std::hint::black_box(Vec::<u8>::with_capacity(8 << 20)));
        }
        Self { height: 0, fence: None }
    }
}

impl Device {
    /// The parts in which so many elements are drawn.
    #[inline]
    pub(super) fn parts(
        &self,
        mode: GLenum,
        count: usize,
    ) -> impl Iterator<Item = Range<usize>> + use<> {
        let step = match mode {
            _ if !self.workarounds.paced_flushes => count,
            GL_POINTS => HEIGHT / POINT,
            GL_LINES | GL_TRIANGLES => PART,
            _ => count,
        };
        let mut end = 0;
        std::iter::from_fn(move || {
            let start = end;
            end = count.min(start + step);
            (start < count).then_some(start..end)
        })
    }

    /// To be called before a draw.
    #[inline]
    pub(super) fn pace(&mut self, mode: GLenum, vertices: usize) {
        if self.workarounds.paced_flushes {
            if self.pile.height >= HEIGHT {
                self.hand_pile_over();
            }
            self.pile.height += DRAW + vertices * if mode == GL_POINTS { POINT } else { 1 };
        }
    }

    /// Waits for the pile before, or they would queue up.
    #[cold]
    fn hand_pile_over(&mut self) {
        self.flush(false);
        // SAFETY: the context is current, and a fence has one owner.
        unsafe {
            let new = self.gl.fence_sync(glow::SYNC_GPU_COMMANDS_COMPLETE, 0).ok().map(Fence);
            if let Some(old) = std::mem::replace(&mut self.pile.fence, new) {
                self.gl.client_wait_sync(old.0, 0, i32::MAX);
                self.delete(Object::Fence(old));
            }
        }
    }
}
