//! Turns the state and the caller's geometry into draws on the device.
//!
//! ```text
//!             ┌─ batches, sprites, meshes, arrays ─┐
//! Renderer ───┼─ strokes ──────────────────────────┼─► Painter::prepare ─► device
//! (the queue) ├─ software ─► window ───────────────┘
//!             └─ software ─► feedback
//! ```

mod accumulation;
mod arenas;
mod arrays;
mod batches;
mod buffers;
mod diagonals;
mod fallback;
mod feedback;
mod framebuffer;
mod geometry;
mod inputs;
mod linker;
mod lists;
mod logic_ops;
mod memo;
mod mesh;
mod painter;
mod palettes;
mod programs;
mod routes;
mod settings;
mod shader;
mod shared;
mod software;
mod sprites;
mod stipple;
mod strokes;
mod targets;
mod texture_images;
mod textures;
mod user;
mod window;

use std::sync::Arc;

pub use buffers::BufferObject;
pub use feedback::{Feedback, Output};
pub use framebuffer::Framebuffer;
pub use geometry::{Batch, Class, Primitive};
pub use lists::{Compiler, Node, Step};
pub use logic_ops::as_blend;
use shader::Transform;
pub use shared::Shared;
pub use software::Vertex;
pub use targets::{Attachment, Target, Targets};
pub use texture_images::{ImageEditor, Place};
pub use user::{Executable, UserShaders};
pub use window::Placement;

pub use crate::device::{Buffers, Capabilities, Driver, Glow, Loader, Query, Surface, Window};
use crate::device::{Counter, Device, Object};
use crate::error::*;
use crate::layout::{Direction, Layout};
use crate::pixels;
use crate::state::{Change, State};
use crate::statistics::{Break, Statistics};
use crate::types::*;
use painter::Painter;
use textures::Textures;

/// Holds drawing back for as long as the state stays the same, and chooses how it is drawn.
pub struct Renderer {
    painter: Painter,
    /// Has the current values too. At most one of it and `window` holds any drawing.
    pub batch: Batch,
    window: window::Window,
    class: Class,
    /// Whether the batch has both lines and polygons. `class` is then the last primitive's.
    is_mixed: bool,
    pub accumulator: accumulation::Accumulator,
    strokes: strokes::Strokes,
    memo: memo::Memo,
    sprites: sprites::Sprites,
    streamer: batches::Streamer,
    software: software::Software,
    pub feedback: Feedback,
    statistics: Statistics,
    /// Why queued drawing was lost, which no command was there to report.
    fault: Outcome,
}

impl Renderer {
    /// Also gives the state that the context starts in.
    ///
    /// # Safety
    /// As for `Device::new`. All users of `shared` must share their objects in the driver too.
    pub unsafe fn new(driver: Driver, shared: Arc<Shared>) -> Result<(Self, State), ContextError> {
        // SAFETY: the caller's promise.
        let mut device = unsafe { Device::new(driver) }?;
        let mut state = State { scissor: device.integers(GL_SCISSOR_BOX), ..State::default() };
        state.viewport.rectangle = device.integers(GL_VIEWPORT);
        [state.color.draw_buffers[0], state.pixel.read_buffer] =
            [GL_DRAW_BUFFER, GL_READ_BUFFER].map(|it| device.framebuffer_value(it).cast_unsigned());
        let mut renderer = Self {
            window: window::Window::new(&mut device),
            painter: Painter::new(device, shared),
            batch: Batch::default(),
            class: Class::default(),
            is_mixed: false,
            accumulator: Default::default(),
            strokes: Default::default(),
            memo: Default::default(),
            sprites: Default::default(),
            streamer: Default::default(),
            software: Default::default(),
            feedback: Feedback::default(),
            statistics: Statistics::default(),
            fault: Ok(()),
        };
        renderer.accumulator.cover(state.viewport.rectangle);
        Ok((renderer, state))
    }

    pub fn capabilities(&self) -> &Capabilities {
        &self.painter.device.capabilities
    }

    /// A value of the device or its framebuffer, such as `GL_SAMPLES` or `GL_DEPTH_BITS`.
    pub fn device_value(&self, pname: GLenum) -> i32 {
        self.painter.device.framebuffer_value(pname)
    }

    /// Such as `GL_DEPTH_BITS`, of the framebuffer that is read or drawn to.
    pub fn buffer_bits(&self, direction: Direction, pname: GLenum) -> i32 {
        self.painter.device.framebuffer_bits(direction, pname)
    }

    /// Announce a change before making it.
    #[inline]
    pub fn user(&mut self) -> &mut UserShaders {
        &mut self.painter.user
    }

    /// Whether the program's own shaders may be drawing, which can read any state and any texture.
    #[inline]
    pub fn is_programmed(&self, state: &State) -> bool {
        self.painter.user.may_be_in_use(state)
    }

    /// The window's buffers, if they are ours and not the driver's.
    pub fn surface(&mut self) -> Option<&mut Surface> {
        self.painter.device.surface.as_mut()
    }

    /// What went wrong in queued drawing, or else what the driver found, such as a lack of memory.
    pub fn take_fault(&mut self) -> Outcome {
        let code = self.painter.device.take_error();
        let drivers = require(code == GL_NO_ERROR, Error { code, reason: "the driver raised it" });
        std::mem::replace(&mut self.fault, Ok(())).and(drivers)
    }

    pub fn take_statistics(&mut self) -> Statistics {
        let mut statistics = std::mem::take(&mut self.statistics);
        statistics.calls = std::mem::take(&mut self.batch.fast_calls);
        statistics.draws = std::mem::take(&mut self.painter.device.draws);
        statistics
    }

    #[inline]
    pub fn begin(&mut self, state: &State, class: Class, mode: GLenum) {
        self.start_primitives(state, class);
        self.batch.begin(mode);
        self.batch.ends_plainly = !self.painter.user.follows_color(state);
    }

    #[inline]
    pub fn end(&mut self, state: &State) -> Outcome {
        self.batch.end(None);
        self.finish_primitives(state)
    }

    /// For a primitive that a display list could not make part of a mesh.
    pub fn end_listed(&mut self, state: &State) -> Outcome {
        self.batch.end_in_mesh();
        self.end(state)
    }

    #[inline]
    fn start_primitives(&mut self, state: &State, class: Class) {
        if class != self.class || self.batch.is_empty() {
            match !self.batch.is_empty() && self.can_mix(state, class) {
                true => self.is_mixed = true,
                false => self.submit(state, Break::OtherPrimitive),
            }
            self.class = class;
        }
        self.update_palettes(state);
    }

    #[inline]
    fn finish_primitives(&mut self, state: &State) -> Outcome {
        if self.batch.has_run_out {
            self.sprites.clear();
            self.painter.uniforms.shrink_palettes();
            return self.batch.start_anew();
        }
        if self.batch.is_full() {
            self.submit(state, Break::FullBatch);
        }
        if self.painter.user.follows_color(state) {
            self.submit(state, Break::State(Change::Lighting));
        }
        Ok(())
    }

    /// Draws the batch in the middle of a primitive, if that can go on afterwards as if it were whole.
    pub fn cut(&mut self, state: &State, reason: Break) {
        if let Some(mode) = self.batch.mode_to_resume().filter(|_| !self.batch.has_run_out) {
            self.batch.end(None);
            self.submit(state, reason);
            self.batch.begin(mode);
        }
    }

    /// To be called before the state changes, while what is queued can still be drawn with it.
    #[inline]
    pub fn announce(&mut self, state: &State, change: Change) {
        self.submit(state, Break::State(change));
        self.painter.invalidate(change);
    }

    /// Like `announce`, for what sprites may differ in: blending, or else the active texture unit.
    #[inline]
    pub fn announce_look(&mut self, state: &State, change: Change) {
        let may_wait = (change == Change::Fragments || state.texture.active_unit == 0)
            && self.class == Class::Polygons
            && !self.is_mixed
            && self.feedback.is_rendering()
            && !self.is_programmed(state);
        if !(may_wait && self.sprites.try_to_end_run(&self.painter, state, &mut self.batch)) {
            self.submit(state, Break::State(change));
        }
        self.painter.invalidate(change);
    }

    /// Like `announce`. Filled polygons can wait, and no shader's text depends on it.
    pub fn announce_line_width(&mut self, state: &State) {
        if self.class != Class::Polygons
            || self.is_mixed
            || state.common_face_mode() != Some(GL_FILL)
        {
            self.submit(state, Break::State(Change::Rasterization));
        }
        self.painter.invalidate_line_width();
    }

    /// Draws whatever is queued.
    #[inline]
    pub fn submit(&mut self, state: &State, reason: Break) {
        if !self.batch.is_empty() || !self.window.batch.runs.is_empty() {
            self.statistics.count(reason);
            self.draw_queue(state);
        }
    }

    fn draw_queue(&mut self, state: &State) {
        let outcome = if self.batch.is_empty() {
            self.window.draw(&mut self.painter, state, None)
        } else if self.batch.open_count() == 0 {
            let outcome = self.draw_batch(state);
            self.batch.restart();
            self.is_mixed = false;
            self.painter.uniforms.shrink_palettes();
            outcome
        } else {
            // Only a swap can come in the middle of a primitive, and that cannot be cut.
            return;
        };
        if outcome.is_err() {
            self.fault = outcome;
        }
    }

    /// Readies a draw that does not go through the batch.
    #[inline]
    fn start_separate_draw(&mut self, state: &State) {
        self.submit(state, Break::SeparateDraw);
        self.update_palettes(state);
    }

    /// Moves the large meshes of a display list to the device.
    pub fn settle(&mut self, nodes: &mut [Node]) -> Outcome {
        nodes.iter_mut().try_for_each(|node| match node {
            Node::Mesh(mesh) => mesh.settle(&mut self.painter),
            _ => Ok(()),
        })
    }

    #[inline]
    fn make_room_in_window(&mut self, state: &State) {
        if !self.batch.is_empty() || self.window.is_full() {
            self.submit(state, Break::Flush);
        }
    }

    pub fn queue_bitmap(&mut self, state: &State, at: Placement, (layout, bytes): (Layout, &[u8])) {
        let mut queue = |at, tile: &Layout| {
            self.make_room_in_window(state);
            self.window.queue_bitmap(&mut self.painter, state, at, (tile, bytes));
        };
        match pixels::is_one_tile(&layout) {
            true => queue(at, &layout),
            false => {
                pixels::tiles(layout).for_each(|([x, y, _], tile)| queue(at.moved(x, y), &tile))
            }
        }
    }

    /// A small image of bytes waits like a bitmap. Tells whether this is one.
    pub fn try_to_queue_image(
        &mut self,
        state: &State,
        at: Placement,
        (layout, bytes): (Layout, &[u8]),
    ) -> bool {
        let can_queue = window::Window::can_queue(&layout);
        if can_queue {
            self.make_room_in_window(state);
            self.window.queue_image(&mut self.painter, state, at, (&layout, bytes));
        }
        can_queue
    }

    /// The framebuffer, with all queued drawing in it.
    pub fn framebuffer<'a>(&'a mut self, state: &'a State) -> Framebuffer<'a> {
        self.submit(state, Break::Flush);
        Framebuffer {
            painter: &mut self.painter,
            window: &mut self.window,
            accumulator: &mut self.accumulator,
            state,
        }
    }

    /// The texture objects. Announce a change before making it.
    #[inline]
    pub fn textures(&mut self) -> Textures<'_> {
        self.painter.textures.open(&mut self.painter.device)
    }

    pub fn targets(&mut self) -> Targets<'_> {
        self.painter.textures.open_targets(&mut self.painter.device)
    }

    /// Whether other contexts may have changed the textures.
    #[inline]
    pub fn shares_textures(&self) -> bool {
        self.painter.textures.shared.has_had_several_users()
    }

    /// For occlusion queries. Submit before starting or ending one.
    pub fn counter(&mut self) -> Counter<'_> {
        self.painter.device.counter()
    }

    /// Deletes the device's copies of objects that are gone.
    pub fn collect_garbage(&mut self) {
        self.painter.textures.shared.collect_garbage(&mut self.painter.device);
    }
}

/// The context may not be current any more, so it leaves its objects to the others of its group.
impl Drop for Renderer {
    fn drop(&mut self) {
        let buffers = self.streamer.quad_indices.into_iter().flatten().map(Object::Buffer);
        let textures = self.window.textures.map(Object::Texture);
        self.painter.abandon(buffers.chain(textures).chain(self.accumulator.objects()));
    }
}
