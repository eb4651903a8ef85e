//! Checks that span the crates: the harness is here, and the tests are in `tests/suite`.
//!
//! The driver's legacy path is the reference. [`on_both`] and [`assert_same_picture`] run a closure
//! on both paths in this process; [`demo`] runs the demos' binaries.

mod both;
pub mod demo;
#[cfg(target_os = "linux")]
pub mod glcompare;
pub mod hills;
pub mod measure;
mod offscreen;
pub mod picture;
pub mod screen;
pub mod sharing;
pub mod states;

pub use both::{Both, assert_same_picture, assert_same_result, on_both, picture_on, pictures};
pub use offscreen::{
    DriverContext, driver_function, driver_string, is_es, loader, on, on_with_functions,
};
