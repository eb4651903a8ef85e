//! The sea: one textured quad, or a sheet out to the horizon.

use std::f32::consts::TAU;

use compat_gl::*;
use glam::{Vec2, Vec3};

/// Draws still, opaque water at `height`, a little smaller than land of the given `extent`.
pub fn draw(texture: GLuint, extent: Vec2, height: f32) {
    let [x, z] = (extent / 2.1).to_array();
    let [s, t] = (extent / 4.0).to_array();

    glBindTexture(GL_TEXTURE_2D, texture);
    glTexEnvf(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, GL_REPLACE);
    glBegin(GL_QUADS);
    glTexCoord2f(0.0, 0.0);
    glVertex3f(-x, height, z);
    glTexCoord2f(s, 0.0);
    glVertex3f(x, height, z);
    glTexCoord2f(s, t);
    glVertex3f(x, height, -z);
    glTexCoord2f(0.0, t);
    glVertex3f(-x, height, -z);
    glEnd();
}

/// Draws a sea at `height` as far as `reach` from the eye, with the current texture coordinates
/// or generated ones.
///
/// Its rings widen with distance, since drivers may work out fog only at the vertices.
pub fn draw_open_sea(eye: Vec3, height: f32, reach: f32) {
    const SECTORS: u8 = 16;
    const RINGS: i32 = 16;
    let radius = |ring: i32| if ring < RINGS { reach * 0.5f32.powi(ring) } else { 0.0 };
    for ring in 0..RINGS {
        glBegin(GL_TRIANGLE_STRIP);
        for sector in 0..=SECTORS {
            let outwards = Vec2::from_angle(f32::from(sector % SECTORS) * TAU / f32::from(SECTORS));
            for offset in [radius(ring), radius(ring + 1)].map(|radius| radius * outwards) {
                glVertex3f(eye.x + offset.x, height, eye.z + offset.y);
            }
        }
        glEnd();
    }
}
