//! The sea: a blended sheet under the eye.

use compat_gl::*;
use engine::random_terrain::WATER_LEVEL;
use glam::{IVec2, Vec3, ivec2};

use crate::land::{CELL, GREY_STEP, Land, REACH, corner_near};

/// Steps in which a height field's water rises by one grey level, and then falls again.
const TIDE_STEPS: u32 = 100;
/// Ten times across the original's 32 points.
const REPEATS_PER_CELL: f32 = 10.0 / 32.0;
/// Cells along a quad. Drivers may measure fog at the vertices, which would hide one large quad.
const TILE: i32 = 4;

pub struct Water {
    texture: GLuint,
    tide: u32,
    as_published: bool,
}

impl Water {
    pub fn new(texture: GLuint, as_published: bool) -> Self {
        Self { texture, tide: 0, as_published }
    }

    pub fn step(&mut self) {
        self.tide = (self.tide + 1) % (2 * TIDE_STEPS);
    }

    pub fn draw(&self, land: &Land, eye: Vec3) {
        glPushAttrib(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_ENABLE_BIT | GL_FOG_BIT);
        glDisable(GL_CULL_FACE);
        glDepthMask(false);
        glEnable(GL_BLEND);
        let mut level = WATER_LEVEL;
        if land.is_random {
            glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
            glColor4f(1.0, 1.0, 1.0, 0.35);
        } else {
            glBlendFunc(GL_SRC_ALPHA, GL_ONE);
            glColor4f(0.5, 0.5, 1.0, 0.7);
            // The bed is fogged already, so far water must add nothing to it.
            glFogfv(GL_FOG_COLOR, &[0.0; 4]);
            level += GREY_STEP * (1.0 - self.tide.abs_diff(TIDE_STEPS) as f32 / TIDE_STEPS as f32);
        }

        let middle = corner_near(eye);
        glBindTexture(GL_TEXTURE_2D, self.texture);
        let vertex = |offset: IVec2| {
            let corner = middle + offset;
            let on_texture = if self.as_published {
                // Those of the last cell of land, stretched over all the water.
                let [near, far] = [REACH - 1, REACH].map(|end| land.ground_coord(middle + end));
                near + (far - near) * (offset + REACH).as_vec2() / (2 * REACH) as f32
            } else {
                land.tex_coord(corner, REPEATS_PER_CELL)
            };
            glTexCoord2f(on_texture.x, on_texture.y);
            glVertex3f(corner.x as f32 * CELL, level, corner.y as f32 * CELL);
        };
        for z in (-REACH..REACH).step_by(TILE as usize) {
            glBegin(GL_QUAD_STRIP);
            for x in (-REACH..=REACH).step_by(TILE as usize) {
                vertex(ivec2(x, z));
                vertex(ivec2(x, z + TILE));
            }
            glEnd();
        }
        glPopAttrib();
    }
}
