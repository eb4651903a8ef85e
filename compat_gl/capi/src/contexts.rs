//! The emulated context behind each of the system's.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::ffi::CString;
use std::sync::{Arc, LazyLock, Mutex};

use compat_gl::private::{self, Device};
use compat_gl::{Context, Mode, ShareGroup};

use crate::system::{Library, give_up};
use crate::window::Window;
use crate::{Handle, capture, contained, late_surface, lock, pass_through};

struct Entry {
    group: ShareGroup,
    has_back: bool,
    /// Made when it first becomes current, since that takes calls to the driver.
    context: Mutex<Option<Movable>>,
}

struct Movable {
    context: Context,
    began_without_surface: bool,
}

// SAFETY: the window system lets only one thread at a time have the context current, and that
// thread holds the entry, so the context is never dropped under it.
unsafe impl Send for Movable {}

static ENTRIES: Mutex<BTreeMap<usize, Arc<Entry>>> = Mutex::new(BTreeMap::new());

thread_local! {
    /// A destroyed context lives on while it is current.
    static CURRENT: RefCell<Option<Arc<Entry>>> = const { RefCell::new(None) };
    /// The window system that last made a context current.
    static OWNER: Cell<Option<Library>> = const { Cell::new(None) };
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

/// The first context that `create` gives. It is told whether another device is left to try.
pub fn on_any_device(mut create: impl FnMut(Device, bool) -> Handle) -> Handle {
    let devices = private::devices().unwrap_or_else(|error| give_up(&error));
    let mut contexts = devices.iter().map(|device| create(*device, Some(device) != devices.last()));
    contexts.find(|context| !context.is_null()).unwrap_or_default()
}

/// Notes a new context, and gives it back.
pub fn created(handle: Handle, share_with: Handle, has_back: bool) -> Handle {
    let mut entries = lock(&ENTRIES);
    if !handle.is_null() {
        let group =
            entries.get(&share_with.addr()).map(|entry| entry.group.clone()).unwrap_or_default();
        let entry = Entry { group, has_back, context: Mutex::new(None) };
        entries.insert(handle.addr(), Arc::new(entry));
    }
    handle
}

pub fn destroyed(handle: Handle) {
    lock(&ENTRIES).remove(&handle.addr());
}

pub fn is_emulated(handle: Handle) -> bool {
    mode() == Mode::Core && lock(&ENTRIES).contains_key(&handle.addr())
}

fn current() -> Option<Arc<Entry>> {
    CURRENT.try_with(|current| current.borrow().clone()).unwrap_or_default()
}

pub fn is_current_emulated() -> bool {
    mode() == Mode::Core && current().is_some()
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
    // Each window system releases only its own contexts.
    if handle.is_null() && OWNER.get() != Some(library) {
        return switch();
    }
    flush();
    let is_late = |entry: Arc<Entry>| {
        lock(&entry.context).as_ref().is_some_and(|context| context.began_without_surface)
    };
    if current().is_some_and(is_late) {
        contained(late_surface::before_leaving);
    }
    switch()
        && contained(|| {
            Context::clear_current();
            let entry = lock(&ENTRIES).get(&handle.addr()).cloned();
            let entry = entry.filter(|_| !capture::has_stepped_aside());
            OWNER.set(Some(library));
            pass_through::set_current((entry.is_none() && !handle.is_null()).then_some(library));
            capture::follow(library);
            let is_started = entry.as_ref().is_none_or(|entry| start(library, entry));
            // This fails only while the thread ends, when the table's own reference is enough.
            _ = CURRENT.try_with(|current| current.replace(entry));
            is_started
        })
}

fn start(library: Library, entry: &Entry) -> bool {
    let mut loader =
        |name: &str| CString::new(name).map_or(std::ptr::null(), |name| library.find(&name));
    let mut context = lock(&entry.context);
    // SAFETY: the driver's context has just become current, and `make_current` follows every switch.
    unsafe {
        match &*context {
            Some(Movable { context, began_without_surface }) => {
                context.make_current();
                if *began_without_surface {
                    late_surface::after_entering(library);
                }
            }
            None => match Context::in_group(mode(), &entry.group, loader) {
                Ok(new) => {
                    let window = Window { library, has_back: entry.has_back };
                    private::attach(Box::new(window), None, &mut loader);
                    let began_without_surface = mode() == Mode::Core && late_surface::is_awaited();
                    *context = Some(Movable { context: new, began_without_surface });
                }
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
