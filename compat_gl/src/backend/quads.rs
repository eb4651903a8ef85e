//! Separate quads, which all need the same indices.

use super::{Backend, Buffer};
use crate::geometry::{Primitive, Topology};
use crate::types::*;

/// As many as 16-bit indices reach.
const MAX_CORNERS: u32 = 1 << 16;

/// For each topology, made when it is first needed.
pub type QuadIndices = [Option<Buffer>; 2];

impl Backend {
    pub fn draw_quads(&mut self, quads: Primitive, topology: Topology, base: usize) {
        if quads.count == 4 && topology == Topology::FromFirstCorner {
            return self.draw_arrays(&[Primitive { mode: GL_TRIANGLE_FAN, ..quads }], base);
        }
        let known = self.quad_indices[topology as usize];
        let indices =
            (known.unwrap_or_else(|| self.make_quad_indices(topology)), 0, GL_UNSIGNED_SHORT);
        for first in (quads.first..quads.end()).step_by(MAX_CORNERS as usize) {
            let count = (quads.end() - first).min(MAX_CORNERS) as usize / 4 * 6;
            self.draw_elements(GL_TRIANGLES, count, indices, (base + first as usize) as i32);
        }
    }

    #[cold]
    fn make_quad_indices(&mut self, topology: Topology) -> Buffer {
        let (buffer, mut indices) = (self.create_buffer(), vec![]);
        Primitive { mode: GL_QUADS, first: 0, count: MAX_CORNERS }
            .for_each_triangle(topology, |corners, _| indices.extend(corners.map(|i| i as u16)));
        self.fill_buffer(buffer, &[bytemuck::cast_slice(&indices)]);
        *self.quad_indices[topology as usize].insert(buffer)
    }
}
