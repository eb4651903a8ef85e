//! compat_gl as a drop-in library: one file that answers as libGL, libOpenGL, libGLX and libEGL.
//!
//! Where a program asks for a legacy context, it gets the emulation, on a core context or else on one
//! of OpenGL ES. Nearly all of GLX and EGL goes straight to the system's libraries. See `docs/drop-in.md`.
//!
//! Every exported function has the safety rules of its specification.

#![cfg(target_os = "linux")]
#![allow(non_snake_case)]

mod capture;
mod contexts;
mod egl;
mod extensions;
mod forward;
mod gl;
mod glx;
mod late_surface;
mod later;
mod pass_through;
mod system;
mod visuals;
mod window;
mod x_errors;
mod x_font;

use std::ffi::c_void;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// A display, context, configuration or surface, which only the system looks into.
type Handle = *mut c_void;

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Keeps a panic from crossing into C. The hook has printed it.
fn contained<R: Default>(act: impl FnOnce() -> R) -> R {
    std::panic::catch_unwind(std::panic::AssertUnwindSafe(act)).unwrap_or_default()
}
