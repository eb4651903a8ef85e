//! What decides which pixels a primitive covers: planes, stipples, sizes, smoothing and stencil.

use compat_gl::*;
use tests::{assert_same_picture, is_es, on};

use super::arrays::{COUNTS, colored_ring};
use super::driver_faults::assert_like_the_plain_way;
use super::plain;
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
    assert_like_the_plain_way("polygon stipple", |is_plain| {
        tiled(0..9, |i| {
            glPixelStorei(GL_UNPACK_LSB_FIRST, i % 2 == 0);
            if is_plain {
                stencil_with_pattern(&noise(i, 128));
            } else {
                glEnable(GL_POLYGON_STIPPLE);
                glPolygonStipple(&noise(i, 128));
            }
            colored_ring(COUNTS[i as usize % 2]);
            glDrawArrays(GL_TRIANGLE_FAN, 0, COUNTS[i as usize % 2]);
        });
    });
}

/// Lets later fragments pass only where a bitmap of 32x32, repeated over the window, is set.
fn stencil_with_pattern(pattern: &[u8]) {
    glClear(GL_STENCIL_BUFFER_BIT);
    glEnable(GL_STENCIL_TEST);
    glStencilFunc(GL_NEVER, 1, 1);
    glStencilOp(GL_REPLACE, GL_KEEP, GL_KEEP);
    for i in 0..16 {
        glWindowPos2i(i % 4 * 32, i / 4 * 32);
        glBitmap(32, 32, 0.0, 0.0, 0.0, 0.0, pattern);
    }
    glStencilFunc(GL_EQUAL, 1, 1);
    glStencilOp(GL_KEEP, GL_KEEP, GL_KEEP);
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
    assert_like_the_plain_way("attenuation", |is_plain| {
        glMatrixMode(GL_PROJECTION);
        glFrustum(-1.0, 1.0, -1.0, 1.0, 1.0, 20.0);
        if !is_plain {
            glPointParameterfv(GL_POINT_DISTANCE_ATTENUATION, &[0.2, 0.1, 0.4]);
            glPointParameterf(GL_POINT_SIZE_MIN, 5.0);
            glPointParameterf(GL_POINT_SIZE_MAX, 16.0);
        }
        // On the axis, where the depth is the distance.
        tiled((2..18).map(|distance| distance as f32), |d| {
            let shrunk = (30.0 / (0.2 + 0.1 * d + 0.4 * d * d).sqrt()).clamp(5.0, 16.0);
            let size = if is_plain { shrunk } else { 30.0 };
            plain::points(is_plain, size, || glVertex3f(0.0, 0.0, -d));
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

/// How much of a rim pixel counts as covered is the driver's choice, so this checks their sum.
#[test]
fn a_smooth_point_covers_its_area() {
    let disc = tests::picture_on(Mode::Core, (32, 32), || {
        glEnable(GL_POINT_SMOOTH);
        glPointSize(20.0);
        glBegin(GL_POINTS);
        glVertex2f(0.02, 0.04);
        glEnd();
    });
    let alphas = disc.rgba.chunks(4).map(|pixel| f32::from(pixel[3]) / 255.0);
    assert!(alphas.clone().any(|alpha| alpha > 0.1 && alpha < 0.9), "the rim is soft");
    let area: f32 = alphas.sum();
    assert!((area / 314.16 - 1.0).abs() < 0.03, "{area}");

    let centres_inside = tests::picture_on(Mode::Native, (32, 32), || {
        for [x, y] in (0..32 * 32).map(|i| [i % 32, i / 32].map(|at| at as f32 / 16.0 - 1.0)) {
            if (x + 1.0 / 32.0 - 0.02).hypot(y + 1.0 / 32.0 - 0.04) * 16.0 <= 10.0 {
                glRectf(x, y, x + 1.0 / 16.0, y + 1.0 / 16.0);
            }
        }
    });
    let [ours, theirs] = [disc, centres_inside].map(engine::frame::opaque);
    tests::picture::assert_match("smooth point", &ours, &theirs);
}

#[test]
fn each_logic_operation() {
    // OpenGL ES blends instead, which is exact for full and empty channels, and lacks two.
    let [r, g, b, a] = if is_es() { [0xFF, 0, 0xFF, 0] } else { [0xAA, 0x33, 0xF0, 0x3C] };
    let lacking: &[_] = if is_es() { &[GL_NAND, GL_OR_REVERSE] } else { &[] };
    let draw = |operation| {
        glDisable(GL_COLOR_LOGIC_OP);
        glColor4ub(0xCC, 0x0F, 0x55, 0xF0);
        glRectf(-1.0, -1.0, 0.5, 0.5);
        [GL_COLOR_LOGIC_OP, GL_BLEND].into_iter().for_each(glEnable);
        glLogicOp(operation);
        glColor4ub(r, g, b, a);
        glRectf(-0.5, -0.5, 1.0, 1.0);
    };
    assert_same_picture("logic operations", || {
        tiled((GL_CLEAR..=GL_SET).filter(|operation| !lacking.contains(operation)), draw);
    });
    for operation in lacking {
        let error = on(Mode::Core, (8, 8), || {
            draw(*operation);
            glFinish();
            glGetError()
        });
        assert_eq!(error, GL_INVALID_OPERATION);
    }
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
