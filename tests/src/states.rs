//! Numbered states, no two of which can share a shader.

use compat_gl::*;

const TEXTURE_MODES: [GLenum; 5] = [GL_MODULATE, GL_REPLACE, GL_DECAL, GL_ADD, GL_BLEND];
const FOG_MODES: [GLenum; 3] = [GL_LINEAR, GL_EXP, GL_EXP2];
/// With references in steps of 1/255. Some drivers compare alphas without rounding them, and these
/// references divide the fragments at the same place either way.
const ALPHA_TESTS: [(GLenum, f32); 3] =
    [(GL_GREATER, 178.499), (GL_LESS, 178.501), (GL_GEQUAL, 178.501)];
const LIGHT_COUNTS: [GLenum; 3] = [1, 2, 3];
const CLIP_PLANES: [[f64; 4]; 1] = [[1.0, 0.3, 0.0, 0.6]];

/// How many there are: each feature is off, or has one of its settings.
pub const COUNT: usize = (TEXTURE_MODES.len() + 1)
    * (FOG_MODES.len() + 1)
    * (ALPHA_TESTS.len() + 1)
    * (LIGHT_COUNTS.len() + 1)
    * (CLIP_PLANES.len() + 1);

/// Makes the texture that [`draw`] needs.
pub fn prepare() {
    let texels = [0xc040_80ff_u32, 0xff20_ff60, 0xa0ff_5030, 0xe0f0_f0f0];
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 2, 2, 0, GL_RGBA, GL_UNSIGNED_BYTE, &texels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
}

/// Draws a triangle in the state of this number. Neighbouring numbers differ in several features.
pub fn draw(number: usize) {
    // The factor is prime to `COUNT`, so each state comes once.
    let mut digits = number * 331 % COUNT;
    if let Some(mode) = choose(&mut digits, GL_TEXTURE_2D, &TEXTURE_MODES) {
        glTexEnvi(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, mode);
    }
    if let Some(mode) = choose(&mut digits, GL_FOG, &FOG_MODES) {
        glFogi(GL_FOG_MODE, mode);
    }
    if let Some((test, reference)) = choose(&mut digits, GL_ALPHA_TEST, &ALPHA_TESTS) {
        glAlphaFunc(test, reference / 255.0);
    }
    if let Some(count) = choose(&mut digits, GL_LIGHTING, &LIGHT_COUNTS) {
        glEnable(GL_COLOR_MATERIAL);
        (0..3).for_each(|light| switch(GL_LIGHT0 + light, light < count));
    }
    if let Some(plane) = choose(&mut digits, GL_CLIP_PLANE0, &CLIP_PLANES) {
        glClipPlane(GL_CLIP_PLANE0, &plane);
    }

    glBegin(GL_TRIANGLES);
    for (x, y, alpha) in [(-0.9, -0.8, 0.4), (0.9, -0.7, 1.0), (0.1, 0.9, 0.9)] {
        glColor4f(0.5 + x / 2.0, 0.5 + y / 2.0, 0.8, alpha);
        glNormal3f(0.6 * x, 0.0, 0.8);
        glTexCoord2f(x, y);
        glVertex3f(x, y, -0.4);
    }
    glEnd();
}

/// Takes the last digit of `digits` to turn `feature` off, or on with one of its `settings`.
fn choose<T: Copy>(digits: &mut usize, feature: GLenum, settings: &[T]) -> Option<T> {
    let base = settings.len() + 1;
    let setting = settings.get(*digits % base).copied();
    *digits /= base;
    switch(feature, setting.is_some());
    setting
}

fn switch(capability: GLenum, on: bool) {
    if on { glEnable(capability) } else { glDisable(capability) }
}
