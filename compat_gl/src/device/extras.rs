//! The core functions that glow lacks.

use std::ffi::{c_char, c_void};

use super::Loader;
use crate::error::ContextError;
use crate::types::*;

macro_rules! extras {
    ($($field:ident = $name:literal ($($parameter:ty),*) $(-> $result:ty)?;)*) => {
        pub struct Extras {
            $(pub $field: unsafe extern "system" fn($($parameter),*) $(-> $result)?,)*
        }

        impl Extras {
            /// # Safety
            /// `loader` must give null or the function of that name.
            unsafe fn find(loader: Loader) -> Option<Self> {
                Some(Self {$(
                    // SAFETY: the caller's promise.
                    $field: unsafe {
                        type Function = unsafe extern "system" fn($($parameter),*) $(-> $result)?;
                        std::mem::transmute::<*const c_void, Option<Function>>(loader($name))?
                    },
                )*})
            }
        }
    };
}

extras! {
    get_string = "glGetString"(GLenum) -> *const c_char;
    logic_op = "glLogicOp"(GLenum);
    multi_draw_arrays = "glMultiDrawArrays"(GLenum, *const i32, *const i32, i32);
    tex_sub_image_1d = "glTexSubImage1D"(GLenum, i32, i32, i32, GLenum, GLenum, *const c_void);
    copy_tex_sub_image_1d = "glCopyTexSubImage1D"(GLenum, i32, i32, i32, i32, i32);
}

impl Extras {
    /// Also makes sure that there is a context, without which glow would panic.
    ///
    /// # Safety
    /// `loader` must give null or the function of that name.
    pub unsafe fn load(loader: Loader) -> Result<Self, ContextError> {
        // SAFETY: the caller's promise.
        unsafe { Self::find(loader).filter(|extras| !(extras.get_string)(GL_VERSION).is_null()) }
            .ok_or(ContextError::NoContext)
    }
}
