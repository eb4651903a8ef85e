//! The two skies, and the sun in front of either.

use anyhow::Result;
use compat_gl::*;
use demos::{artwork, glow::Glow, haze};
use engine::{random_terrain, skybox::SkyBox, sphere_sky::SphereSky};
use glam::{Mat4, Vec3, vec3};

const MAP_WIDTH: f32 = random_terrain::SIDE as f32;
const SUN: Vec3 = vec3(MAP_WIDTH / 2.0, 1000.0, -5000.0);

pub struct Sky {
    pub is_box: bool,
    sphere: SphereSky,
    sky_box: SkyBox,
    sun: Glow,
}

impl Sky {
    pub fn new() -> Result<Self> {
        Ok(Self {
            is_box: true,
            sphere: SphereSky::new(&artwork::image(None, assets::CLOUDS)?, MAP_WIDTH),
            sky_box: haze::sky_box()?,
            sun: Glow::new()?,
        })
    }

    /// Draws the sky for an eye at the origin, turned by `rotation`.
    pub fn draw(&self, rotation: Mat4) {
        glLoadMatrixf(&rotation.to_cols_array());
        if self.is_box {
            self.sky_box.draw(Vec3::ZERO)
        } else {
            self.sphere.draw(Vec3::ZERO)
        }
        self.sun.draw(rotation, vec3(1.0, 0.5, 0.0), [(SUN, 5000.0, 0.5), (SUN, 500.0, 1.0)]);
    }
}
