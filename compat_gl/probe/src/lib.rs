//! The library that `glcompare` preloads into both programs.
//!
//! It gives them a repeatable clock, holds back input, ends them after the last frame, and marks
//! their GLU and GLUT calls. Every export has the safety rules of the function that it hides.

#![cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]
#![allow(non_snake_case)]

mod clock;
mod hiding;
mod library_calls;
mod time;
mod waits;
