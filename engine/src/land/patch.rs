//! Triangles on their way to the driver.

use bytemuck::{Pod, Zeroable};
use compat_gl::*;
use glam::Vec3;

/// Laid out as `GL_N3F_V3F`.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Vertex {
    /// Of unit length, or a little shorter while detail comes in.
    pub normal: Vec3,
    /// Where it is.
    pub position: Vec3,
}

/// A part of the land's surface.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Patch {
    /// Some may be in no triangle.
    pub vertices: Vec<Vertex>,
    /// Indices into `vertices`, counter-clockwise from outside.
    pub triangles: Vec<[u16; 3]>,
}

impl Patch {
    /// Leaves room below the reach of the indices for one more chunk, with its walls.
    pub(super) fn is_full(&self) -> bool {
        self.vertices.len() >= 1 << 13
    }

    pub(super) fn next_index(&self) -> u16 {
        self.vertices.len() as u16
    }

    /// Adds a convex polygon with vertices of its own.
    pub(super) fn add_polygon(&mut self, corners: &[Vertex]) {
        let first = self.next_index();
        self.vertices.extend(corners);
        self.triangles.extend((first + 2..self.next_index()).map(|last| [first, last - 1, last]));
    }

    /// `act` gets a function that draws triangles of these vertices.
    pub(super) fn with_arrays(&self, act: impl FnOnce(fn(&[[u16; 3]]))) {
        glPushClientAttrib(GL_CLIENT_VERTEX_ARRAY_BIT);
        glBindBuffer(GL_ARRAY_BUFFER, 0);
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, 0);
        glInterleavedArrays(GL_N3F_V3F, 0, bytemuck::cast_slice::<_, f32>(&self.vertices));
        act(|triangles| {
            let indices = triangles.as_flattened();
            glDrawElements(GL_TRIANGLES, indices.len() as GLsizei, GL_UNSIGNED_SHORT, indices);
        });
        glPopClientAttrib();
    }
}
