//! The only code that calls the core-profile driver. It remembers what the driver has, and skips
//! calls that would change nothing.
//!
//! Every `unsafe` block here rests on the promise of `Backend::new`: the context is current. Blocks
//! that hand the driver memory say why it is large enough.

mod buffers;
mod extras;
mod framebuffer;
mod palette;
mod pipeline;
mod programs;
mod quads;
mod stream;
mod textures;
mod vertices;

use std::ffi::c_void;
use std::sync::atomic::{AtomicU64, Ordering};

use glow::HasContext;

pub use buffers::Buffer;
pub use framebuffer::Query;
pub use pipeline::Pipeline;
pub use textures::{Image, Texture};
pub use vertices::{Input, Inputs};

use crate::context::ContextError;
use crate::layout::{Direction, PixelStore};
use crate::state::TEXTURE_TARGETS;
use crate::types::*;

pub struct Backend {
    gl: glow::Context,
    extras: extras::Extras,
    pub limits: Limits,
    pub draws: u64,
    unflushed_vertices: usize,
    vertex_array: glow::VertexArray,
    stream: stream::Stream,
    quad_indices: quads::QuadIndices,
    programs: programs::Programs,
    palette: palette::Palette,
    /// For `glDrawPixels` and for `glBitmap`.
    pixel_textures: [Texture; 2],
    known: Known,
}

pub struct Limits {
    pub texture_size: i32,
    pub texture_3d_size: i32,
    pub cube_map_size: i32,
    pub viewport_size: i32,
    pub is_llvmpipe: bool,
}

/// What the driver's state is known to be.
#[derive(Default)]
struct Known {
    pipeline: Option<Pipeline>,
    clear_values: Option<([f32; 4], f64, i32)>,
    program: Option<glow::Program>,
    array_buffer: Option<Buffer>,
    element_buffer: Option<Buffer>,
    inputs: vertices::KnownInputs,
    textures: textures::KnownTextures,
    stores: [Option<PixelStore>; 2],
}

/// Drivers reuse the names of deleted objects, so what is known of them goes by these.
fn serial_number() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

impl Backend {
    /// # Safety
    /// `loader` must give the functions of a context that is current during every later call.
    pub unsafe fn new(loader: &mut dyn FnMut(&str) -> *const c_void) -> Result<Self, ContextError> {
        // SAFETY: the caller's promise.
        unsafe {
            let extras = extras::Extras::load(loader)?;
            let gl = glow::Context::from_loader_function(loader);
            if gl.version().is_embedded || (gl.version().major, gl.version().minor) < (3, 3) {
                return Err(ContextError::TooOld { version: gl.get_parameter_string(GL_VERSION) });
            }
            let mut viewport = [0; 2];
            gl.get_parameter_i32_slice(GL_MAX_VIEWPORT_DIMS, &mut viewport);
            let limits = Limits {
                texture_size: gl.get_parameter_i32(GL_MAX_TEXTURE_SIZE),
                texture_3d_size: gl.get_parameter_i32(GL_MAX_3D_TEXTURE_SIZE),
                cube_map_size: gl.get_parameter_i32(GL_MAX_CUBE_MAP_TEXTURE_SIZE),
                is_llvmpipe: gl.get_parameter_string(GL_RENDERER).contains("llvmpipe"),
                viewport_size: viewport[0].min(viewport[1]),
            };
            let mut backend = Self {
                vertex_array: gl.create_vertex_array().map_err(|_| ContextError::NoContext)?,
                stream: stream::Stream::new(&gl),
                quad_indices: [None; 2],
                pixel_textures: [(); 2].map(|()| Texture::new(&gl, GL_TEXTURE_2D)),
                programs: programs::Programs::default(),
                palette: palette::Palette::new(&gl),
                known: Known::default(),
                draws: 0,
                unflushed_vertices: 0,
                gl,
                extras,
                limits,
            };
            backend.reclaim();
            Ok(backend)
        }
    }

    /// Undoes what others would not expect of a core context, before they use it.
    pub fn lend(&mut self, pipeline: Pipeline) {
        self.set_pipeline(&pipeline.without_clip_planes());
        for direction in [Direction::Pack, Direction::Unpack] {
            self.set_pixel_store(direction, PixelStore::INITIAL);
        }
        // SAFETY: the context is current.
        unsafe {
            self.gl.use_program(None);
            self.gl.bind_vertex_array(None);
            self.gl.bind_buffer(GL_ARRAY_BUFFER, None);
            self.gl.disable(glow::PROGRAM_POINT_SIZE);
            // Unit 0 comes last, and stays the active one.
            for unit in (0..textures::UNITS).rev() {
                self.gl.active_texture(GL_TEXTURE0 + unit as GLenum);
                for target in TEXTURE_TARGETS.into_iter().chain([glow::TEXTURE_BUFFER]) {
                    self.gl.bind_texture(target, None);
                }
            }
        }
    }

    /// Forgets what is known of the driver, and sets what we rely on, after others have used it.
    pub fn reclaim(&mut self) {
        self.known = Known::default();
        // SAFETY: the context is current. With no pixel buffer, image pointers are what they seem.
        unsafe {
            self.gl.bind_vertex_array(Some(self.vertex_array));
            self.gl.bind_buffer(glow::PIXEL_PACK_BUFFER, None);
            self.gl.bind_buffer(glow::PIXEL_UNPACK_BUFFER, None);
            self.gl.enable(glow::PROGRAM_POINT_SIZE);
            self.gl.disable(glow::PRIMITIVE_RESTART);
            for unit in 0..textures::UNITS {
                self.gl.bind_sampler(unit as u32, None);
            }
        }
        self.disable_inputs();
    }

    /// The buffers that only this context uses, though they last as long as its share group.
    pub fn own_buffers(&self) -> impl Iterator<Item = Buffer> {
        self.stream
            .buffers()
            .chain(self.quad_indices.into_iter().flatten())
            .chain([self.palette.buffer])
    }

    /// The first `N` values of a driver's parameter that has at most four.
    pub fn integers<const N: usize>(&self, pname: GLenum) -> [i32; N] {
        let mut values = [0; 4];
        // SAFETY: the context is current, and our callers name no larger parameter.
        unsafe { self.gl.get_parameter_i32_slice(pname, &mut values) };
        std::array::from_fn(|i| values[i])
    }

    pub fn string(&self, name: GLenum) -> String {
        // SAFETY: the context is current.
        unsafe { self.gl.get_parameter_string(name) }
    }

    pub fn take_error(&self) -> GLenum {
        // SAFETY: the context is current.
        unsafe { self.gl.get_error() }
    }

    pub fn flush(&mut self) {
        self.unflushed_vertices = 0;
        // SAFETY: the context is current.
        unsafe { self.gl.flush() }
    }

    pub fn finish(&mut self) {
        self.unflushed_vertices = 0;
        // SAFETY: the context is current.
        unsafe { self.gl.finish() }
    }
}
