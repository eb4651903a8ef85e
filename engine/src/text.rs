//! Text over the picture, for help and status.

use compat_gl::*;

use crate::Size;

const FONT: BitmapFont = GLUT_BITMAP_8_BY_13;
/// Pixels from the top of a line to its baseline.
const ASCENT: i32 = 11;

/// What would tint or hide a bitmap, besides textures.
const FRAGMENT_STAGES: [GLenum; 8] = [
    GL_COLOR_SUM,
    GL_FOG,
    GL_SCISSOR_TEST,
    GL_ALPHA_TEST,
    GL_STENCIL_TEST,
    GL_DEPTH_TEST,
    GL_BLEND,
    GL_COLOR_LOGIC_OP,
];

/// Draws `text` with its top left corner `x` and `y` pixels from that of a window of `size`.
///
/// A character is 8 pixels wide and a line 14 high. All OpenGL state is left as it was.
pub fn draw(size: Size, x: i32, y: i32, color: [f32; 3], text: &str) {
    glPushAttrib(GL_CURRENT_BIT | GL_ENABLE_BIT | GL_TEXTURE_BIT);
    disable_textures();
    for stage in FRAGMENT_STAGES {
        glDisable(stage);
    }
    glColor3fv(&color);
    glWindowPos2i(x, (size.height as i32 - ASCENT).saturating_sub(y));
    glutBitmapString(FONT, text);
    glPopAttrib();
}

fn disable_textures() {
    let mut units = [0];
    glGetIntegerv(GL_MAX_TEXTURE_UNITS, &mut units);
    for unit in 0..units[0] as GLenum {
        glActiveTexture(GL_TEXTURE0 + unit);
        for target in [GL_TEXTURE_1D, GL_TEXTURE_2D, GL_TEXTURE_3D, GL_TEXTURE_CUBE_MAP] {
            glDisable(target);
        }
    }
}
