//! What the shell, the drop-in library and `glcompare` need. Not a stable interface.
#![allow(missing_docs)]

use crate::api::current;
pub use crate::api::{context::BUILT_IN, flushes, watch::SIZE_QUERY};
pub use crate::calls::{Call, Command, Group, Joined, LibraryCall, Value};
pub use crate::layout::{Layout, PixelStore, Pixels};
pub use crate::numbers::Parameters;
use crate::observers::outside::observer;
pub use crate::observers::outside::{Event, Observer, Record};
pub use crate::observers::trace::flush as flush_trace;

pub fn is_capturing() -> bool {
    observer().is_some()
}

/// How many frames have ended, if there is a capture.
pub fn captured_frames() -> Option<u64> {
    observer().map(|observer| (observer.frames)())
}

pub fn set_window_size(width: u32, height: u32) {
    current::with(|front| front.watch.window_size = [width, height].map(|side| side as i32));
}
