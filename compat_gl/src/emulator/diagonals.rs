//! Which diagonal cuts a quad.
//!
//! Mesa cuts from the first corner, unless anything in the draw needs clipping, and it starts a draw
//! at each change of matrix. So the choice is made for each object, whatever it is merged with.

use std::ops::Range;

use glam::Vec4;

use crate::geometry::{Geometry, Primitive, Topology};
use crate::numbers::padded;
use crate::shader::Transform;
use crate::slot;
use crate::state::State;
use crate::types::*;

const SAMPLED_VERTICES: usize = 64;

/// For what needs no clipping.
pub fn plain_topology(state: &State) -> Topology {
    let is_plain = !state.is_flat() && !state.enabled.polygon_stipple;
    if is_plain { Topology::FromFirstCorner } else { Topology::FromLastCorner }
}

/// A sample of a large object's vertices tells well enough whether it needs clipping.
#[inline]
pub fn object_topology(
    plain: Topology,
    vertices: Range<u32>,
    clip: impl Fn(u32) -> Vec4,
) -> Topology {
    let is_inside = |clip: Vec4| !clip.abs().cmpgt(Vec4::splat(clip.w)).any();
    let step = (vertices.len() / SAMPLED_VERTICES) | 1;
    let is_plain =
        plain == Topology::FromFirstCorner && vertices.step_by(step).map(clip).all(is_inside);
    if is_plain { plain } else { Topology::FromLastCorner }
}

/// Breaks the primitives of a batch into triangles.
pub struct Cutter<'a> {
    geometry: Geometry<'a>,
    transforms: &'a [Transform],
    plain: Topology,
}

impl<'a> Cutter<'a> {
    #[inline]
    pub fn new(state: &State, geometry: Geometry<'a>, transforms: &'a [Transform]) -> Self {
        Self { geometry, transforms, plain: plain_topology(state) }
    }

    #[inline]
    pub fn clip(&self, vertex: u32) -> Vec4 {
        self.transforms[self.matrix(vertex)].to_clip * self.position(vertex)
    }

    /// If all objects have the same.
    pub fn common_topology(&self) -> Option<Topology> {
        let mut all = self.objects(self.geometry.primitives).map(|(_, topology)| topology);
        all.next().filter(|first| all.all(|other| other == *first))
    }

    pub fn append_indices(&self, primitives: &[Primitive], indices: &mut Vec<u32>) {
        for (object, topology) in self.objects(primitives) {
            object.iter().for_each(|primitive| primitive.append_indices(topology, indices));
        }
    }

    fn objects<'b>(
        &self,
        primitives: &'b [Primitive],
    ) -> impl Iterator<Item = (&'b [Primitive], Topology)> {
        primitives.chunk_by(|a, b| self.matrix(a.first) == self.matrix(b.first)).map(|object| {
            if object.iter().all(|primitive| primitive.mode != GL_QUADS) {
                return (object, self.plain);
            }
            let vertices = object[0].first..object[object.len() - 1].end();
            let to_clip = self.transforms[self.matrix(vertices.start)].to_clip;
            (
                object,
                object_topology(self.plain, vertices, |vertex| to_clip * self.position(vertex)),
            )
        })
    }

    #[inline]
    fn floats(&self, vertex: u32) -> &[f32] {
        &self.geometry.vertices[vertex as usize * self.geometry.format.stride..]
    }

    #[inline]
    fn matrix(&self, vertex: u32) -> usize {
        let place = self.floats(vertex)[self.geometry.format.range(slot::MATRIX)].first();
        place.map_or(0, |place| *place as u32 as usize)
    }

    #[inline]
    fn position(&self, vertex: u32) -> Vec4 {
        match (self.geometry.format.size(slot::POSITION), self.floats(vertex)) {
            (2, &[x, y, ..]) => Vec4::new(x, y, 0.0, 1.0),
            (3, &[x, y, z, ..]) => Vec4::new(x, y, z, 1.0),
            (size, floats) => padded(&floats[..size]).into(),
        }
    }
}
