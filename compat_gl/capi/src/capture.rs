//! The library's part in `glcompare`, which cannot tell a C program from a Rust one beforehand.

use std::cell::Cell;
use std::ffi::{c_int, c_ulong};
use std::sync::atomic::{AtomicBool, Ordering};

use compat_gl::{Context, private};
use x11_dl::glx::{GLX_HEIGHT, GLX_WIDTH};

use crate::Handle;
use crate::system::{Library, system};

/// The same in GLX and EGL.
const CORE_PROFILE_BIT: i32 = 1;
const EGL_DRAW: i32 = 0x3059;
const EGL_SIDES: [i32; 2] = [0x3057, 0x3056];

static HAS_STEPPED_ASIDE: AtomicBool = AtomicBool::new(false);

thread_local! {
    static WINDOW_SYSTEM: Cell<Library> = const { Cell::new(Library::Glx) };
}

/// A program with a compat_gl of its own asks for a core context, and must get a real one.
pub fn lets_pass(profile: Option<i32>) -> bool {
    private::is_capturing() && profile == Some(CORE_PROFILE_BIT)
}

/// Leaves the calls and the capture to the program's own compat_gl.
pub fn step_aside() {
    if !HAS_STEPPED_ASIDE.swap(true, Ordering::Relaxed) {
        Context::clear_current();
    }
}

pub fn has_stepped_aside() -> bool {
    HAS_STEPPED_ASIDE.load(Ordering::Relaxed)
}

/// Notes whose context is current, and so who knows the window's size.
pub fn follow(library: Library) {
    WINDOW_SYSTEM.set(library);
    _ = private::SIZE_QUERY.set(window_size);
}

fn window_size() -> Option<[i32; 2]> {
    // SAFETY: the display and the surface are the current context's, and each query writes one number.
    let size = unsafe {
        match WINDOW_SYSTEM.get() {
            Library::Glx => [GLX_WIDTH, GLX_HEIGHT].map(|side| {
                let (display, mut pixels) = (system!(Glx::glXGetCurrentDisplay() -> Handle), 0);
                let window = system!(Glx::glXGetCurrentDrawable() -> c_ulong);
                system!(Glx::glXQueryDrawable(display => Handle, window => c_ulong, side => c_int, &mut pixels => *mut c_int));
                pixels
            }),
            Library::Egl => EGL_SIDES.map(|side| {
                let (display, mut pixels) = (system!(Egl::eglGetCurrentDisplay() -> Handle), 0);
                let surface = system!(Egl::eglGetCurrentSurface(EGL_DRAW => i32) -> Handle);
                system!(Egl::eglQuerySurface(display => Handle, surface => Handle, side => i32, &mut pixels => *mut i32) -> u32);
                pixels
            }),
        }
    };
    Some(size).filter(|size| !size.contains(&0))
}
