//! The shaders that stand in for the fixed pipeline: their keys, their source and their uniforms.

mod environment;
mod key;
mod sampling;
mod source;
mod uniforms;

pub use key::{ByHand, Key, Sampling, Shape, Source};
pub use sampling::sampler_vectors;
pub use source::{fragment_shader, vertex_shader};
pub use uniforms::{BLOCK_NAMES, Block, TRANSFORM_VECTORS, Transform, Uniforms};
