//! A textured cube around the eye, which stands for everything far away.

use compat_gl::*;
use glam::Vec3;

use crate::{image::Image, texture};

/// The corners of each face as (s, t, x, y, z), in the order of [`SkyBox::new`].
#[rustfmt::skip]
const FACES: [[[i8; 5]; 4]; 6] = [
    [[1, 1, -1,  1, -1], [0, 1,  1,  1, -1], [0, 0,  1,  1,  1], [1, 0, -1,  1,  1]], // top
    [[1, 1,  1, -1, -1], [0, 1, -1, -1, -1], [0, 0, -1, -1,  1], [1, 0,  1, -1,  1]], // bottom
    [[0, 0, -1, -1, -1], [1, 0,  1, -1, -1], [1, 1,  1,  1, -1], [0, 1, -1,  1, -1]], // front
    [[0, 0,  1, -1,  1], [1, 0, -1, -1,  1], [1, 1, -1,  1,  1], [0, 1,  1,  1,  1]], // back
    [[1, 0,  1, -1,  1], [1, 1,  1,  1,  1], [0, 1,  1,  1, -1], [0, 0,  1, -1, -1]], // right
    [[1, 0, -1, -1, -1], [1, 1, -1,  1, -1], [0, 1, -1,  1,  1], [0, 0, -1, -1,  1]], // left
];

/// Six textures on an inward-facing cube.
pub struct SkyBox {
    textures: [GLuint; 6],
    half_size: f32,
}

impl SkyBox {
    /// Uploads the top, bottom, front (-Z), back, right (+X) and left faces.
    ///
    /// The sides are upright as seen from inside. The top edges of the top and bottom images
    /// both meet the front.
    pub fn new(faces: &[Image; 6], half_size: f32) -> Self {
        let textures = faces.each_ref().map(|face| {
            let texture = texture::mipmapped(face);
            glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
            glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
            texture
        });
        Self { textures, half_size }
    }

    /// Draws the box around `eye`. Call it before the scene, with 2D texturing enabled.
    pub fn draw(&self, eye: Vec3) {
        let size = self.half_size;
        glPushMatrix();
        glTranslatef(eye.x, eye.y, eye.z);
        glPushAttrib(GL_FOG_BIT | GL_DEPTH_BUFFER_BIT | GL_LIGHTING_BIT | GL_TEXTURE_BIT);
        glDisable(GL_DEPTH_TEST);
        glDisable(GL_FOG);
        glDisable(GL_LIGHTING);
        glTexEnvf(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, GL_REPLACE);

        for (texture, corners) in self.textures.into_iter().zip(FACES) {
            glBindTexture(GL_TEXTURE_2D, texture);
            glBegin(GL_QUADS);
            for corner in corners {
                let [s, t, x, y, z] = corner.map(f32::from);
                glTexCoord2f(s, t);
                glVertex3f(x * size, y * size, z * size);
            }
            glEnd();
        }

        glPopAttrib();
        glPopMatrix();
    }
}
