//! An allocator that ends each block at a page that cannot be touched, and never reuses an address.
//!
//! An overrun or a use after free then crashes at once, even in code that the driver generates.

use std::alloc::{GlobalAlloc, Layout, System};
use std::ptr::null_mut;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use libc::{MAP_ANONYMOUS, MAP_FAILED, MAP_FIXED, MAP_NORESERVE, MAP_PRIVATE};

/// A multiple of any system's page size.
const PAGE: usize = 1 << 16;
const ARENA: usize = 1 << 42;

static START: OnceLock<usize> = OnceLock::new();
static USED: AtomicUsize = AtomicUsize::new(0);

/// The system's allocator, until [`switch_on`].
pub struct Allocator;

pub fn switch_on() {
    // SAFETY: the system chooses unused addresses.
    START.get_or_init(|| unsafe { map_untouchable(0, ARENA, 0) });
}

unsafe fn map_untouchable(at: usize, len: usize, flags: i32) -> usize {
    let flags = flags | MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;
    // SAFETY: the caller gives addresses that nothing uses.
    let mapped = unsafe { libc::mmap(at as _, len, libc::PROT_NONE, flags, -1, 0) };
    assert_ne!(mapped, MAP_FAILED);
    mapped as usize
}

// SAFETY: each block has pages of its own, and is aligned as asked.
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promise.
        let Some(start) = START.get() else { return unsafe { System.alloc(layout) } };
        let size = layout.pad_to_align().size();
        let span = size.next_multiple_of(PAGE);
        let advance = |used: usize| used.checked_add(span + PAGE).filter(|end| *end <= ARENA);
        let Ok(used) = USED.fetch_update(Ordering::Relaxed, Ordering::Relaxed, advance) else {
            return null_mut();
        };
        // SAFETY: these pages of the arena were just taken.
        match unsafe {
            libc::mprotect((start + used) as _, span, libc::PROT_READ | libc::PROT_WRITE)
        } {
            0 => (start + used + span - size) as _,
            _ => null_mut(),
        }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promise, and fresh pages are zero.
        unsafe {
            if START.get().is_some() { self.alloc(layout) } else { System.alloc_zeroed(layout) }
        }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        let at = block as usize;
        // SAFETY: the block is no longer used, and its address tells where it came from.
        unsafe {
            if START.get().is_some_and(|start| (*start..start + ARENA).contains(&at)) {
                map_untouchable(at - at % PAGE, layout.size().next_multiple_of(PAGE), MAP_FIXED);
            } else {
                System.dealloc(block, layout);
            }
        }
    }
}
