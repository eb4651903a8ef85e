//! The listing's terrain generator. Positions are in its left-handed world, where +Z is ahead.

use compat_gl::*;
use engine::mesh::{self, Mesh};
use engine::{buggy, heightfield::HeightField};
use glam::{Vec2, Vec3};

const EXTENT: Vec2 = Vec2::new(4000.0, 3000.0);
const MAX_HEIGHT: f32 = 700.0;
/// Every triangle is clipped and sent anew in each frame, so larger maps are thinned to this.
const MAX_SIDE: usize = 257;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shading {
    Emissive,
    Flat,
    Gouraud,
}

pub struct Island {
    pub mesh: Mesh,
    face_normals: Vec<Vec3>,
    vertex_normals: Vec<Vec3>,
    tex_coords: Vec<Vec2>,
    columns: usize,
    rows: usize,
    /// The size of a cell, as terrain following takes it to be.
    cell_size: Vec2,
}

impl Island {
    /// The land of `field`, under one colour map of `texels` across and down.
    pub fn generate(field: &HeightField, texels: Vec2, as_published: bool) -> Self {
        let (columns, rows) = (field.columns().min(MAX_SIDE), field.rows().min(MAX_SIDE));
        let indices = demos::heightmap::thinned(field, columns, rows);
        let step = EXTENT / Vec2::new(columns as f32 - 1.0, rows as f32 - 1.0);
        let mesh = mesh::grid(columns, rows, |column, row| {
            let place = Vec2::new(column as f32, row as f32) * step - EXTENT / 2.0;
            Vec3::new(place.x, MAX_HEIGHT * indices.get(column, row) / 255.0, place.y)
        });
        // The corners get the middles of the corner texels, and row 0 the top of the picture.
        let tex_coord = |position: &Vec3| {
            0.5 + Vec2::new(position.x, -position.z) / EXTENT * (texels - 1.0) / texels
        };
        Self {
            face_normals: mesh::face_normals(&mesh),
            vertex_normals: mesh::vertex_normals(&mesh),
            tex_coords: mesh.positions.iter().map(tex_coord).collect(),
            mesh,
            columns,
            rows,
            cell_size: if as_published { Vec2::splat(step.x) } else { step },
        }
    }

    /// The column and row of the cell at an x and z, if that is over the map.
    pub fn cell(&self, place: Vec2) -> Option<[usize; 2]> {
        buggy::cell_at((place + EXTENT / 2.0) / self.cell_size, self.columns, self.rows)
    }

    pub fn ground(&self, place: Vec2) -> Option<f32> {
        let height = |column: usize, row: usize| self.mesh.positions[row * self.columns + column].y;
        self.cell(place).map(|cell| buggy::cell_height(cell, height))
    }

    /// Draws the triangles numbered in `faces`. `tint` gets each vertex's position and normal just
    /// before it is sent.
    pub fn draw(&self, faces: &[usize], shading: Shading, tint: impl Fn(Vec3, Vec3)) {
        let is_smooth = shading == Shading::Gouraud;
        glShadeModel(if is_smooth { GL_SMOOTH } else { GL_FLAT });
        glBegin(GL_TRIANGLES);
        for &face in faces {
            // OpenGL lights a flat triangle at its last vertex, so the cell's first corner goes last.
            let [first, second, third] = self.mesh.triangles[face].map(|index| index as usize);
            for index in [second, third, first] {
                let (position, tex_coord) = (self.mesh.positions[index], self.tex_coords[index]);
                let normal =
                    if is_smooth { self.vertex_normals[index] } else { self.face_normals[face] };
                tint(position, normal);
                glNormal3f(normal.x, normal.y, normal.z);
                glTexCoord2f(tex_coord.x, tex_coord.y);
                glVertex3f(position.x, position.y, position.z);
            }
        }
        glEnd();
    }
}
