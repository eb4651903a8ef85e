//! Turns the pointers of a C call into slices. A null pointer gives no data.

use std::ffi::c_void;

use bytemuck::Pod;

use crate::error::Outcome;
use crate::layout::{Layout, Pixels, PixelsOut};

/// A pointer that OpenGL keeps, or reads to an extent that only the emulator can work out.
#[derive(Clone, Copy, PartialEq)]
#[repr(transparent)]
pub struct Address(*const c_void);

impl Address {
    pub const NULL: Self = Self(std::ptr::null());

    /// # Safety
    /// Unless it is an offset into a buffer object, `pointer` must cover all that the specification
    /// has OpenGL read or write through it, whenever it does so.
    pub unsafe fn new(pointer: *const c_void) -> Self {
        Self(pointer)
    }

    pub fn pointer(self) -> *mut c_void {
        self.0.cast_mut()
    }

    pub fn offset(self) -> usize {
        self.0.addr()
    }

    /// A field of the same interleaved array.
    pub fn plus(self, bytes: usize) -> Self {
        Self(self.0.wrapping_byte_add(bytes))
    }

    /// The bytes that a draw reads. They must not be kept beyond it.
    pub fn read<'a>(self, start: usize, len: usize) -> Option<&'a [u8]> {
        // SAFETY: the promise of `new`.
        (!self.0.is_null()).then(|| unsafe { input(self.0.wrapping_byte_add(start), len) })
    }

    /// Sets an element of a selection or feedback buffer, within the size that came with it.
    pub fn write<T: Pod>(self, index: usize, value: T) {
        if !self.0.is_null() {
            // SAFETY: the promise of `new`.
            unsafe { self.pointer().cast::<T>().add(index).write_unaligned(value) }
        }
    }
}

/// # Safety
/// Here and below, `pointer` is null or valid for that many elements while the result lives.
#[inline]
pub unsafe fn input<'a, T>(pointer: *const c_void, len: usize) -> &'a [T] {
    // SAFETY: see above.
    if pointer.is_null() { &[] } else { unsafe { std::slice::from_raw_parts(pointer.cast(), len) } }
}

#[inline]
pub unsafe fn output<'a, T>(pointer: *mut c_void, len: usize) -> &'a mut [T] {
    match pointer.is_null() {
        true => &mut [],
        // SAFETY: as for `input`.
        false => unsafe { std::slice::from_raw_parts_mut(pointer.cast(), len) },
    }
}

/// Unlike the others, this one takes no null pointer: neither does any driver's `glVertex3fv`.
#[inline]
pub unsafe fn array<T, const N: usize>(pointer: *const c_void) -> [T; N] {
    // SAFETY: as for `input`.
    unsafe { pointer.cast::<[T; N]>().read_unaligned() }
}

pub unsafe fn addresses<'a>(pointer: *const c_void, count: i32) -> &'a [Address] {
    // SAFETY: as for `input`, and `Address` is a transparent pointer.
    unsafe { input(pointer, count.try_into().unwrap_or(0)) }
}

pub unsafe fn image<'a>(pointer: *const c_void, layout: Outcome<Layout>) -> Pixels<'a> {
    // SAFETY: as for `input`.
    let bytes = unsafe { input(pointer, layout.map_or(0, |layout| layout.len())) };
    Pixels { layout, bytes: bytes.into() }
}

pub unsafe fn image_output<'a>(pointer: *mut c_void, layout: Outcome<Layout>) -> PixelsOut<'a> {
    // SAFETY: as for `input`.
    let bytes = unsafe { output(pointer, layout.map_or(0, |layout| layout.len())) };
    PixelsOut { layout, bytes }
}
