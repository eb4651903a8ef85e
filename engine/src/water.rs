//! The sea: one textured quad.

use compat_gl::*;
use glam::Vec2;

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
