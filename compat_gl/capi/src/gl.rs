//! The OpenGL exports.

use std::ffi::{CStr, c_char, c_void};

use compat_gl::*;

use crate::capture;
use crate::contexts::mode;
use crate::forward::{AnyFunction, Target, forward};
use crate::system::Library;

macro_rules! export {
    ($($name:ident($($parameter:ident: $type:ty),*) $(-> $result:ty)?;)*) => {$(
        #[unsafe(no_mangle)]
        unsafe extern "C" fn $name($($parameter: $type),*) $(-> $result)? {
            // SAFETY: the caller passes what the command requires.
            unsafe { ffi::$name($($parameter),*) }
        }
    )*};
}

/// A program may link to later commands, and call them only if the version allows.
macro_rules! export_later {
    ($($name:ident)*) => { forward!(later_command: $($name)*); };
}

for_each_c_command!(export, export_later);

fn later_command(target: &Target) -> AnyFunction {
    extern "C" fn refuse() -> usize {
        ffi::refuse_later_command();
        0
    }
    target.resolve(|name| match mode() {
        Mode::Native => Library::Glx.require(name),
        Mode::Core => {
            eprintln!("compat_gl: {} is not part of OpenGL 1.5", name.to_string_lossy());
            refuse as *const c_void
        }
    })
}

/// What both `GetProcAddress` functions do. `own` finds the window system's functions that we wrap.
pub unsafe fn proc_address(
    library: Library,
    name: *const c_char,
    own: fn(&str) -> Option<*const c_void>,
) -> *const c_void {
    if name.is_null() {
        return std::ptr::null();
    }
    // SAFETY: the caller gives a C string.
    let c_name = unsafe { CStr::from_ptr(name) };
    let name = c_name.to_str().unwrap_or_default();
    if name == private::BUILT_IN {
        capture::step_aside();
    }
    if capture::has_stepped_aside() {
        return own(name).unwrap_or_else(|| library.find(c_name));
    }
    let is_command = name.starts_with("gl") && !name.starts_with("glX");
    match (own(name), get_proc_address(name)) {
        (Some(wrapper), _) => wrapper,
        (_, command) if !command.is_null() || (is_command && mode() == Mode::Core) => command,
        _ => library.find(c_name),
    }
}

/// Defines `own_function`, which finds the given wrappers by name.
macro_rules! own_functions {
    ($($name:ident)*) => {
        fn own_function(name: &str) -> Option<*const std::ffi::c_void> {
            match name {
                $(stringify!($name) => Some($name as *const _),)*
                _ => None,
            }
        }
    };
}
pub(crate) use own_functions;
