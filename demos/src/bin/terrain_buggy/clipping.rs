//! Drops the triangles that are wholly out of sight, before OpenGL gets them.

use engine::mesh::Mesh;
use glam::{Mat4, Vec3};

/// Keeps its working room from frame to frame.
#[derive(Default)]
pub struct Clipper {
    /// For each vertex, one bit for each plane of the frustum that it lies beyond.
    outcodes: Vec<u32>,
    faces: Vec<usize>,
}

impl Clipper {
    /// The numbers of the triangles left after clipping on those of X, Y and Z that `axes` names.
    pub fn surviving_faces(
        &mut self,
        mesh: &Mesh,
        to_clip_space: Mat4,
        axes: [bool; 3],
    ) -> &[usize] {
        let Self { outcodes, faces } = self;
        let axes = glam::BVec3::from(axes);
        let outcode = |position: &Vec3| {
            let clip = to_clip_space * position.extend(1.0);
            let beyond = |point: Vec3| (point.cmpgt(Vec3::splat(clip.w)) & axes).bitmask();
            beyond(clip.truncate()) << 3 | beyond(-clip.truncate())
        };
        outcodes.clear();
        outcodes.extend(mesh.positions.iter().map(outcode));
        let survives = |&face: &usize| {
            let [a, b, c] = mesh.triangles[face].map(|index| outcodes[index as usize]);
            a & b & c == 0
        };
        faces.clear();
        faces.extend((0..mesh.triangles.len()).filter(survives));
        faces
    }
}
