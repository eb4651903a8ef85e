//! What follows from the state, worked out only when a draw needs it.

use super::Emulator;
use crate::backend::Pipeline;
use crate::geometry::Class;
use crate::shader::{Block, Key, Sampling, Shape, Source, Transform, Uniforms, VertexKey};
use crate::slot::{self, TEXTURE_UNITS};
use crate::state::Change;
use crate::statistics::Break;
use crate::types::*;

// What is stale, as bits.
const SAMPLINGS: u16 = 1 << 0;
const KEY: u16 = 1 << 1;
const LIGHTING: u16 = 1 << 2;
const COORDINATES: u16 = 1 << 3;
const GEOMETRY: u16 = 1 << 4;
const FRAGMENT: u16 = 1 << 5;
const STIPPLE: u16 = 1 << 6;
const PIPELINE: u16 = 1 << 7;
const PROGRAM: u16 = 1 << 8;
const TRANSFORM: u16 = 1 << 9;
/// The part of the key that the texture units make.
const UNIT_KEYS: u16 = 1 << 10;

/// Objects with more vertices than this are worth a draw each, since a palette slows every vertex.
const LARGE_OBJECT: u32 = 256;
/// Few enough for the smallest buffer texture that a driver may have.
const MAX_PALETTE: usize = 1024;

pub struct Derived {
    stale: u16,
    pub samplings: [Option<Sampling>; TEXTURE_UNITS],
    pub key: Key,
    pub uniforms: Uniforms,
}

impl Default for Derived {
    fn default() -> Self {
        Self {
            stale: u16::MAX,
            samplings: [None; TEXTURE_UNITS],
            key: Key::default(),
            uniforms: Uniforms::default(),
        }
    }
}

impl Derived {
    #[inline]
    pub fn invalidate(&mut self, change: Change) {
        self.stale |= match change {
            Change::Inert => 0,
            Change::Projection => TRANSFORM,
            Change::Viewport => PIPELINE | GEOMETRY,
            Change::Clipping => KEY | PIPELINE | GEOMETRY,
            Change::Lighting => KEY | LIGHTING | TRANSFORM,
            Change::Fog | Change::AlphaTest => KEY | FRAGMENT,
            Change::TextureEnvironment => UNIT_KEYS | FRAGMENT,
            Change::Rasterization => KEY | PIPELINE | GEOMETRY | STIPPLE,
            Change::Texture => SAMPLINGS,
            Change::TextureCoordinates => KEY | COORDINATES | TRANSFORM,
            Change::Fragments => PIPELINE,
            Change::Everything => u16::MAX,
        };
    }

    /// The modelview matrix is the one piece of state that can change within a batch.
    #[inline]
    pub fn invalidate_modelview(&mut self) {
        self.stale |= TRANSFORM;
    }

    /// Once a batch is drawn, only the last matrix of its palette is still of use.
    pub fn shrink_palette(&mut self) {
        let transforms = &mut self.uniforms.transforms;
        if transforms.len() > 1 {
            transforms.drain(..transforms.len() - 1);
            self.uniforms.touch(Block::Transforms);
        }
    }
}

impl Emulator {
    pub(super) fn current_transform(&self) -> Transform {
        let generates = self.state.texture.units.iter().any(|unit| unit.generates != [false; 4]);
        Transform::new(&self.state, &self.matrices, self.state.enabled.lighting || generates)
    }

    /// Makes the vertices that follow use the current matrices.
    #[inline]
    pub(super) fn update_transform(&mut self) {
        if self.derived.stale & TRANSFORM != 0 {
            self.add_transform();
        }
    }

    fn add_transform(&mut self) {
        self.derived.stale &= !TRANSFORM;
        let transform = self.current_transform();
        let palette = &self.derived.uniforms.transforms;
        if palette
            .last()
            .is_some_and(|last| bytemuck::bytes_of(last) == bytemuck::bytes_of(&transform))
        {
            return;
        }
        let place = palette.len();
        if place == MAX_PALETTE || self.batch.vertex_count() > LARGE_OBJECT * place as u32 {
            self.submit_for(Break::Matrices);
        }
        let uniforms = &mut self.derived.uniforms;
        if self.batch.is_empty() {
            uniforms.transforms.clear();
        } else {
            self.batch.keep_primitives_apart();
            self.batch.attribute(slot::MATRIX, 1, [place as f32, 0.0, 0.0, 1.0]);
        }
        uniforms.transforms.push(transform);
        uniforms.touch(Block::Transforms);
    }

    /// Brings the textures, the key and the uniforms up to date.
    pub(super) fn refresh(&mut self) {
        if self.derived.stale & SAMPLINGS != 0 && self.bind_enabled_textures() {
            self.derived.stale |= UNIT_KEYS | COORDINATES;
        }
        let Self { state, matrices, derived: Derived { stale, samplings, key, uniforms }, .. } =
            self;
        if *stale & KEY != 0 {
            key.update(state);
        }
        if *stale & (KEY | UNIT_KEYS) != 0 {
            key.update_units(state, matrices, samplings);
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
            uniforms.update_coordinates(state, matrices, key);
        }
        if *stale & GEOMETRY != 0 {
            uniforms.update_geometry(state);
        }
        *stale &= PIPELINE | PROGRAM | TRANSFORM | FRAGMENT;
    }

    /// Sets the driver up for a draw, after `refresh`. Gives the slots that its shader reads.
    pub(super) fn prepare(&mut self, shape: Shape) -> u16 {
        let is_broadcast =
            matches!(self.state.color.draw_buffer, GL_FRONT_AND_BACK | GL_LEFT | GL_RIGHT);
        let shape =
            Shape { given_q: shape.given_q & self.derived.key.units(), is_broadcast, ..shape };
        if std::mem::replace(&mut self.derived.key.shape, shape) != shape {
            self.derived.stale |= PIPELINE | PROGRAM;
        }
        self.apply_pipeline();
        if self.derived.stale & PROGRAM != 0 {
            self.derived.stale &= !PROGRAM;
            let key = &mut self.derived.key;
            match shape.source {
                Source::Objects => self.backend.select_program(key),
                Source::Copy | Source::StencilBit => {
                    self.backend.select_program(&Key { shape, ..Key::default() })
                }
                _ => {
                    let vertex: VertexKey = std::mem::take(&mut key.vertex);
                    self.backend.select_program(key);
                    key.vertex = vertex;
                }
            }
        }
        // Most shaders need none of these, which then stay stale.
        if self.derived.stale & FRAGMENT != 0 && self.backend.program_reads(Block::Fragment) {
            self.derived.stale &= !FRAGMENT;
            self.derived.uniforms.update_fragment(&self.state);
        }
        self.backend.use_program(&self.derived.uniforms)
    }

    pub(super) fn pipeline(&self) -> Pipeline {
        Pipeline::new(&self.state, self.derived.key.shape, self.backend.window_viewport())
    }

    pub(super) fn apply_pipeline(&mut self) {
        if self.derived.stale & PIPELINE != 0 {
            self.derived.stale &= !PIPELINE;
            self.backend.set_pipeline(&self.pipeline());
        }
    }

    /// The shape of untransformed geometry. `size` gives each slot's size, or 0 for a constant.
    pub(super) fn object_shape(&self, class: Class, size: impl Fn(usize) -> usize) -> Shape {
        let has_q = |unit: &usize| match size(slot::TEX_COORD + unit) {
            0 => self.batch.current(slot::TEX_COORD + unit)[3] != 1.0,
            size => size == 4,
        };
        let given_q = slot::members(self.derived.key.units())
            .filter(has_q)
            .fold(0, |units, unit| units | 1 << unit);
        Shape {
            source: Source::Objects,
            class,
            has_palette: size(slot::MATRIX) != 0,
            given_q,
            ..Shape::default()
        }
    }
}
