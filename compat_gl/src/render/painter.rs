//! Turns the state into a prepared draw. What follows from the state is worked out only when a draw
//! needs it.

use std::sync::Arc;

use super::arenas::Arenas;
use super::geometry::{Batch, Class, Format};
use super::programs::Programs;
use super::settings::{logic_blend, settings, window_viewport, writing_stencil};
use super::shader::{
    Block, Key, Outputs, Points, Shape, Source, Stroke, Transform, Uniforms, VertexKey,
};
use super::shared::Shared;
use super::textures::TextureStore;
use super::user::UserShaders;
use crate::device::{Buffer, Device, Input, Object};
use crate::error::Outcome;
use crate::slot::{self, Slots};
use crate::state::{Change, SPECULAR, State};
use crate::types::*;

// What is stale, as bits.
const SAMPLINGS: u16 = 1 << 0;
const KEY: u16 = 1 << 1;
const LIGHTING: u16 = 1 << 2;
const COORDINATES: u16 = 1 << 3;
const GEOMETRY: u16 = 1 << 4;
const FRAGMENT: u16 = 1 << 5;
const STIPPLE: u16 = 1 << 6;
const SETTINGS: u16 = 1 << 7;
const PROGRAM: u16 = 1 << 8;
const TRANSFORM: u16 = 1 << 9;
/// The part of the key that the texture units make.
const UNIT_KEYS: u16 = 1 << 10;
/// What the program's own stages read of the state.
const USER_STATE: u16 = 1 << 11;
const MATERIALS: u16 = 1 << 12;
const RASTER: u16 = 1 << 13;

pub struct Painter {
    pub device: Device,
    pub textures: TextureStore,
    pub key: Key,
    pub uniforms: Uniforms,
    pub user: UserShaders,
    pub arenas: Arenas,
    outputs: Outputs,
    programs: Programs,
    stale: u16,
    /// The arguments of `feed`, if it was the last to set the device's arrays.
    fed: Option<(Slots, Buffer, Format)>,
}

impl Painter {
    pub fn new(mut device: Device, shared: Arc<Shared>) -> Self {
        shared.join(&mut device);
        let (key, uniforms, programs) =
            (Key::default(), Uniforms::default(), Programs::new(&mut device));
        let textures = TextureStore::new(&mut device, shared);
        let (user, arenas, outputs) = Default::default();
        Self {
            device,
            textures,
            key,
            uniforms,
            user,
            arenas,
            outputs,
            programs,
            stale: u16::MAX,
            fed: None,
        }
    }

    /// Discards all that only this context uses, and `others`.
    pub fn abandon(&mut self, others: impl Iterator<Item = Object>) {
        let own = self.programs.take_objects().chain(self.textures.own_objects());
        self.textures.shared.discard(own.chain(self.device.abandon()).chain(others));
    }

    #[inline]
    pub fn invalidate(&mut self, change: Change) {
        self.stale |= USER_STATE
            | match change {
                Change::Inert | Change::Uniforms => 0,
                Change::Projection => TRANSFORM,
                Change::Viewport => SETTINGS | GEOMETRY | RASTER,
                Change::Clipping => KEY | SETTINGS | GEOMETRY,
                Change::Lighting => KEY | LIGHTING | TRANSFORM | MATERIALS,
                Change::Fog | Change::AlphaTest => KEY | FRAGMENT,
                Change::TextureEnvironment if self.key.user_samplings.is_empty() => {
                    UNIT_KEYS | FRAGMENT
                }
                // A unit's bias is part of how the program's samplers read.
                Change::TextureEnvironment => UNIT_KEYS | FRAGMENT | SAMPLINGS,
                Change::Rasterization => KEY | SETTINGS | GEOMETRY | STIPPLE | RASTER,
                Change::Texture => SAMPLINGS,
                Change::TextureCoordinates => KEY | COORDINATES | TRANSFORM,
                Change::Fragments => SETTINGS | RASTER,
                Change::Programs => KEY | SAMPLINGS | COORDINATES | GEOMETRY,
                Change::Framebuffer => KEY,
                Change::Everything => u16::MAX,
            };
    }

    #[inline]
    pub fn invalidate_modelview(&mut self) {
        self.stale |= TRANSFORM | USER_STATE;
    }

    pub fn invalidate_line_width(&mut self) {
        self.stale |= RASTER;
    }

    #[inline]
    pub fn invalidate_materials(&mut self) {
        self.stale |= MATERIALS | USER_STATE;
    }

    #[inline]
    pub fn has_stale_palettes(&self) -> bool {
        self.stale & (TRANSFORM | MATERIALS) != 0
    }

    /// The current transform, unless the palette ends with it already.
    #[inline]
    pub fn take_new_transform(&mut self, state: &State) -> Option<Transform> {
        let last = self.uniforms.transforms.last().map(bytemuck::bytes_of);
        let new = (self.stale & TRANSFORM != 0).then(|| Transform::new(state));
        self.stale &= !TRANSFORM;
        new.filter(|new| last != Some(bytemuck::bytes_of(new)))
    }

    /// Whether the palette must take the current materials. Enabling lighting makes them stale again.
    #[inline]
    pub fn take_new_materials(&mut self, State { enabled, lighting, .. }: &State) -> bool {
        let may_differ = self.stale & MATERIALS != 0 && enabled.lighting;
        self.stale &= !MATERIALS;
        may_differ && self.uniforms.materials.last() != Some(&lighting.materials)
    }

    /// After the device has drawn something of its own.
    pub fn forget_draw(&mut self) {
        (self.stale, self.fed) = (self.stale | SETTINGS, None);
    }

    /// Takes the device back after others have used it.
    pub fn reclaim(&mut self) {
        self.device.reclaim();
        (self.stale, self.fed) = (u16::MAX, None);
    }

    /// Brings the textures, the key and the uniforms up to date.
    pub fn refresh(&mut self, state: &State) {
        let Self { stale, textures, key, uniforms, user, device, .. } = self;
        if *stale & KEY != 0 {
            key.update(state, user);
            self.outputs = Outputs::new(&state.color.draw_buffers);
        }
        if *stale & SAMPLINGS != 0 && textures.bind(device, state, user, key, uniforms) {
            *stale |= UNIT_KEYS | COORDINATES;
        }
        if *stale & (KEY | UNIT_KEYS) != 0 {
            key.update_units(state, &textures.samplings);
            *stale |= PROGRAM;
        }
        // Enabling lighting or stipple marks its block stale again.
        if *stale & LIGHTING != 0 && state.enabled.lighting {
            uniforms.update_lighting(state);
        }
        if *stale & STIPPLE != 0 && state.enabled.polygon_stipple {
            uniforms.update_stipple(state);
        }
        if *stale & COORDINATES != 0 {
            uniforms.update_coordinates(state, key);
        }
        if *stale & GEOMETRY != 0 {
            uniforms.update_geometry(state, key);
        }
        if *stale & USER_STATE != 0 && key.user != [None; 2] {
            for (which, block) in [Block::VertexState, Block::FragmentState].into_iter().enumerate()
            {
                let wanted = user.stage(state, which).map_or(&[][..], |(_, stage)| &stage.state);
                uniforms
                    .update_state(block, wanted.iter().map(|it| user.evaluate(state, which, *it)));
            }
        }
        *stale &= SETTINGS | PROGRAM | TRANSFORM | FRAGMENT | MATERIALS | RASTER;
    }

    /// Sets the device up for a draw, after `refresh`. Gives the slots that its shader reads.
    pub fn prepare(&mut self, state: &State, shape: Shape) -> Outcome<Slots> {
        let Self { device, key, programs, stale, user, outputs, .. } = self;
        let logic = logic_blend(state, &device.capabilities).filter(|_| shape.source.is_tested());
        let paint = logic.map(|(paint, _)| paint).unwrap_or_default();
        let shape =
            Shape { given_q: shape.given_q & key.units(), outputs: *outputs, paint, ..shape };
        if std::mem::replace(&mut key.shape, shape) != shape {
            *stale |= SETTINGS | PROGRAM;
        }
        if *stale & PROGRAM != 0 {
            *stale &= !PROGRAM;
            match shape.source {
                Source::Objects | Source::Captured => programs.select(device, key, (user, state)),
                Source::Plain | Source::Sums | Source::SummedPixels | Source::StencilBit => {
                    programs.select(device, &Key { shape, ..Key::default() }, (user, state))
                }
                _ => {
                    let vertex = std::mem::take(&mut key.vertex);
                    programs.select(device, key, (user, state));
                    key.vertex = vertex;
                }
            }
        }
        // Most shaders need none of these, which then stay stale.
        if *stale & FRAGMENT != 0 && programs.reads(Block::Fragment) {
            *stale &= !FRAGMENT;
            self.uniforms.update_fragment(state);
        }
        if *stale & RASTER != 0 && programs.reads(Block::Raster) {
            *stale &= !RASTER;
            self.uniforms.update_raster(state, window_viewport(&device.capabilities).0[2]);
        }
        self.apply_settings(state);
        self.programs.bind(&mut self.device, &self.uniforms, &self.user)
    }

    #[inline]
    pub fn apply_settings(&mut self, state: &State) {
        if self.stale & SETTINGS != 0 {
            self.stale &= !SETTINGS;
            self.device.apply(&settings(state, self.key.shape, &self.device.capabilities));
        }
    }

    /// Turns the prepared draw into a write of a value to some stencil bits.
    pub fn write_stencil_only(&mut self, state: &State, stencil: (i32, GLuint)) {
        let usual = settings(state, self.key.shape, &self.device.capabilities);
        self.device.apply(&writing_stencil(usual, stencil));
        self.stale |= SETTINGS;
    }

    /// The materials that the program's own stages read may follow the current colour.
    #[inline]
    pub fn follow_color(&mut self, state: &State, current: &Batch) {
        if self.user.follows_color(state) {
            self.user.color = current.current(slot::COLOR).into();
            self.stale |= USER_STATE;
        }
    }

    /// Prepares untransformed geometry. `size` gives a slot's size, or 0 if it has its current value.
    #[inline]
    pub fn prepare_objects(
        &mut self,
        state: &State,
        (class, stroke): (Class, Option<Stroke>),
        current: &Batch,
        size: impl Fn(usize) -> usize,
    ) -> Outcome<Slots> {
        self.follow_color(state, current);
        self.refresh(state);
        let has_q = |unit: &usize| match size(slot::TEX_COORD + unit) {
            0 => current.current(slot::TEX_COORD + unit)[3] != 1.0,
            size => size == 4,
        };
        let units = slot::members(self.key.units()).filter(has_q);
        let given_q = units.fold(0, |units, unit| units | 1 << unit);
        let has_palette = size(slot::MATRIX) != 0;
        let VertexKey { is_lit, tracked, .. } = self.key.vertex;
        let has_materials = is_lit && size(slot::MATERIAL) != 0;
        let is_shiny =
            is_lit && (self.uniforms.is_shiny | tracked[0][SPECULAR] | tracked[1][SPECULAR]);
        let mut shape = Shape {
            class,
            has_palette,
            has_materials,
            is_shiny,
            stroke,
            given_q,
            ..Shape::default()
        };
        if class == Class::Points {
            shape.points = Points {
                are_smooth: state.smooths_points(),
                are_attenuated: state.point.is_attenuated(),
                are_scissored: state.enabled.scissor_test
                    && self.device.workarounds.scissored_points,
            };
        }
        self.prepare(state, shape)
    }

    /// Prepares and feeds untransformed vertices that start at the beginning of a buffer.
    pub fn prepare_vertices(
        &mut self,
        state: &State,
        class: Class,
        current: &Batch,
        (buffer, format): (Buffer, &Format),
    ) -> Outcome {
        let slots =
            self.prepare_objects(state, (class, None), current, |slot| format.size(slot))?;
        self.feed(slots, buffer, format, |slot| current.current(slot));
        Ok(())
    }

    /// Feeds each of `slots` from interleaved vertices or, if they lack it, with its constant.
    #[inline]
    pub fn feed(
        &mut self,
        slots: Slots,
        buffer: Buffer,
        format: &Format,
        constant: impl Fn(usize) -> [f32; 4],
    ) {
        if self.fed == Some((slots, buffer, *format)) {
            let constants = slot::members(slots & !format.slots);
            return constants.for_each(|slot| {
                self.device.set_constant(slot::location(slot, slots), constant(slot))
            });
        }
        let input = |slot| {
            let (offset, stride) = (4 * format.range(slot).start, 4 * format.stride);
            let (size, type_, is_normalized) = (format.size(slot) as i32, GL_FLOAT, false);
            format.has(slot).then_some(Input { buffer, offset, stride, size, type_, is_normalized })
        };
        let (locations, slot_at) = locations(slots);
        self.device.set_inputs(locations, |at| input(slot_at(at)), |at| constant(slot_at(at)));
        self.fed = Some((slots, buffer, *format));
    }

    /// `inputs` go by their locations.
    pub fn feed_arrays(
        &mut self,
        slots: Slots,
        inputs: &[Option<Input>],
        constant: impl Fn(usize) -> [f32; 4],
    ) {
        self.fed = None;
        let (locations, slot_at) = locations(slots);
        self.device.set_inputs(locations, |at| inputs[at], |at| constant(slot_at(at)));
    }
}

/// The locations of a shader that reads `slots`, and the inverse of [`slot::location`].
#[inline]
fn locations(slots: Slots) -> (u16, impl Fn(usize) -> usize) {
    let unmoved = u16::try_from(slots).ok();
    let slot_at =
        move |at| unmoved.map_or_else(|| slot::members(slots).nth(at).unwrap_or(0), |_| at);
    (unmoved.unwrap_or_else(|| ((1_u64 << slots.count_ones()) - 1) as u16), slot_at)
}
