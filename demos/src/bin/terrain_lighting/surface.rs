//! The listing's `creeTerrain`: the mesh, its normals, and the calls that draw them.

use compat_gl::*;
use engine::heightfield::HeightField;
use engine::mesh::{self, Mesh};
use glam::{Vec3, vec3};

const NORMAL_LENGTH: f32 = 0.1;

/// The settings that the display lists depend on.
#[derive(Clone, Copy, PartialEq)]
pub struct Shape {
    /// Cells along a side.
    pub subdivisions: usize,
    pub vertical_scale: f32,
    /// Whether the wireframe shows each cell's diagonal.
    pub diagonals: bool,
    pub as_published: bool,
}

/// Land from -1 to 1 in X and Y, with Z up. The listing's i is a row and runs along X.
pub struct Surface {
    mesh: Mesh,
    normals: Vec<Vec3>,
    diagonals: bool,
}

impl Surface {
    pub fn new(field: &HeightField, shape: Shape) -> Self {
        let n = shape.subdivisions;
        let step = 2.0 / n as f32;
        let elevation = |i: usize, j: usize| {
            let grey = field.grey_level(j * (field.columns() - 1) / n, i * (field.rows() - 1) / n);
            (grey / 128.0 - 1.0) * shape.vertical_scale
        };
        let mesh = mesh::grid(n + 1, n + 1, |j, i| {
            vec3(-1.0 + i as f32 * step, -1.0 + j as f32 * step, elevation(i, j))
        });
        let normals =
            if shape.as_published { published_normals(&mesh) } else { mesh::vertex_normals(&mesh) };
        Self { mesh, normals, diagonals: shape.diagonals }
    }

    pub fn draw(&self) {
        glColor3f(0.0, 0.0, 0.0);
        glLineWidth(1.0);
        for [p1, p2, p3, p4] in cells(&self.mesh) {
            glBegin(GL_TRIANGLES);
            // A flag belongs to the edge that leaves its vertex.
            glEdgeFlag(true);
            self.draw_vertex(p1);
            self.draw_vertex(p2);
            if !self.diagonals {
                glEdgeFlag(false);
            }
            self.draw_vertex(p3);

            self.draw_vertex(p1);
            if !self.diagonals {
                glEdgeFlag(true);
            }
            self.draw_vertex(p3);
            self.draw_vertex(p4);
            glEnd();
        }
    }

    pub fn draw_normals(&self) {
        glColor3f(1.0, 1.0, 1.0);
        glLineWidth(1.0);
        glBegin(GL_LINES);
        for (position, normal) in self.mesh.positions.iter().zip(&self.normals) {
            glVertex3fv(position.as_ref());
            glVertex3fv((position + normal * NORMAL_LENGTH).as_ref());
        }
        glEnd();
    }

    fn draw_vertex(&self, index: usize) {
        glNormal3fv(self.normals[index].as_ref());
        glVertex3fv(self.mesh.positions[index].as_ref());
    }
}

/// The corners of each cell of a grid, counter-clockwise from its first.
fn cells(grid: &Mesh) -> impl Iterator<Item = [usize; 4]> {
    grid.triangles.chunks_exact(2).map(|pair| {
        let ([p1, p2, p3], [_, _, p4]) = (pair[0], pair[1]);
        [p1, p2, p3, p4].map(|index| index as usize)
    })
}

/// The listing's normals. Those of its second triangles have a minus for a times, and are not
/// normalised, so they count for almost nothing.
fn published_normals(grid: &Mesh) -> Vec<Vec3> {
    let mut sums = vec![Vec3::ZERO; grid.positions.len()];
    for [p1, p2, p3, p4] in cells(grid) {
        let [v1, v2, v3] = [p2, p3, p4].map(|corner| grid.positions[corner] - grid.positions[p1]);
        let first = v2.cross(v1).normalize();
        let second = v3.cross(v2).with_z(v3.x - v2.y - v2.x * v3.y);
        for (corners, inward) in [([p1, p2, p3], first), ([p1, p3, p4], second)] {
            for corner in corners {
                sums[corner] -= inward;
            }
        }
    }
    sums.into_iter().map(Vec3::normalize).collect()
}
