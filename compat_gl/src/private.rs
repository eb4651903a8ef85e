//! What the shell and the drop-in library need for `glcompare`. Not a stable interface.
#![allow(missing_docs)]

use std::cell::Cell;

use crate::api::current;
pub use crate::watch::capture::{BUILT_IN, SIZE_QUERY, frames as captured_frames};
pub use crate::watch::library::{enter as enter_library_call, leave as leave_library_call};
pub use crate::watch::trace::{close as close_trace, flush as flush_trace};

pub fn is_capturing() -> bool {
    captured_frames().is_some()
}

pub fn set_window_size(width: u32, height: u32) {
    current::with(|front| front.watch.window_size = [width, height].map(|side| side as i32));
}

thread_local! {
    static FLUSHES: Cell<u64> = const { Cell::new(0) };
}

/// How often this thread has called `glFlush` or `glFinish`, which end a single-buffered frame.
pub fn flushes() -> u64 {
    FLUSHES.get()
}

pub(crate) fn count_flush() {
    FLUSHES.set(FLUSHES.get() + 1);
}
