//! The OpenGL Utility Library, built on the safe commands so that it serves both paths.
//!
//! It covers GLU 1.3 except NURBS, which are left out.

mod mipmap;
mod pixel_data;
mod project;
mod quadric;
mod resample;
mod scale;
mod strings;
mod tess;
mod texel;
mod view;

pub use mipmap::*;
pub use project::{gluPickMatrix, gluProject, gluUnProject, gluUnProject4};
pub use quadric::*;
pub use scale::gluScaleImage;
pub use strings::*;
pub use tess::*;
pub use view::{gluLookAt, gluOrtho2D, gluPerspective};

use crate::GLint;

/// A GLU function was given a constant that it does not take.
pub const GLU_INVALID_ENUM: GLint = 100_900;
/// A GLU function was given a size out of range, or too little data.
pub const GLU_INVALID_VALUE: GLint = 100_901;
/// A GLU function could not get the memory that it needs.
pub const GLU_OUT_OF_MEMORY: GLint = 100_902;
/// A GLU function was given arguments that do not go together.
pub const GLU_INVALID_OPERATION: GLint = 100_904;
