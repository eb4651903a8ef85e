//! Fog and the per-fragment operations.

use compat_gl::*;
use tests::assert_same_picture;

use super::scenes::*;

fn grey_fog(mode: GLenum, start: f32, end: f32) {
    glEnable(GL_FOG);
    glFogi(GL_FOG_MODE, mode);
    glFogf(GL_FOG_START, start);
    glFogf(GL_FOG_END, end);
    glFogf(GL_FOG_DENSITY, 1.2 / end);
    glFogfv(GL_FOG_COLOR, &[0.5, 0.6, 0.7, 0.0]);
}

#[test]
fn fog_in_each_mode() {
    assert_same_picture("fog", || {
        perspective_camera();
        tiled([GL_LINEAR, GL_EXP, GL_EXP2], |mode| {
            grey_fog(mode, 2.8, 4.0);
            bowl();
        });
    });
}

#[test]
fn fog_over_ground_that_reaches_far_and_behind_the_eye() {
    assert_same_picture("far fog", || {
        glMatrixMode(GL_PROJECTION);
        glFrustum(-1.0, 1.0, -1.0, 1.0, 1.0, 1e5);
        tiled([GL_LINEAR, GL_EXP, GL_EXP2], |mode| {
            grey_fog(mode, 100.0, 30_000.0);
            glBegin(GL_TRIANGLES);
            [[-9e4, -3e3, -9e4], [9e4, -3e3, -9e4], [0.0, -3e3, 2e4]]
                .iter()
                .for_each(|corner| glVertex3fv(corner));
            glEnd();
        });
    });
}

#[test]
fn the_alpha_test_with_each_function() {
    assert_same_picture("alpha test", || {
        glEnable(GL_ALPHA_TEST);
        tiled(GL_NEVER..=GL_ALWAYS, |func| {
            glAlphaFunc(func, 0.4);
            for (x, alpha) in [(-0.9, 0.2), (-0.3, 0.4), (0.3, 0.6)] {
                glColor4f(1.0, alpha, 0.0, alpha);
                glRectf(x, -0.9, x + 0.5, 0.9);
            }
        });
    });
}

#[test]
fn blending_with_each_factor() {
    assert_same_picture("blending", || {
        glClearColor(0.2, 0.5, 0.7, 0.6);
        glClear(GL_COLOR_BUFFER_BIT);
        glEnable(GL_BLEND);
        glBlendColor(0.9, 0.4, 0.1, 0.3);
        let factors = (GL_SRC_COLOR..=GL_SRC_ALPHA_SATURATE)
            .chain(GL_CONSTANT_COLOR..=GL_ONE_MINUS_CONSTANT_ALPHA);
        tiled(factors, |factor| {
            glBlendFunc(factor, GL_ONE_MINUS_SRC_ALPHA);
            bowl();
        });
    });
}
