//! A library that holds compat_gl, as a plug-in or a language's module would.

use std::cell::Cell;
use std::ffi::{CString, c_char, c_void};

use compat_gl::*;

thread_local! {
    /// More than the C library sets aside for libraries with the initial-exec model.
    static OWN_DATA: Cell<[u8; 1 << 16]> = const { Cell::new([0; 1 << 16]) };
}

/// Fills the frame, and gives its first pixel.
///
/// # Safety
/// `find` must give the functions of the driver's current context.
#[unsafe(no_mangle)]
unsafe extern "C" fn draw_green(find: extern "C" fn(*const c_char) -> *const c_void) -> u32 {
    OWN_DATA.with(|data| _ = std::hint::black_box(data));
    let loader = |name: &str| find(CString::new(name).unwrap_or_default().as_ptr());
    // SAFETY: the caller's promise.
    let Ok(_context) = (unsafe { Context::new(Mode::Core, loader) }) else { return 0 };
    glColor3f(0.0, 1.0, 0.0);
    glRectf(-1.0, -1.0, 1.0, 1.0);
    u32::from_be_bytes(read_frame(1, 1).try_into().unwrap_or_default())
}
