//! The library that `glcompare` preloads into both programs.
//!
//! It saves their calls and frames, gives them a repeatable clock, holds back input, and ends them
//! after the last frame. Every export has the safety rules of the function that it hides.

#![cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]
#![allow(non_snake_case)]

mod capture;
mod clock;
mod hiding;
mod library_calls;
mod time;
mod waits;
