//! Clouds on a sphere so large that the eye, just under its top, sees a shallow dome.

use compat_gl::*;
use glam::Vec3;

use crate::{image::Image, texture};

/// How often the clouds repeat along s and t. The sky ahead reflects only a thin arc at the bottom
/// of the sphere map, so equal counts would draw them out into streaks.
const REPEATS: [f32; 2] = [1.5, 7.0];

/// A sphere-mapped sky.
pub struct SphereSky {
    texture: GLuint,
    quadric: GLUquadric,
    map_width: f32,
}

impl SphereSky {
    /// Uploads `clouds`, which should tile. The sphere's radius is 50 times `map_width`.
    pub fn new(clouds: &Image, map_width: f32) -> Self {
        let texture = texture::mipmapped(clouds);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
        Self { texture, quadric: gluNewQuadric(), map_width }
    }

    /// Draws the sky over `eye`. Call it before the scene, with 2D texturing enabled.
    ///
    /// If linear fog is on, the sky fades into it at the horizon.
    pub fn draw(&self, eye: Vec3) {
        let width = self.map_width;
        glPushAttrib(GL_ENABLE_BIT | GL_FOG_BIT | GL_TEXTURE_BIT);
        glDisable(GL_DEPTH_TEST);
        glDisable(GL_CULL_FACE);
        glDisable(GL_LIGHTING);
        glFogf(GL_FOG_START, 2.0 * width);
        glFogf(GL_FOG_END, 15.0 * width);

        glBindTexture(GL_TEXTURE_2D, self.texture);
        glTexEnvf(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, GL_REPLACE);
        glTexGeni(GL_S, GL_TEXTURE_GEN_MODE, GL_SPHERE_MAP);
        glTexGeni(GL_T, GL_TEXTURE_GEN_MODE, GL_SPHERE_MAP);
        glEnable(GL_TEXTURE_GEN_S);
        glEnable(GL_TEXTURE_GEN_T);
        glMatrixMode(GL_TEXTURE);
        glPushMatrix();
        glScalef(REPEATS[0], REPEATS[1], 1.0);

        glMatrixMode(GL_MODELVIEW);
        glPushMatrix();
        glTranslatef(eye.x, eye.y - 48.0 * width, eye.z);
        glRotatef(90.0, 1.0, 0.0, 1.0);
        gluSphere(&self.quadric, f64::from(50.0 * width), 20, 20);
        glPopMatrix();

        glMatrixMode(GL_TEXTURE);
        glPopMatrix();
        glMatrixMode(GL_MODELVIEW);
        glPopAttrib();
    }
}
