//! What the shell and the drop-in library need for `glcompare`. Not a stable interface.
#![allow(missing_docs)]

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
