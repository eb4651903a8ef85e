//! The part of the buggy that its driver sees.

use anyhow::Result;
use compat_gl::*;

use crate::{image::Image, texture};

/// The share of the viewport's height that the picture covers.
const HEIGHT: f32 = 0.3;

/// A picture of the bumper and wheels, laid over the bottom of the scene.
pub struct Bodywork {
    texture: GLuint,
}

impl Bodywork {
    /// Uploads `picture`, in which black is transparent.
    ///
    /// # Errors
    /// If the picture is larger than the driver's textures can be.
    pub fn new(mut picture: Image) -> Result<Self> {
        for pixel in picture.rgba.chunks_exact_mut(4).filter(|pixel| pixel[..3] == [0; 3]) {
            pixel[3] = 0;
        }
        let texture = texture::filtered(&picture, GL_LINEAR)?;
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
        Ok(Self { texture })
    }

    /// Draws it with the active texture unit, and leaves all state as it was.
    pub fn draw(&self) {
        glPushAttrib(GL_ALL_ATTRIB_BITS);
        for capability in [GL_DEPTH_TEST, GL_LIGHTING, GL_FOG, GL_CULL_FACE] {
            glDisable(capability);
        }
        glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
        glEnable(GL_ALPHA_TEST);
        glAlphaFunc(GL_GREATER, 0.5);
        glEnable(GL_TEXTURE_2D);
        glBindTexture(GL_TEXTURE_2D, self.texture);
        glTexEnvi(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, GL_REPLACE);
        for matrix in [GL_PROJECTION, GL_MODELVIEW] {
            glMatrixMode(matrix);
            glPushMatrix();
            glLoadIdentity();
        }

        glBegin(GL_QUADS);
        for (s, t) in [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)] {
            glTexCoord2f(s, t);
            glVertex2f(2.0 * s - 1.0, 2.0 * HEIGHT * t - 1.0);
        }
        glEnd();

        for matrix in [GL_PROJECTION, GL_MODELVIEW] {
            glMatrixMode(matrix);
            glPopMatrix();
        }
        glPopAttrib();
    }
}
