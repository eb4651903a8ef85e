//! The vertex stage on the CPU, for what the core profile cannot do: selection, feedback, the raster
//! position, wide and stippled lines, smooth points, polygon outlines and materials per vertex.
//!
//! ```text
//! shading ─► assembly (clip, cull, outline) ─► a Sink: the window batch, selection or feedback
//! ```

mod assembly;
mod clip;
mod shading;
mod window;

use glam::Vec4;

pub use assembly::Assembler;
use clip::Clipper;
pub use shading::Shader;
pub use window::{Rasterizer, WindowBatch};

use crate::slot::TEXTURE_UNITS;

#[derive(Clone, Copy)]
pub struct Vertex {
    pub clip: Vec4,
    /// In window coordinates with the clip `w`, once the vertex is known to be in view.
    pub position: Vec4,
    /// The clip planes that it is outside of, as bits.
    pub outside: u16,
    pub eye: Vec4,
    /// The primary and secondary colour of each side. A sink reads the first side only.
    pub colors: [[Vec4; 2]; 2],
    pub coordinates: [Vec4; TEXTURE_UNITS],
    pub fog: f32,
    pub starts_edge: bool,
}

impl Default for Vertex {
    fn default() -> Self {
        Self {
            clip: Vec4::W,
            position: Vec4::W,
            outside: 0,
            eye: Vec4::W,
            colors: [[Vec4::ONE, Vec4::W]; 2],
            coordinates: [Vec4::W; TEXTURE_UNITS],
            fog: 0.0,
            starts_edge: true,
        }
    }
}

impl Vertex {
    pub fn lerp(&self, other: &Self, t: f32) -> Self {
        let mix = |a: Vec4, b: Vec4| a + (b - a) * t;
        Self {
            clip: mix(self.clip, other.clip),
            position: self.position,
            outside: 0,
            eye: mix(self.eye, other.eye),
            colors: [0, 1]
                .map(|side| [0, 1].map(|i| mix(self.colors[side][i], other.colors[side][i]))),
            coordinates: std::array::from_fn(|unit| {
                mix(self.coordinates[unit], other.coordinates[unit])
            }),
            fog: self.fog + (other.fog - self.fog) * t,
            starts_edge: self.starts_edge,
        }
    }
}

/// Takes primitives that are clipped and in window coordinates.
pub trait Sink {
    fn point(&mut self, vertex: &Vertex);
    /// `is_start` tells that the stipple pattern starts anew.
    fn line(&mut self, ends: [&Vertex; 2], is_start: bool);
    fn triangle(&mut self, corners: [&Vertex; 3]);
}
