//! An observer in a library that is preloaded into the process, as `glcompare` has one.
//!
//! That library may come from another compiler, so the calls reach it as MessagePack.

use std::borrow::Cow;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::Caller;
use crate::calls::{Call, LibraryCall, Value};

/// What the library exports as `compat_gl_observer_1`. The number changes with this interface.
#[repr(C)]
pub struct Observer {
    /// A copy of compat_gl has made its first context.
    pub start: extern "C" fn(),
    /// Takes the address and the length of an encoded [`Record`].
    pub record: unsafe extern "C" fn(*const u8, usize),
    /// Takes a frame's width and height, and its RGBA pixels with the bottom row first.
    pub frame: unsafe extern "C" fn(u32, u32, *const u8),
    /// How many frames it has taken.
    pub frames: extern "C" fn() -> u64,
}

#[allow(missing_docs)]
#[derive(Serialize, Deserialize)]
pub enum Event<'a> {
    Call(Call<'a>),
    Library(LibraryCall),
    /// One element of the last array draw: for each array its numbers, or its place in a buffer.
    Element(Vec<Value>),
    EndOfFrame,
}

/// An event, with the file and the line of its caller.
pub type Record<'a> = (Event<'a>, Option<(Cow<'a, str>, u32)>);

pub fn observer() -> Option<&'static Observer> {
    static FOUND: LazyLock<Option<&Observer>> = LazyLock::new(|| {
        #[cfg(target_os = "linux")]
        // SAFETY: the name is a C string, and stands for a static of that type.
        return unsafe {
            libc::dlsym(libc::RTLD_DEFAULT, c"compat_gl_observer_1".as_ptr())
                .cast::<Observer>()
                .as_ref()
        };
        #[cfg(not(target_os = "linux"))]
        None
    });
    *FOUND
}

/// Tells whether there is an observer.
pub fn start() -> bool {
    static START: std::sync::Once = std::sync::Once::new();
    observer().inspect(|observer| START.call_once(|| (observer.start)())).is_some()
}

pub fn send(event: Event, caller: Caller) {
    let Some(observer) = observer() else { return };
    let record: Record = (event, caller.map(|at| (at.file().into(), at.line())));
    let bytes = rmp_serde::to_vec(&record).expect("every record can be encoded");
    // SAFETY: the address and the length are the vector's.
    unsafe { (observer.record)(bytes.as_ptr(), bytes.len()) }
}
