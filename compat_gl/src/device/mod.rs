//! The only code that calls the driver: OpenGL 3.3 core, OpenGL ES 3.0 or WebGL 2. It knows nothing
//! of legacy OpenGL. It remembers what the driver has, and skips calls that would change nothing.
//!
//! Every `unsafe` block here rests on the promise of `Device::new`: the context is current. Blocks
//! that hand the driver memory say why it is large enough.

mod accumulation;
mod buffers;
mod canvas;
mod capabilities;
mod capture;
mod compressed;
mod driver;
mod framebuffer;
mod images;
mod pacing;
mod pipeline;
mod programs;
mod readback;
mod resolve;
mod settings;
mod stream;
mod surface;
mod tables;
mod targets;
mod textures;
mod vertices;

use std::sync::atomic::{AtomicU64, Ordering};

use glow::HasContext;

pub use accumulation::{Accumulation, Blend, sums_reader};
pub use buffers::{Buffer, Role};
pub use canvas::Buffers;
pub use capabilities::{Capabilities, Workarounds};
pub use driver::{Driver, Glow, Loader};
pub use framebuffer::{Counter, Query};
pub use images::Image;
pub use programs::{Location, Numbers, Program};
pub use settings::{SWITCHES, Settings, StencilSide, Viewport};
pub use surface::{Surface, Window};
pub use tables::{TABLE_WIDTH, Table};
pub use targets::{Attached, Renderbuffer, Target};
pub use textures::{Sampler, Texture, UNITS};
pub use vertices::Input;

use crate::error::ContextError;
use crate::layout::{Direction, PixelStore};
use crate::types::*;

pub struct Device {
    gl: Glow,
    extras: Option<driver::Extras>,
    pipeline: Option<pipeline::Pipeline>,
    /// Without one, the driver's own framebuffer has all the buffers that there are.
    pub surface: Option<Surface>,
    /// Kept where there is no surface to hold it.
    window: Option<Box<dyn Window>>,
    pub capabilities: Capabilities,
    pub workarounds: Workarounds,
    pub draws: u64,
    pile: pacing::Pile,
    vertex_array: glow::VertexArray,
    /// For each role.
    streams: [stream::Stream; 2],
    /// Those of `readback`, once they were needed.
    readers: [Option<Program>; 2],
    /// The framebuffer objects that are bound in place of the window, in the order of `Direction`.
    targets: [Option<Target>; 2],
    /// What was bound before them, which a host may have chosen.
    window_targets: [Option<Target>; 2],
    /// The texture units that may have something bound, as bits.
    used_units: u32,
    /// Working room for pixels on their way to RGBA.
    strip: Vec<u32>,
    known: Known,
}

/// What the driver's state is known to be.
#[derive(Default)]
struct Known {
    settings: Option<Settings>,
    clear_values: Option<([f32; 4], f64, i32)>,
    program: Option<Program>,
    /// Whether the pipeline is bound, and no program hides it.
    uses_pipeline: bool,
    /// For each role.
    buffers: [Option<Buffer>; 2],
    inputs: vertices::KnownInputs,
    textures: textures::KnownTextures,
    stores: [Option<PixelStore>; 2],
    is_multisampled: Option<bool>,
}

/// What lasts as long as the driver's share group, unless one of its contexts deletes it.
pub enum Object {
    Buffer(Buffer),
    Texture(Texture),
    Program(Program),
    Fence(stream::Fence),
    Renderbuffer(glow::Renderbuffer),
}

/// Drivers reuse the names of deleted objects, so what is known of them goes by these.
fn serial_number() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

impl Device {
    /// # Safety
    /// The driver's context must be current, now and during every later call.
    pub unsafe fn new(Driver { gl, extras, pipelines }: Driver) -> Result<Self, ContextError> {
        // SAFETY: the caller's promise.
        unsafe {
            let (capabilities, workarounds) =
                capabilities::read(&gl, extras.is_some(), pipelines.is_some())?;
            let mut device = Self {
                vertex_array: gl.create_vertex_array().map_err(|_| ContextError::NoContext)?,
                streams: [Role::Vertices, Role::Indices].map(|role| stream::Stream::new(&gl, role)),
                pipeline: pipelines
                    .filter(|_| workarounds.separate_stages)
                    .map(|it| pipeline::Pipeline::new(it)),
                readers: [None; 2],
                surface: None,
                window: None,
                strip: vec![],
                targets: [None; 2],
                window_targets: [None; 2],
                used_units: 0,
                known: Known::default(),
                draws: 0,
                pile: pacing::Pile::new(workarounds.paced_flushes),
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
            if !self.capabilities.is_es {
                self.gl.disable(glow::PROGRAM_POINT_SIZE);
            }
        }
        self.unbind_pipeline();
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
            if !self.capabilities.is_es {
                self.gl.enable(glow::PROGRAM_POINT_SIZE);
                self.gl.disable(glow::PRIMITIVE_RESTART);
            }
            (0..UNITS).for_each(|unit| self.gl.bind_sampler(unit as u32, None));
        }
        self.disable_inputs();
        self.bind_targets();
    }

    /// Gives up the device's own objects when the context ends.
    pub fn abandon(&mut self) -> impl Iterator<Item = Object> {
        let readers = self.readers.into_iter().flatten().map(Object::Program);
        let surface = self.surface.take().into_iter().flat_map(Surface::into_objects);
        let others = readers.chain(surface).chain(self.pile.fence.take().map(Object::Fence));
        self.streams.iter_mut().flat_map(stream::Stream::abandon).chain(others)
    }

    pub fn delete(&mut self, object: Object) {
        // SAFETY: the context is current, and a fence has one owner.
        unsafe {
            match object {
                Object::Buffer(buffer) => self.gl.delete_buffer(buffer.raw),
                Object::Texture(texture) => self.gl.delete_texture(texture.raw),
                Object::Program(program) => self.gl.delete_program(program.0),
                Object::Fence(fence) => self.gl.delete_sync(fence.0),
                Object::Renderbuffer(buffer) => self.gl.delete_renderbuffer(buffer),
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
        self.pile.height = 0;
        // SAFETY: the context is current.
        unsafe { if waits { self.gl.finish() } else { self.gl.flush() } }
    }
}
