//! Requests that the X server may refuse, which would otherwise end the program.

use std::ffi::c_int;

use x11_dl::xlib::{Display, XErrorEvent, Xlib};

use crate::Handle;

/// # Safety
/// `display` must be open.
pub unsafe fn ignored<R>(display: Handle, request: impl FnOnce() -> R) -> R {
    unsafe extern "C" fn ignore(_: *mut Display, _: *mut XErrorEvent) -> c_int {
        0
    }
    let Ok(x) = Xlib::open() else { return request() };
    // SAFETY: the caller's promise. The errors of earlier requests still reach the program.
    unsafe {
        (x.XSync)(display.cast(), 0);
        let programs = (x.XSetErrorHandler)(Some(ignore));
        let result = request();
        (x.XSync)(display.cast(), 0);
        (x.XSetErrorHandler)(programs);
        result
    }
}
