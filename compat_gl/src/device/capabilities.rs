//! What the driver can do and where it needs help, read once when the context starts.
//!
//! `COMPAT_GL_DISABLE` switches off the flags that it names, so that one driver can run both sides.

use glow::HasContext;

use crate::error::ContextError;
use crate::types::*;

pub struct Capabilities {
    /// The vendor, the renderer and the version.
    pub names: [String; 3],
    /// The longest side of a 1D, 2D, 3D and cube map texture.
    pub texture_sides: [i32; 4],
    pub viewport_side: i32,
    /// Buffers can stay mapped while the driver draws from them.
    pub buffer_storage: bool,
}

#[derive(Clone, Copy)]
pub struct Workarounds {
    /// The driver piles up all triangles in main memory until a flush, so flush now and then.
    pub paced_flushes: bool,
    /// Its own quads have the other diagonal unless they are clipped.
    pub first_corner_quads: bool,
    /// Mesa's points reach a row past the scissor box, so draw them as rectangles under that test.
    pub scissored_points: bool,
}

/// # Safety
/// The context must be current.
pub unsafe fn read(gl: &glow::Context) -> Result<(Capabilities, Workarounds), ContextError> {
    // SAFETY: the caller's promise, and the viewport has two sides.
    let mut capabilities = unsafe {
        let mut viewport = [0; 2];
        gl.get_parameter_i32_slice(GL_MAX_VIEWPORT_DIMS, &mut viewport);
        let [flat, deep, cube] =
            [GL_MAX_TEXTURE_SIZE, GL_MAX_3D_TEXTURE_SIZE, GL_MAX_CUBE_MAP_TEXTURE_SIZE]
                .map(|limit| gl.get_parameter_i32(limit));
        Capabilities {
            names: [GL_VENDOR, GL_RENDERER, GL_VERSION].map(|name| gl.get_parameter_string(name)),
            texture_sides: [flat, flat, deep, cube],
            viewport_side: viewport[0].min(viewport[1]),
            buffer_storage: gl.supported_extensions().contains("GL_ARB_buffer_storage"),
        }
    };
    if gl.version().is_embedded || (gl.version().major, gl.version().minor) < (3, 3) {
        return Err(ContextError::TooOld { version: capabilities.names[2].clone() });
    }
    let is_software = capabilities.names[1].contains("llvmpipe");
    let mut workarounds = Workarounds {
        paced_flushes: is_software,
        first_corner_quads: is_software,
        scissored_points: true,
    };
    disable(&mut [
        ("buffer_storage", &mut capabilities.buffer_storage),
        ("paced_flushes", &mut workarounds.paced_flushes),
        ("first_corner_quads", &mut workarounds.first_corner_quads),
        ("scissored_points", &mut workarounds.scissored_points),
    ])?;
    Ok((capabilities, workarounds))
}

fn disable(flags: &mut [(&str, &mut bool)]) -> Result<(), ContextError> {
    let list = std::env::var("COMPAT_GL_DISABLE").unwrap_or_default();
    for name in list.split([',', ' ']).filter(|name| !name.is_empty()) {
        let Some((_, flag)) = flags.iter_mut().find(|flag| flag.0 == name) else {
            let known = Vec::from_iter(flags.iter().map(|flag| flag.0)).join(", ");
            return Err(ContextError::UnknownSwitch { name: name.to_owned(), known });
        };
        **flag = false;
    }
    Ok(())
}
