//! The library's part in `glcompare`, which cannot tell a C program from a Rust one beforehand.

use std::cell::Cell;
use std::sync::atomic::{AtomicBool, Ordering};

use compat_gl::{Context, private};

use crate::system::Library;
use crate::window;

/// The same in GLX and EGL.
const CORE_PROFILE_BIT: i32 = 1;

static HAS_STEPPED_ASIDE: AtomicBool = AtomicBool::new(false);

thread_local! {
    static WINDOW_SYSTEM: Cell<Library> = const { Cell::new(Library::Glx) };
}

/// A program with a compat_gl of its own asks for a core context, and must get a real one.
pub fn lets_pass(profile: Option<i32>) -> bool {
    private::is_capturing() && profile == Some(CORE_PROFILE_BIT)
}

/// Leaves the calls and the capture to the program's own compat_gl.
pub fn step_aside() {
    if !HAS_STEPPED_ASIDE.swap(true, Ordering::Relaxed) {
        Context::clear_current();
    }
}

pub fn has_stepped_aside() -> bool {
    HAS_STEPPED_ASIDE.load(Ordering::Relaxed)
}

/// Notes whose context is current, and so who knows the window's size.
pub fn follow(library: Library) {
    WINDOW_SYSTEM.set(library);
    _ = private::SIZE_QUERY.set(window_size);
}

fn window_size() -> Option<[i32; 2]> {
    Some(window::size(WINDOW_SYSTEM.get())).filter(|size| !size.contains(&0))
}
