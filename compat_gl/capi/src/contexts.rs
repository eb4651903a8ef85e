//! The emulated context behind each of the system's.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ffi::CString;
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};

use compat_gl::{Context, Mode, ShareGroup};

use crate::system::{Library, give_up};
use crate::{Handle, capture, contained};

struct Entry {
    group: ShareGroup,
    /// Made when it first becomes current, since that takes calls to the driver.
    context: Mutex<Option<Movable>>,
}

struct Movable(Context);

// SAFETY: the window system lets only one thread at a time have the context current, and that
// thread holds the entry, so the context is never dropped under it.
unsafe impl Send for Movable {}

static ENTRIES: Mutex<BTreeMap<usize, Arc<Entry>>> = Mutex::new(BTreeMap::new());

thread_local! {
    /// A destroyed context lives on while it is current.
    static CURRENT: RefCell<Option<Arc<Entry>>> = const { RefCell::new(None) };
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn mode() -> Mode {
    static MODE: LazyLock<Mode> = LazyLock::new(|| {
        extern "C" fn at_exit() {
            compat_gl::private::flush_trace();
        }
        // SAFETY: the C library calls it before this one is unloaded.
        unsafe { libc::atexit(at_exit) };
        match std::env::var("COMPAT_GL_MODE").unwrap_or_default().as_str() {
            "" | "core" => Mode::Core,
            "native" => Mode::Native,
            other => give_up(&format!("COMPAT_GL_MODE must be core or native, not {other:?}")),
        }
    });
    *MODE
}

/// Notes a new context, and gives it back.
pub fn created(handle: Handle, share_with: Handle) -> Handle {
    let mut entries = lock(&ENTRIES);
    if !handle.is_null() {
        let group =
            entries.get(&share_with.addr()).map(|entry| entry.group.clone()).unwrap_or_default();
        entries.insert(handle.addr(), Arc::new(Entry { group, context: Mutex::new(None) }));
    }
    handle
}

pub fn destroyed(handle: Handle) {
    lock(&ENTRIES).remove(&handle.addr());
}

/// Hands over what is queued, unless the thread is ending: by the time a program's exit handler
/// leaves its context, the driver's own may have taken down the shader compiler.
pub fn flush() {
    if CURRENT.try_with(|_| ()).is_ok() {
        contained(compat_gl::flush);
    }
}

/// Follows the system's `switch` to another context or to none, and tells whether that worked.
pub fn make_current(library: Library, handle: Handle, switch: impl FnOnce() -> bool) -> bool {
    flush();
    switch()
        && contained(|| {
            Context::clear_current();
            let entry = lock(&ENTRIES).get(&handle.addr()).cloned();
            let entry = entry.filter(|_| !capture::has_stepped_aside());
            capture::follow(library);
            let is_started = entry.as_ref().is_none_or(|entry| start(library, entry));
            // This fails only while the thread ends, when the table's own reference is enough.
            _ = CURRENT.try_with(|current| current.replace(entry));
            is_started
        })
}

fn start(library: Library, entry: &Entry) -> bool {
    let loader =
        |name: &str| CString::new(name).map_or(std::ptr::null(), |name| library.find(&name));
    let mut context = lock(&entry.context);
    // SAFETY: the driver's context has just become current, and `make_current` follows every switch.
    unsafe {
        match &*context {
            Some(Movable(context)) => context.make_current(),
            None => match Context::in_group(mode(), &entry.group, loader) {
                Ok(new) => *context = Some(Movable(new)),
                Err(error) => eprintln!("compat_gl: {error}"),
            },
        }
    }
    context.is_some()
}

/// The value of a key in a list of pairs that ends with `end`.
///
/// # Safety
/// `list` must be null or such a list.
pub unsafe fn attribute(mut list: *const i32, end: i32, key: i32) -> Option<i32> {
    // SAFETY: the caller's promise.
    unsafe {
        while !list.is_null() && *list != end {
            if *list == key {
                return Some(*list.add(1));
            }
            list = list.add(2);
        }
    }
    None
}
