//! What watches the calls go by: the trace, the debug reports, and an observer outside the crate.

pub mod debug;
pub mod library;
pub mod outside;
pub mod trace;

use std::panic::Location;

/// Where a safe function was called. A call from C has none.
pub type Caller = Option<&'static Location<'static>>;
