//! Vertices and primitives on their way to the driver.

mod batch;
mod format;
mod mesh;
mod overlap;
mod primitive;

pub use batch::{Batch, significant_size};
pub use format::Format;
pub use mesh::Mesh;
pub use overlap::{Bounds, Groups};
pub use primitive::{Class, Primitive, Topology};

/// Primitives of one class, in ordinary memory.
#[derive(Clone, Copy)]
pub struct Geometry<'a> {
    pub format: &'a Format,
    pub vertices: &'a [f32],
    /// The vertex behind each number that a primitive counts, if they are not the same.
    pub order: Option<&'a [u32]>,
    pub primitives: &'a [Primitive],
}
