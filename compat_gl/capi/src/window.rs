//! The current context's window, as far as the emulation needs to know it.

use std::ffi::{c_int, c_ulong};

use compat_gl::private;
use x11_dl::glx::{GLX_HEIGHT, GLX_WIDTH};

use crate::Handle;
use crate::system::{Library, system};

const EGL_DRAW: i32 = 0x3059;
const EGL_SIDES: [i32; 2] = [0x3057, 0x3056];

#[derive(Clone, Copy)]
pub struct Window {
    pub library: Library,
    pub has_back: bool,
}

/// Zero without a surface.
pub fn size(library: Library) -> [i32; 2] {
    // SAFETY: the display and the surface are the current context's, and each query writes one number.
    unsafe {
        match library {
            Library::Glx => [GLX_WIDTH, GLX_HEIGHT].map(|side| {
                let (display, mut pixels) = (system!(Glx::glXGetCurrentDisplay() -> Handle), 0);
                let window = system!(Glx::glXGetCurrentDrawable() -> c_ulong);
                if window != 0 {
                    system!(Glx::glXQueryDrawable(display => Handle, window => c_ulong, side => c_int, &mut pixels => *mut c_int));
                }
                pixels
            }),
            Library::Egl => EGL_SIDES.map(|side| {
                let (display, mut pixels) = (system!(Egl::eglGetCurrentDisplay() -> Handle), 0);
                let surface = system!(Egl::eglGetCurrentSurface(EGL_DRAW => i32) -> Handle);
                system!(Egl::eglQuerySurface(display => Handle, surface => Handle, side => i32, &mut pixels => *mut i32) -> u32);
                pixels
            }),
        }
    }
}

impl private::Window for Window {
    fn size(&self) -> [i32; 2] {
        size(self.library)
    }

    fn has_back(&self) -> bool {
        self.has_back
    }

    fn swap(&self) {
        // SAFETY: the display and the surface are the current context's.
        unsafe {
            match self.library {
                Library::Glx => {
                    let display = system!(Glx::glXGetCurrentDisplay() -> Handle);
                    let window = system!(Glx::glXGetCurrentDrawable() -> c_ulong);
                    if window != 0 {
                        system!(Glx::glXSwapBuffers(display => Handle, window => c_ulong));
                    }
                }
                Library::Egl => {
                    let display = system!(Egl::eglGetCurrentDisplay() -> Handle);
                    let surface = system!(Egl::eglGetCurrentSurface(EGL_DRAW => i32) -> Handle);
                    system!(Egl::eglSwapBuffers(display => Handle, surface => Handle) -> u32);
                }
            }
        }
    }
}
