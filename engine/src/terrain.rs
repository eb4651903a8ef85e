//! A height field as land: one unit between samples, centred on the origin, with Y up.

use compat_gl::*;
use glam::{Vec2, Vec3};

use crate::heightfield::HeightField;

/// How often the ground texture repeats across the land.
const TEXTURE_REPEATS: f32 = 8.0;

/// Land whose heights run from 0 to a maximum.
pub struct Terrain {
    field: HeightField,
    max_height: f32,
    /// Samples per unit of height.
    scale: f32,
}

impl Terrain {
    /// The land of `field`, where a sample of 256 would be `max_height` high.
    pub fn new(field: HeightField, max_height: f32) -> Self {
        Self { field, max_height, scale: 256.0 / max_height }
    }

    /// The number of vertices along X.
    pub fn columns(&self) -> usize {
        self.field.columns()
    }

    /// The number of vertices along Z.
    pub fn rows(&self) -> usize {
        self.field.rows()
    }

    /// The same two numbers, as a size in units.
    pub fn extent(&self) -> Vec2 {
        Vec2::new(self.columns() as f32, self.rows() as f32)
    }

    /// The position of a vertex.
    pub fn vertex(&self, column: usize, row: usize) -> Vec3 {
        let ground = Vec2::new(column as f32, row as f32) - self.extent() / 2.0;
        Vec3::new(ground.x, self.field.grey_level(column, row) / self.scale, ground.y)
    }

    /// The ground texture's coordinates at a vertex.
    pub fn tex_coord(&self, column: usize, row: usize) -> Vec2 {
        Vec2::new(column as f32, row as f32) / self.extent() * TEXTURE_REPEATS
    }

    /// Draws one triangle strip per row. `send` gets each vertex's position and texture
    /// coordinates, and makes the calls for it.
    pub fn draw_strips(&self, mut send: impl FnMut(Vec3, Vec2)) {
        for z in 1..self.rows() {
            glBegin(GL_TRIANGLE_STRIP);
            for x in 0..self.columns() {
                send(self.vertex(x, z - 1), self.tex_coord(x, z - 1));
                send(self.vertex(x, z), self.tex_coord(x, z));
            }
            glEnd();
        }
    }

    /// Draws the land in `texture`, darker where it is lower.
    pub fn draw(&self, texture: GLuint) {
        glBindTexture(GL_TEXTURE_2D, texture);
        glTexEnvf(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, GL_MODULATE);
        self.draw_strips(|vertex, tex_coord| {
            let grey = 0.5 + 0.5 * vertex.y / self.max_height;
            glColor3f(grey, grey, grey);
            glTexCoord2f(tex_coord.x, tex_coord.y);
            glVertex3f(vertex.x, vertex.y, vertex.z);
        });
    }
}
