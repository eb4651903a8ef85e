//! Soft spots of light, added to the picture.

use anyhow::Result;
use compat_gl::*;
use engine::texture;
use glam::{Mat4, Vec3};

use crate::artwork;

/// The texture of a spot.
pub struct Glow(GLuint);

impl Glow {
    /// Uploads the texture.
    pub fn new() -> Result<Self> {
        Ok(Self(texture::filtered(&artwork::image(None, assets::GLOW)?, GL_LINEAR)?))
    }

    /// Draws a quad that faces the eye for each centre, half-size and alpha.
    ///
    /// `model_view` is the current matrix.
    pub fn draw(
        &self,
        model_view: Mat4,
        colour: Vec3,
        spots: impl IntoIterator<Item = (Vec3, f32, f32)>,
    ) {
        let [right, up] = [0, 1].map(|row| model_view.row(row).truncate().normalize());
        glPushAttrib(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_FOG_BIT);
        glDisable(GL_FOG);
        glDepthMask(false);
        glEnable(GL_BLEND);
        glBlendFunc(GL_SRC_ALPHA, GL_ONE);
        glBindTexture(GL_TEXTURE_2D, self.0);
        glBegin(GL_QUADS);
        for (centre, half_size, alpha) in spots {
            glColor4f(colour.x, colour.y, colour.z, alpha);
            for [s, t] in [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]] {
                let corner = centre + (right * (s - 0.5) + up * (t - 0.5)) * 2.0 * half_size;
                glTexCoord2f(s, t);
                glVertex3f(corner.x, corner.y, corner.z);
            }
        }
        glEnd();
        glPopAttrib();
    }
}
