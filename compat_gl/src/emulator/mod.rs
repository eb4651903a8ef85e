//! The emulation: one file a topic, each with the actions that `commands.txt` names.
//!
//! An action checks its arguments, then acts. If it fails, it has changed nothing.

mod accumulation;
mod array_draws;
mod arrays;
mod attribute_stack;
mod buffers;
mod capabilities;
mod derived;
mod diagonals;
mod draw;
mod evaluators;
mod feedback;
mod fragments;
mod get;
mod immediate;
mod lighting;
mod list_compiler;
mod lists;
mod mistakes;
mod names;
mod occlusion;
mod pixel_modes;
mod pixel_rectangles;
mod raster_position;
mod rasterization;
mod sprites;
mod texture;
mod transform;

use std::ffi::{CString, c_void};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

pub use arrays::read_number;
pub use evaluators::{Axis, MAX_EVAL_ORDER, map_shape};
pub use feedback::NameEdit;
pub use lists::{Node, list_name_size};
pub use mistakes::STACK_NAMES;
pub use texture::is_proxy;

use crate::backend::{Backend, Buffer};
use crate::client::Client;
use crate::context::ContextError;
use crate::error::*;
use crate::geometry::{Batch, Class};
use crate::pixels::PixelMaps;
use crate::software::WindowBatch;
use crate::state::{Change, Material, Matrices, State};
use crate::statistics::{Break, Statistics};
use crate::types::*;
use names::Table;

/// The objects that several contexts can share.
#[derive(Default)]
pub struct Shared {
    textures: Table<texture::Texture>,
    lists: Table<Arc<[Node]>>,
    buffers: Table<buffers::BufferObject>,
    /// How many contexts have ever used them.
    users: AtomicUsize,
    /// Of contexts that have ended, which may not have been current to delete them.
    leftovers: Mutex<Vec<Buffer>>,
}

pub struct Emulator {
    state: State,
    matrices: Matrices,
    pub client: Client,
    raster: raster_position::RasterPosition,
    color_index: f32,
    error: GLenum,
    /// What the current call did wrong, if there are debug reports.
    pub complaints: Option<Vec<Error>>,

    // Queued drawing. At most one of the two batches holds any.
    batch: Batch,
    batch_class: Class,
    /// For materials set within the open primitive: those of the vertices before each number.
    earlier_materials: Vec<(u32, [Material; 2])>,
    sprites: sprites::Sprites,
    window: WindowBatch,

    derived: derived::Derived,
    scratch: draw::Scratch,
    statistics: Statistics,
    backend: Backend,
    shared: Arc<Shared>,

    lists: lists::Lists,
    attribute_stack: Vec<attribute_stack::Saved>,
    client_stack: Vec<(GLbitfield, Client)>,
    own_textures: texture::OwnTextures,
    pixel_maps: PixelMaps,
    evaluators: evaluators::Evaluators,
    feedback: feedback::RenderMode,
    queries: occlusion::Queries,
    accumulation: accumulation::Accumulation,
    strings: [CString; 4],
}

impl Drop for Emulator {
    fn drop(&mut self) {
        if let Ok(mut leftovers) = self.shared.leftovers.lock() {
            leftovers.extend(self.backend.own_buffers());
        }
    }
}

impl Emulator {
    /// # Safety
    /// As for `Backend::new`. `shared` must come from a context whose driver objects this one shares.
    pub unsafe fn new(
        loader: &mut dyn FnMut(&str) -> *const c_void,
        shared: Arc<Shared>,
    ) -> Result<Self, ContextError> {
        // SAFETY: the caller's promise.
        let mut backend = unsafe { Backend::new(loader) }?;
        shared.users.fetch_add(1, Ordering::Relaxed);
        if let Ok(mut leftovers) = shared.leftovers.lock() {
            leftovers.drain(..).for_each(|buffer| backend.delete_buffer(buffer));
        }
        let mut state = State { scissor: backend.integers(GL_SCISSOR_BOX), ..State::default() };
        state.viewport.rectangle = backend.integers(GL_VIEWPORT);
        [state.color.draw_buffer] = backend.integers(GL_DRAW_BUFFER).map(i32::cast_unsigned);
        [state.pixel.read_buffer] = backend.integers(GL_READ_BUFFER).map(i32::cast_unsigned);
        Ok(Self {
            state,
            matrices: Matrices::default(),
            client: Client::default(),
            raster: Default::default(),
            color_index: 1.0,
            error: GL_NO_ERROR,
            complaints: crate::watch::debug::is_on().then(Vec::new),
            batch: Batch::default(),
            batch_class: Class::default(),
            earlier_materials: vec![],
            sprites: Default::default(),
            window: WindowBatch::default(),
            derived: Default::default(),
            scratch: Default::default(),
            statistics: Statistics::default(),
            shared,
            lists: Default::default(),
            attribute_stack: vec![],
            client_stack: vec![],
            own_textures: texture::OwnTextures::new(&mut backend),
            pixel_maps: PixelMaps::default(),
            evaluators: Default::default(),
            feedback: Default::default(),
            queries: Default::default(),
            accumulation: accumulation::Accumulation::new(state.viewport.rectangle),
            strings: get::strings(&backend),
            backend,
        })
    }

    /// The batch, unless vertices must go to a display list.
    #[inline]
    pub fn open_batch(&mut self) -> Option<&mut Batch> {
        (!self.is_recording()).then_some(&mut self.batch)
    }

    #[inline]
    pub fn require_outside(&self) -> Outcome {
        require(
            !self.batch.is_open(),
            invalid_operation("the command is not allowed between glBegin and glEnd"),
        )
    }

    #[cold]
    fn raise(&mut self, error: Error) {
        self.complain(error);
        self.set_error(error.code);
    }

    pub fn set_error(&mut self, code: GLenum) {
        if self.error == GL_NO_ERROR {
            self.error = code;
        }
    }

    pub fn take_statistics(&mut self) -> Statistics {
        let mut statistics = std::mem::take(&mut self.statistics);
        statistics.calls = std::mem::take(&mut self.batch.fast_calls);
        statistics.draws = std::mem::take(&mut self.backend.draws);
        statistics
    }

    pub fn viewport(&self) -> [i32; 4] {
        self.state.viewport.rectangle
    }

    #[inline]
    pub fn settle<T: Default>(&mut self, outcome: Outcome<T>) -> T {
        outcome.unwrap_or_else(|error| {
            self.raise(error);
            T::default()
        })
    }

    /// The driver finds some errors for us, such as a missing buffer or a lack of memory.
    pub fn take_error(&mut self) -> Outcome<GLenum> {
        let (ours, drivers) = (std::mem::take(&mut self.error), self.backend.take_error());
        Ok(if ours == GL_NO_ERROR { drivers } else { ours })
    }

    /// Sets a piece of state. Only a real change ends the batch.
    #[inline]
    fn set<T: PartialEq>(
        &mut self,
        change: Change,
        field: impl Fn(&mut State) -> &mut T,
        value: T,
    ) -> Outcome {
        if *field(&mut self.state) != value {
            self.announce(change);
            *field(&mut self.state) = value;
        }
        Ok(())
    }

    /// To be called before the change is made, while queued vertices can still be drawn without it.
    #[inline]
    fn announce(&mut self, change: Change) {
        if change != Change::Inert {
            self.submit_for(Break::State(change));
            self.derived.invalidate(change);
        }
    }
}
