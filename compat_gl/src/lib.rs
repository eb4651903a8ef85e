//! Fixed-function OpenGL on a core-profile context.
//!
//! The commands are safe functions under their C names, so that a port reads like its source:
//!
//! ```
//! use compat_gl::*;
//!
//! glBegin(GL_TRIANGLES);
//! glColor3f(1.0, 0.5, 0.0);
//! glVertex2f(-1.0, -1.0);
//! glVertex2f(1.0, -1.0);
//! glVertex2f(0.0, 1.0);
//! glEnd();
//! ```
//!
//! They act on the thread's current [`Context`], which knows no window system: it takes a function
//! loader. Call [`end_frame`] before each buffer swap.
//!
//! GLU 1.3 is here too, except NURBS.
//!
//! | C | Here |
//! |---|---|
//! | `const GLfloat *`, `GLint *` | A slice. One that is too short raises `GL_INVALID_OPERATION`. |
//! | `const void *` | Any [`Data`] |
//! | `void *` | A mutable slice of plain data |
//! | `GLboolean` | `bool` |
//! | `param`, `internalformat` | Any [`Number`] |

#![allow(non_snake_case)]

mod api;
mod backend;
mod client;
mod context;
mod emulator;
mod error;
mod geometry;
mod glu;
mod glut;
mod layout;
mod numbers;
mod pixels;
#[doc(hidden)]
pub mod private;
mod shader;
mod slot;
mod software;
mod state;
mod statistics;
mod types;
mod watch;

pub use api::arguments::{Data, NULL, Number, Offset};
#[doc(hidden)]
pub use api::ffi;
pub use api::manual::ResultBuffer;
pub use api::safe::*;
pub use api::{entry_point, get_proc_address};
pub use context::{
    Context, ContextError, Mode, ShareGroup, end_frame, flush, read_frame, take_statistics,
    untraced, with_core,
};
pub use glu::*;
pub use glut::*;
pub use statistics::Statistics;
pub use types::*;
