//! The driver's own legacy functions, and the queries that keep safe calls to them in bounds.

use std::ffi::{CStr, c_void};
use std::mem::transmute;

use crate::client::{ARRAY_NAMES, Address, Arrays};
use crate::error::{ContextError, INSIDE_BEGIN, Outcome, invalid_operation, require};
use crate::layout::{Direction, PixelStore};
use crate::types::*;

#[allow(clippy::all)]
mod generated {
    use super::*;
    include!(concat!(env!("OUT_DIR"), "/native.rs"));
}
use generated::Functions;

const CONTEXT_FLAGS: GLenum = 0x821E;
const CONTEXT_PROFILE_MASK: GLenum = 0x9126;
const PIXEL_PACK_BUFFER_BINDING: GLenum = 0x88ED;
const PIXEL_UNPACK_BUFFER_BINDING: GLenum = 0x88EF;

pub struct Native {
    pub functions: Functions,
}

/// Calls the driver if it has the function.
macro_rules! driver {
    ($native:expr, $function:ident($($argument:expr),*)) => {
        // SAFETY: the context is current, and each use below leaves room for what its query writes.
        $native.functions.$function.map(|function| unsafe { function($($argument),*) })
    };
}

impl Native {
    /// # Safety
    /// A driver context must be current, and `loader` must give its functions.
    pub unsafe fn new(loader: &mut dyn FnMut(&str) -> *const c_void) -> Result<Self, ContextError> {
        // SAFETY: the caller's promise.
        let native = Self { functions: unsafe { Functions::load(loader) } };
        let version = driver!(native, glGetString(GL_VERSION)).filter(|text| !text.is_null());
        // SAFETY: the driver gives a C string.
        let version = unsafe { CStr::from_ptr(version.ok_or(ContextError::NoContext)?.cast()) };
        let version = version.to_string_lossy().into_owned();

        // Old drivers know neither name, and leave the -1. Only a legacy profile has a matrix mode.
        let is_core = native.integer(CONTEXT_PROFILE_MASK) == 1;
        let is_forward_compatible = native.integer(CONTEXT_FLAGS).max(0) & 1 != 0;
        let has_matrices = native.integer(GL_MATRIX_MODE) >= 0;
        driver!(native, glGetError());
        match has_matrices && !is_core && !is_forward_compatible {
            true => Ok(native),
            false => Err(ContextError::NoLegacyProfile { version }),
        }
    }

    /// A single value, or -1 if the query fails.
    pub fn integer(&self, pname: GLenum) -> i32 {
        let mut value = -1;
        driver!(self, glGetIntegerv(pname, (&raw mut value).cast()));
        value
    }

    pub fn viewport(&self) -> [i32; 4] {
        let mut viewport = [0; 4];
        driver!(self, glGetIntegerv(GL_VIEWPORT, viewport.as_mut_ptr().cast()));
        viewport
    }

    pub fn take_error(&self) -> Option<GLenum> {
        driver!(self, glGetError()).filter(|code| *code != GL_NO_ERROR)
    }

    pub fn pointer(&self, pname: GLenum) -> *mut c_void {
        let mut pointer = std::ptr::null_mut::<c_void>();
        driver!(self, glGetPointerv(pname, (&raw mut pointer).cast()));
        pointer
    }

    pub fn level_parameter(&self, target: GLenum, level: i32, pname: GLenum) -> i32 {
        let mut value = 0;
        driver!(self, glGetTexLevelParameteriv(target, level, pname, (&raw mut value).cast()));
        value
    }

    pub fn map_orders(&self, target: GLenum) -> [i32; 2] {
        let mut orders = [1; 2];
        driver!(self, glGetMapiv(target, GL_ORDER, orders.as_mut_ptr().cast()));
        orders
    }

    pub fn pixel_store(&self, direction: Direction) -> Outcome<PixelStore> {
        let mut store = PixelStore::default();
        for (pname, value) in store.fields(direction) {
            *value = self.integer(pname);
        }
        require(store.alignment > 0, INSIDE_BEGIN)?;
        let binding = match direction {
            Direction::Pack => PIXEL_PACK_BUFFER_BINDING,
            Direction::Unpack => PIXEL_UNPACK_BUFFER_BINDING,
        };
        require(self.integer(binding) <= 0, invalid_operation("a pixel buffer object is bound"))?;
        Ok(store)
    }

    pub fn arrays(&self) -> Outcome<Arrays> {
        let active_texture = self.integer(GL_CLIENT_ACTIVE_TEXTURE);
        require(active_texture >= 0, INSIDE_BEGIN)?;
        let mut arrays = Arrays {
            array_buffer: self.integer(GL_ARRAY_BUFFER_BINDING) as GLuint,
            element_buffer: self.integer(GL_ELEMENT_ARRAY_BUFFER_BINDING) as GLuint,
            ..Arrays::default()
        };
        for names in &ARRAY_NAMES {
            for unit in 0..names.units() {
                driver!(self, glClientActiveTexture(GL_TEXTURE0 + unit as GLenum));
                let array = &mut arrays.slots[names.slot(unit)];
                array.pointer = Address::new(self.pointer(names.pointer));
                array.is_enabled = self.integer(names.array) != 0;
                if array.is_enabled {
                    array.size = names.size.map_or(array.size, |name| self.integer(name));
                    array.type_ =
                        names.type_.map_or(array.type_, |name| self.integer(name) as GLenum);
                    array.stride = self.integer(names.stride);
                    array.buffer = self.integer(names.buffer) as GLuint;
                }
            }
        }
        driver!(self, glClientActiveTexture(active_texture as GLenum));
        Ok(arrays)
    }

    pub fn buffer_parameter(&self, target: GLenum, pname: GLenum) -> i32 {
        let mut value = 0;
        driver!(self, glGetBufferParameteriv(target, pname, (&raw mut value).cast()));
        value
    }

    pub fn buffer_size(&self, name: GLuint) -> usize {
        let bound = self.integer(GL_ARRAY_BUFFER_BINDING) as GLuint;
        driver!(self, glBindBuffer(GL_ARRAY_BUFFER, name));
        let size = self.buffer_parameter(GL_ARRAY_BUFFER, GL_BUFFER_SIZE);
        driver!(self, glBindBuffer(GL_ARRAY_BUFFER, bound));
        size.try_into().unwrap_or(0)
    }

    pub fn read_element_buffer(&self, offset: usize, bytes: &mut [u8]) {
        let (offset, len, pointer) = (offset as isize, bytes.len() as isize, bytes.as_mut_ptr());
        driver!(self, glGetBufferSubData(GL_ELEMENT_ARRAY_BUFFER, offset, len, pointer.cast()));
    }
}
