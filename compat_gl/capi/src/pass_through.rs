//! Contexts that are left to the driver, such as those of OpenGL ES.
//!
//! Their programs reach our exports too, since the names are the same. No emulated context is
//! current then, and a command that finds none asks here where to go.

use std::cell::Cell;
use std::ffi::{CString, c_void};
use std::sync::OnceLock;

use compat_gl::ffi::{COMMANDS, FALL_THROUGH};

use crate::system::Library;
use crate::{Handle, contexts};

thread_local! {
    static CURRENT: Cell<Option<Library>> = const { Cell::new(None) };
}

/// Notes a new context, and gives it back.
pub fn created(handle: Handle) -> Handle {
    // `eglTerminate` and `XCloseDisplay` end contexts unseen, and the driver reuses their handles.
    contexts::destroyed(handle);
    _ = FALL_THROUGH.set(driver_command);
    handle
}

/// Whether the process has asked for such a context.
pub fn is_in_use() -> bool {
    FALL_THROUGH.get().is_some()
}

/// The window system of this thread's current context, if that passes through.
pub fn current() -> Option<Library> {
    CURRENT.get()
}

pub fn set_current(library: Option<Library>) {
    CURRENT.set(library);
}

/// With libglvnd a command has one address, for all contexts of both window systems.
fn driver_command(index: usize) -> *const c_void {
    static ADDRESSES: [OnceLock<usize>; COMMANDS.len()] =
        [const { OnceLock::new() }; COMMANDS.len()];
    let Some(library) = current() else { return std::ptr::null() };
    let find = || library.find(&CString::new(COMMANDS[index].0).unwrap_or_default()) as usize;
    *ADDRESSES[index].get_or_init(find) as _
}
