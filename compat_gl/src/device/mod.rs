//! The only code that calls the core-profile driver. It knows nothing of legacy OpenGL. It
//! remembers what the driver has, and skips calls that would change nothing.
//!
//! Every `unsafe` block here rests on the promise of `Device::new`: the context is current. Blocks
//! that hand the driver memory say why it is large enough.

mod buffers;
mod capabilities;
mod extras;
mod framebuffer;
mod programs;
mod settings;
mod stream;
mod textures;
mod vertices;

use std::sync::atomic::{AtomicU64, Ordering};

use glow::HasContext;

pub use buffers::Buffer;
pub use capabilities::{Capabilities, Workarounds};
pub use framebuffer::{Counter, Query};
pub use programs::{Location, Program};
pub use settings::{SWITCHES, Settings, Viewport};
pub use textures::{Image, Sampler, Texture, UNITS};
pub use vertices::Input;

use crate::error::ContextError;
use crate::layout::{Direction, PixelStore};
use crate::types::*;

/// Gives the address of the driver's function of a name, or null.
pub type Loader<'a> = &'a mut dyn FnMut(&str) -> *const std::ffi::c_void;

pub struct Device {
    gl: glow::Context,
    extras: extras::Extras,
    pub capabilities: Capabilities,
    pub workarounds: Workarounds,
    pub draws: u64,
    unflushed_vertices: usize,
    vertex_array: glow::VertexArray,
    stream: stream::Stream,
    known: Known,
}

/// What the driver's state is known to be.
#[derive(Default)]
struct Known {
    settings: Option<Settings>,
    clear_values: Option<([f32; 4], f64, i32)>,
    program: Option<Program>,
    array_buffer: Option<Buffer>,
    element_buffer: Option<Buffer>,
    inputs: vertices::KnownInputs,
    textures: textures::KnownTextures,
    stores: [Option<PixelStore>; 2],
}

/// What lasts as long as the driver's share group, unless one of its contexts deletes it.
pub enum Object {
    Buffer(Buffer),
    Texture(Texture),
    Program(Program),
    Fence(stream::Fence),
}

/// Drivers reuse the names of deleted objects, so what is known of them goes by these.
fn serial_number() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

impl Device {
    /// # Safety
    /// `loader` must give the functions of a context that is current during every later call.
    pub unsafe fn new(loader: Loader) -> Result<Self, ContextError> {
        // SAFETY: the caller's promise.
        unsafe {
            let extras = extras::Extras::load(loader)?;
            let gl = glow::Context::from_loader_function(loader);
            let (capabilities, workarounds) = capabilities::read(&gl)?;
            let mut device = Self {
                vertex_array: gl.create_vertex_array().map_err(|_| ContextError::NoContext)?,
                stream: stream::Stream::new(&gl),
                known: Known::default(),
                draws: 0,
                unflushed_vertices: 0,
                gl,
                extras,
                capabilities,
                workarounds,
            };
            device.reclaim();
            Ok(device)
        }
    }

    /// Undoes what others would not expect of a core context, before they use it.
    pub fn lend(&mut self, settings: Settings) {
        self.apply(&Settings { clip_distances: 0, ..settings });
        for direction in [Direction::Pack, Direction::Unpack] {
            self.set_pixel_store(direction, PixelStore::INITIAL);
        }
        // SAFETY: the context is current.
        unsafe {
            self.gl.use_program(None);
            self.gl.bind_vertex_array(None);
            self.gl.bind_buffer(GL_ARRAY_BUFFER, None);
            self.gl.disable(glow::PROGRAM_POINT_SIZE);
        }
        self.unbind_textures();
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
            (0..UNITS).for_each(|unit| self.gl.bind_sampler(unit as u32, None));
        }
        self.disable_inputs();
    }

    pub fn delete(&mut self, object: Object) {
        // SAFETY: the context is current, and a fence has one owner.
        unsafe {
            match object {
                Object::Buffer(buffer) => self.gl.delete_buffer(buffer.raw),
                Object::Texture(texture) => self.gl.delete_texture(texture.raw),
                Object::Program(program) => self.gl.delete_program(program.0),
                Object::Fence(fence) => self.gl.delete_sync(fence.0),
            }
        }
    }

    /// The first `N` values of a driver's parameter that has at most four.
    pub fn integers<const N: usize>(&self, pname: GLenum) -> [i32; N] {
        let mut values = [0; 4];
        // SAFETY: the context is current, and our callers name no larger parameter.
        unsafe { self.gl.get_parameter_i32_slice(pname, &mut values) };
        std::array::from_fn(|i| values[i])
    }

    pub fn take_error(&self) -> GLenum {
        // SAFETY: the context is current.
        unsafe { self.gl.get_error() }
    }

    pub fn flush(&mut self, waits: bool) {
        self.unflushed_vertices = 0;
        // SAFETY: the context is current.
        unsafe { if waits { self.gl.finish() } else { self.gl.flush() } }
    }
}
