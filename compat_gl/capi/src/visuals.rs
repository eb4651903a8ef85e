//! GLX prefers the deepest depth buffer, but OpenGL ES can neither read nor copy one of 32 fixed bits.

use std::ffi::{c_int, c_uint};

use compat_gl::Mode;
use compat_gl::private::{self, Device};
use x11_dl::glx::{
    GLX_DEPTH_SIZE, GLX_DOUBLEBUFFER, GLX_RGBA, GLX_STENCIL_SIZE, GLX_STEREO, GLX_USE_GL,
};
use x11_dl::xlib::XVisualInfo;

use crate::system::system;
use crate::{Handle, contexts};

const TOO_DEEP: c_int = 32;
const RENDERER_CORE_PROFILE_VERSION: c_int = 0x818A;

/// Whether legacy contexts will be emulated on ES. Only Mesa can tell beforehand.
unsafe fn takes_es(display: Handle, screen: c_int) -> bool {
    let has_core = || {
        let mut version: [c_uint; 2] = [3, 3];
        // SAFETY: the display is open, and the answer is two numbers.
        unsafe {
            system!(Glx::glXQueryRendererIntegerMESA(
                display => Handle, screen => c_int, 0 => c_int, RENDERER_CORE_PROFILE_VERSION => c_int, version.as_mut_ptr() => *mut c_uint
            ) -> c_int)
        };
        version >= [3, 3]
    };
    let devices = private::devices().unwrap_or_default();
    contexts::mode() == Mode::Core
        && (devices == [Device::Es] || devices.contains(&Device::Es) && !has_core())
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn glXChooseFBConfig(
    display: Handle,
    screen: c_int,
    wishes: *const c_int,
    count: *mut c_int,
) -> *mut Handle {
    // SAFETY: the caller's arguments are passed on, and the system gives `count` configurations.
    unsafe {
        let configs = system!(Glx::glXChooseFBConfig(display => Handle, screen => c_int, wishes => *const c_int, count => *mut c_int) -> *mut Handle);
        let is_too_deep = |config: &Handle| {
            let mut bits = 0;
            system!(Glx::glXGetFBConfigAttrib(display => Handle, *config => Handle, GLX_DEPTH_SIZE => c_int, &mut bits => *mut c_int) -> c_int);
            bits == TOO_DEEP
        };
        if !configs.is_null() && *count > 0 && is_too_deep(&*configs) && takes_es(display, screen) {
            std::slice::from_raw_parts_mut(configs, *count as usize).sort_by_key(is_too_deep);
        }
        configs
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn glXChooseVisual(
    display: Handle,
    screen: c_int,
    wishes: *const c_int,
) -> *mut XVisualInfo {
    // SAFETY: the caller's arguments are passed on. Its list ends with 0, and visuals are the caller's to free.
    unsafe {
        let choose = |wishes| system!(Glx::glXChooseVisual(display => Handle, screen => c_int, wishes => *const c_int) -> *mut XVisualInfo);
        let (first, mut bits) = (choose(wishes), 0);
        if !first.is_null() && !wishes.is_null() {
            system!(Glx::glXGetConfig(display => Handle, first => *mut XVisualInfo, GLX_DEPTH_SIZE => c_int, &mut bits => *mut c_int) -> c_int);
        }
        if bits != TOO_DEEP || !takes_es(display, screen) {
            return first;
        }
        let mut len = 0;
        while let name @ 1.. = *wishes.add(len) {
            len += if matches!(name, GLX_USE_GL | GLX_RGBA | GLX_DOUBLEBUFFER | GLX_STEREO) {
                1
            } else {
                2
            };
        }
        // A stencil buffer leaves 24 bits for the depths.
        let with_stencil =
            [std::slice::from_raw_parts(wishes, len), &[GLX_STENCIL_SIZE, 1, 0]].concat();
        let second = choose(with_stencil.as_ptr());
        if second.is_null() {
            return first;
        }
        libc::free(first.cast());
        second
    }
}
