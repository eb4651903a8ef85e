//! Vertices and primitives on their way to the driver.

mod batch;
mod format;
mod overlap;
mod primitive;

pub use batch::{Batch, significant_size};
pub use format::Format;
pub use overlap::{Bounds, Groups};
pub use primitive::{Class, Primitive, Topology};

use crate::slot::EDGE_FLAG;

/// Primitives of one class, in ordinary memory.
#[derive(Clone, Copy)]
pub struct Geometry<'a> {
    pub format: &'a Format,
    pub vertices: &'a [f32],
    /// The vertex behind each number that a primitive counts, if they are not the same.
    pub order: Option<&'a [u32]>,
    pub primitives: &'a [Primitive],
}

impl Geometry<'_> {
    /// Whether its polygons have edges that must not show in outline.
    pub fn hides_edges(self, current: &Batch) -> bool {
        let (stride, flag) = (self.format.stride, self.format.range(EDGE_FLAG).start);
        let has_false_flag = match self.format.has(EDGE_FLAG) {
            true => self.vertices.chunks_exact(stride).any(|vertex| vertex[flag] == 0.0),
            false => current.current(EDGE_FLAG)[0] == 0.0,
        };
        has_false_flag || self.primitives.iter().any(|it| !Primitive::exists_in_core(it.mode))
    }
}
