//! The thread-local words that every command reads.

use std::cell::Cell;

use super::front::Front;
use crate::geometry::Batch;

/// All zero when a thread starts.
pub struct Slots {
    pub front: Cell<*mut Front>,
    /// The current context's batch, if vertices may go straight into it.
    pub batch: Cell<*mut Batch>,
    /// How often a context was made current or dropped.
    pub switches: Cell<usize>,
}

#[inline(always)]
pub fn with<R>(act: impl FnOnce(&Slots) -> R) -> R {
    thread_local! {
        static SLOTS: Slots = const {
            Slots {
                front: Cell::new(std::ptr::null_mut()),
                batch: Cell::new(std::ptr::null_mut()),
                switches: Cell::new(0),
            }
        };
    }
    SLOTS.with(act)
}
