//! The OpenGL exports.

use std::ffi::{CStr, c_char, c_void};
use std::ptr::null;

use compat_gl::*;

use crate::contexts::mode;
use crate::system::Library;
use crate::{capture, later, pass_through};

/// For the list of `for_each_c_command!` that is not wanted.
macro_rules! discard {
    ($($anything:tt)*) => {};
}
pub(crate) use discard;

macro_rules! export {
    ($($name:ident($($parameter:ident: $type:ty),*) $(-> $result:ty)?;)*) => {$(
        #[unsafe(no_mangle)]
        unsafe extern "C" fn $name($($parameter: $type),*) $(-> $result)? {
            // SAFETY: the caller passes what the command requires.
            unsafe { ffi::$name($($parameter),*) }
        }
    )*};
}

for_each_c_command!(export, discard);

/// What both `GetProcAddress` functions do. `own` finds the window system's functions that we wrap.
///
/// A lookup `is_for_legacy` unless the program shows that it wants OpenGL ES.
pub unsafe fn proc_address(
    library: Library,
    name: *const c_char,
    own: fn(&str) -> Option<*const c_void>,
    is_for_legacy: bool,
) -> *const c_void {
    if name.is_null() {
        return null();
    }
    // SAFETY: the caller gives a C string.
    let c_name = unsafe { CStr::from_ptr(name) };
    let name = c_name.to_str().unwrap_or_default();
    if name == private::BUILT_IN {
        capture::step_aside();
    }
    if let Some(wrapper) = own(name) {
        return if library.find(c_name).is_null() { null() } else { wrapper };
    }
    if capture::has_stepped_aside() {
        return library.find(c_name);
    }
    let command = get_proc_address(name);
    if !command.is_null() {
        return command;
    }
    if mode() == Mode::Native {
        return library.find(c_name);
    }
    let later = later::find(name);
    let is_command = later.is_some() || (name.starts_with("gl") && !name.starts_with("glX"));
    // An address serves every context, so once there is one that passes through, all must be given.
    if is_command && is_for_legacy && !pass_through::is_in_use() {
        return null();
    }
    later.unwrap_or_else(|| library.find(c_name))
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
