//! Windows programs under Wine, which share a process with this library but call no C library.
//! Their imports are redirected instead.

mod functions;
mod messages;
mod modules;

use std::sync::atomic::{AtomicBool, Ordering};

use crate::callers;

/// Does its work once, as soon as Wine has loaded the program.
pub fn adopt_program() {
    static IS_DONE: AtomicBool = AtomicBool::new(false);
    if IS_DONE.load(Ordering::Relaxed) {
        return;
    }
    let modules = modules::loaded();
    let Some(program) = modules.first().filter(|program| program.is_linked()) else { return };
    if IS_DONE.swap(true, Ordering::Relaxed) || program.is_of_windows() {
        return;
    }
    // SAFETY: each replacement has the signature of the function of its name.
    unsafe {
        for import in modules.iter().filter(|it| !it.is_of_windows()).flat_map(|it| it.imports()) {
            let replacement = functions::replacement(&import.name);
            if let Some(function) = replacement.or_else(|| messages::replacement(&import.name)) {
                callers::redirect(import.slot, function);
            }
        }
        callers::watch(program.unix_path(), program.base(), &program.imports());
    }
}

/// Defines `replacement`, which finds one of these functions by any of its names.
macro_rules! replacements {
    ($(fn $name:ident $(| $alias:ident)*($($argument:ident: $type:ty),*) -> $result:ty $body:block)*) => {
        $(
            #[allow(unused_variables, unused_unsafe)]
            unsafe extern "win64" fn $name($($argument: $type),*) -> $result {
                // SAFETY: the program passes what Windows requires.
                unsafe { $body }
            }
        )*

        pub fn replacement(name: &str) -> Option<usize> {
            match name {
                $(stringify!($name) $(| stringify!($alias))* => Some($name as *const () as usize),)*
                _ => None,
            }
        }
    };
}
use replacements;
