//! Contexts that begin without a surface, or with an empty one.
//!
//! The emulation reads the state that depends on the surface once, when it starts. The driver may
//! set that state later, at the first real surface, and the emulation must follow.

use compat_gl::*;

use crate::system::Library;

/// OpenGL ES knows the draw buffer by this name only.
const FIRST_DRAW_BUFFER: GLenum = 0x8825;

/// Whether the context that has just started is one of these.
pub fn is_awaited() -> bool {
    untraced(|| emulated(GL_VIEWPORT))[2..].contains(&0)
}

/// Gives the driver the program's state, so that whatever differs later is the driver's doing.
pub fn before_leaving() {
    with_core(|| ());
}

/// Takes over what the driver changed as it made the context current.
pub fn after_entering(library: Library) {
    // SAFETY: this is the function's signature.
    let get = unsafe {
        std::mem::transmute::<*const std::ffi::c_void, unsafe extern "C" fn(GLenum, *mut GLint)>(
            library.require(c"glGetIntegerv"),
        )
    };
    let changed = |name| {
        let mut value = [0; 4];
        // SAFETY: the context is current, and each of the names has at most four values.
        unsafe {
            get(if name == GL_DRAW_BUFFER { FIRST_DRAW_BUFFER } else { name }, value.as_mut_ptr())
        };
        // Without a surface there are no buffers to report, but the program's choice stands.
        (value != emulated(name) && value != [0; 4]).then_some(value)
    };
    untraced(|| {
        // An open list would record these calls.
        if emulated(GL_LIST_INDEX)[0] != 0 {
            return;
        }
        if let Some([x, y, width, height]) = changed(GL_VIEWPORT) {
            glViewport(x, y, width, height);
        }
        if let Some([x, y, width, height]) = changed(GL_SCISSOR_BOX) {
            glScissor(x, y, width, height);
        }
        if let Some([buffer, ..]) = changed(GL_DRAW_BUFFER) {
            glDrawBuffer(buffer as GLenum);
        }
        if let Some([buffer, ..]) = changed(GL_READ_BUFFER) {
            glReadBuffer(buffer as GLenum);
        }
    });
}

fn emulated(name: GLenum) -> [GLint; 4] {
    let mut value = [0; 4];
    glGetIntegerv(name, &mut value);
    value
}
