//! What decides which pixels a primitive covers: planes, stipples, sizes, smoothing and stencil.

use compat_gl::*;
use tests::assert_same_picture;

use super::arrays::{COUNTS, colored_ring};
use super::scenes::*;

#[test]
fn clip_planes_keep_the_matrix_that_they_were_set_under() {
    assert_same_picture("clip planes", || {
        perspective_camera();
        tiled(0..6, |i| {
            glClipPlane(GL_CLIP_PLANE5 - i, &[1.0, 0.3, 0.2, 0.6]);
            glEnable(GL_CLIP_PLANE5 - i);
            glRotatef(55.0, 0.1, 0.2, 1.0);
            bowl();
        });
    });
}

#[test]
fn a_polygon_stipple_is_fixed_to_the_window() {
    assert_same_picture("polygon stipple", || {
        glEnable(GL_POLYGON_STIPPLE);
        tiled(0..9, |i| {
            glPixelStorei(GL_UNPACK_LSB_FIRST, i % 2 == 0);
            glPolygonStipple(&noise(i, 128));
            colored_ring(COUNTS[i as usize % 2]);
            glDrawArrays(GL_TRIANGLE_FAN, 0, COUNTS[i as usize % 2]);
        });
    });
}

#[test]
fn a_line_stipple_runs_on_in_strips_and_restarts_in_lines() {
    assert_same_picture("line stipple", || {
        pixel_camera();
        glEnable(GL_LINE_STIPPLE);
        for row in 0..12 {
            glLineStipple(1 + row / 2, 0x1C47);
            glBegin([GL_LINES, GL_LINE_STRIP][row as usize % 2]);
            [3.0, 40.0, 61.0, 120.0]
                .into_iter()
                .for_each(|x| glVertex2f(x, row as f32 * 9.0 + 4.5));
            glEnd();
        }
    });
}

#[test]
fn points_shrink_with_distance_between_their_limits() {
    assert_same_picture("attenuation", || {
        glMatrixMode(GL_PROJECTION);
        glFrustum(-1.0, 1.0, -1.0, 1.0, 1.0, 20.0);
        glPointSize(30.0);
        glPointParameterfv(GL_POINT_DISTANCE_ATTENUATION, &[0.2, 0.1, 0.4]);
        glPointParameterf(GL_POINT_SIZE_MIN, 5.0);
        glPointParameterf(GL_POINT_SIZE_MAX, 16.0);
        // On the axis, since Mesa takes the depth for the distance.
        tiled(2..18, |distance| {
            glBegin(GL_POINTS);
            glVertex3i(0, 0, -distance);
            glEnd();
        });
    });
}

#[test]
fn smooth_lines_fade_at_their_rims() {
    assert_same_picture("smooth lines", || {
        [GL_LINE_SMOOTH, GL_BLEND].into_iter().for_each(glEnable);
        glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
        glLineWidth(4.0);
        shape(GL_LINES, 6);
    });
}

/// Mesa gives the disc a hard rim, so it is the reference only for which pixels are touched.
#[test]
fn a_smooth_point_covers_its_area() {
    let disc = tests::pictures((32, 32), || {
        glEnable(GL_POINT_SMOOTH);
        glPointSize(20.0);
        glBegin(GL_POINTS);
        glVertex2f(0.02, 0.04);
        glEnd();
    });
    let alphas = disc.core.rgba.chunks(4).map(|pixel| f32::from(pixel[3]) / 255.0);
    assert!(alphas.clone().any(|alpha| alpha > 0.1 && alpha < 0.9), "the rim is soft");
    let area: f32 = alphas.sum();
    assert!((area / 314.16 - 1.0).abs() < 0.03, "{area}");
    let [ours, theirs] = [disc.core, disc.native].map(engine::frame::opaque);
    tests::picture::assert_match("smooth point", &ours, &theirs);
}

#[test]
fn each_logic_operation() {
    assert_same_picture("logic operations", || {
        tiled(GL_CLEAR..=GL_SET, |operation| {
            glDisable(GL_COLOR_LOGIC_OP);
            glColor4ub(0xCC, 0x0F, 0x55, 0xF0);
            glRectf(-1.0, -1.0, 0.5, 0.5);
            [GL_COLOR_LOGIC_OP, GL_BLEND].into_iter().for_each(glEnable);
            glLogicOp(operation);
            glColor4ub(0xAA, 0x33, 0xF0, 0x3C);
            glRectf(-0.5, -0.5, 1.0, 1.0);
        });
    });
}

#[test]
fn each_stencil_operation_under_each_function() {
    let operations =
        [GL_KEEP, GL_ZERO, GL_REPLACE, GL_INCR, GL_DECR, GL_INVERT, GL_INCR_WRAP, GL_DECR_WRAP];
    assert_same_picture("stencil", || {
        glEnable(GL_STENCIL_TEST);
        glStencilMask(0x7F);
        tiled(0..64, |i: u32| {
            glStencilFunc(GL_NEVER, 3, 0xFF);
            glStencilOp(operations[i as usize / 8], GL_KEEP, GL_KEEP);
            glRectf(-1.0, -1.0, 0.5, 0.5);
            glStencilFunc(GL_NEVER + i % 8, 1, 0x0F);
            glStencilOp(GL_KEEP, GL_KEEP, GL_KEEP);
            square(0.0, 1.0);
        });
    });
}
