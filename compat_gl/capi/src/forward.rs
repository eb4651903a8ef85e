//! Exports that pass a call on without knowing its signature.
//!
//! On x86-64 and AArch64, integers and floats travel in separate registers, and the rest on the
//! caller's stack. So a function that takes and passes on enough of each forwards any of ours.

use std::ffi::{CStr, c_void};
use std::sync::OnceLock;
use std::sync::atomic::AtomicBool;

use crate::system::Library;

type W = usize;
pub type AnyFunction = unsafe extern "C" fn(
    W,
    W,
    W,
    W,
    W,
    W,
    W,
    W,
    W,
    W,
    W,
    W,
    W,
    W,
    W,
    W,
    W,
    f64,
    f64,
    f64,
    f64,
    f64,
    f64,
    f64,
    f64,
) -> W;

pub struct Target {
    pub name: &'static CStr,
    pub was_refused: AtomicBool,
    function: OnceLock<AnyFunction>,
}

impl Target {
    pub const fn new(name: &'static CStr) -> Self {
        Self { name, was_refused: AtomicBool::new(false), function: OnceLock::new() }
    }

    /// The system's function of this name.
    #[inline(never)]
    pub fn resolve(&self, library: Library) -> AnyFunction {
        // SAFETY: see the top of this file.
        *self.function.get_or_init(|| unsafe {
            std::mem::transmute::<*const c_void, AnyFunction>(library.require(self.name))
        })
    }
}

/// Defines and exports each name, to call what `$resolve` gives for its `Target`.
macro_rules! forward {
    (unexported $resolve:path: $($name:ident)*) => {
        $(forward!(@ $resolve, $name, [a b c d e f g h i j k l m n o p q] [r s t u v w x y]);)*
    };
    ($resolve:path: $($name:ident)*) => {
        $(forward!(@ $resolve, $name, [a b c d e f g h i j k l m n o p q] [r s t u v w x y] #[unsafe(no_mangle)]);)*
    };
    (@ $resolve:path, $name:ident, [$($word:ident)*] [$($float:ident)*] $(#[$export:meta])?) => {
        $(#[$export])?
        unsafe extern "C" fn $name($($word: usize,)* $($float: f64,)*) -> usize {
            static TARGET: $crate::forward::Target = $crate::forward::Target::new($crate::system::c_name!($name));
            // SAFETY: the caller passes what the real function requires.
            unsafe { $resolve(&TARGET)($($word,)* $($float,)*) }
        }
    };
}
pub(crate) use forward;
