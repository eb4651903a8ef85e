//! Culling, polygon modes, edge flags, wide lines and large points.

use compat_gl::*;
use glam::{Vec2, Vec3};
use tests::{assert_same_picture, picture, picture_on};

use super::arrays::ring;
use super::driver_faults::assert_like_the_plain_way;
use super::plain;
use super::scenes::*;

#[test]
fn culling() {
    assert_same_picture("culling", || {
        perspective_camera();
        glEnable(GL_CULL_FACE);
        let faces = [GL_FRONT, GL_BACK, GL_FRONT_AND_BACK];
        tiled(
            faces.into_iter().flat_map(|face| [(face, GL_CW), (face, GL_CCW)]),
            |(face, winding)| {
                glCullFace(face);
                glFrontFace(winding);
                bowl();
            },
        );
    });
}

#[test]
fn a_polygon_mode_for_each_face() {
    let modes = [GL_FILL, GL_LINE, GL_POINT];
    for (front, back) in modes.into_iter().flat_map(|front| modes.map(|back| (front, back))) {
        assert_like_the_plain_way(&format!("polygon modes {front:#x} {back:#x}"), |is_plain| {
            perspective_camera();
            if is_plain {
                return bowl_face_by_face(front, back);
            }
            glPolygonMode(GL_FRONT, front);
            glPolygonMode(GL_BACK, back);
            bowl();
        });
    }
}

/// Draws each triangle once for each side, in one mode, while the other side is culled.
fn bowl_face_by_face(front: GLenum, back: GLenum) {
    glEnable(GL_CULL_FACE);
    for ring in 0..BOWL_RINGS {
        for corners in plain::polygons(GL_TRIANGLE_STRIP, RING_VERTICES) {
            for (mode, culled) in [(front, GL_BACK), (back, GL_FRONT)] {
                glPolygonMode(GL_FRONT_AND_BACK, mode);
                glCullFace(culled);
                glBegin(GL_TRIANGLES);
                corners.iter().for_each(|i| bowl_vertex(ring, *i));
                glEnd();
            }
        }
    }
}

#[test]
fn outlines_show_no_diagonals() {
    for is_listed in [false, true] {
        assert_like_the_plain_way(&format!("outlines, listed {is_listed}"), |is_plain| {
            glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
            tiled(GL_TRIANGLES..=GL_POLYGON, |mode| match (is_plain, is_listed) {
                (true, _) => plain::outlines(mode, 8, |_| true, |i| shape_vertex(mode, 8, i)),
                (false, true) => glCallList(list(|| shape(mode, 8))),
                (false, false) => shape(mode, 8),
            });
        });
    }
}

#[test]
fn a_clipped_outline_shows_only_the_cuts_of_clip_planes() {
    assert_like_the_plain_way("clipped outline", |is_plain| {
        let mut corners: Vec<Vec2> = ring(5).into_iter().map(|at| 1.3 * Vec2::from(at)).collect();
        if is_plain {
            // The plane takes off corners 2 and 3. It is upright, so that a cut that comes in
            // several pieces has the same pixels.
            let distance = |i: usize| corners[i].x + 0.51;
            let cuts = [(1, 2), (4, 3)].map(|(a, b)| {
                corners[a].lerp(corners[b], distance(a) / (distance(a) - distance(b)))
            });
            corners[2..4].copy_from_slice(&cuts);
        } else {
            glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
            glClipPlane(GL_CLIP_PLANE0, &[1.0, 0.0, 0.0, 0.51]);
            glEnable(GL_CLIP_PLANE0);
        }
        glBegin(if is_plain { GL_LINE_LOOP } else { GL_POLYGON });
        for Vec2 { x, y } in corners {
            glColor3f(0.5 + 0.4 * x, 0.5 + 0.4 * y, 1.0);
            glVertex2f(x, y);
        }
        glEnd();
    });
}

#[test]
fn edge_flags() {
    let flag = |i: usize| i % 3 != 1;
    let vertex = |i| glVertex2fv(&(0.9 * Vec2::from_angle(i as f32 * 0.77)).to_array());
    assert_like_the_plain_way("edge flags", |is_plain| {
        let cases = [GL_LINE, GL_POINT]
            .into_iter()
            .flat_map(|style| [GL_TRIANGLES, GL_QUADS, GL_POLYGON].map(move |mode| (style, mode)));
        glPointSize(2.0);
        tiled(cases, |(style, mode)| match (is_plain, style) {
            (true, GL_LINE) => plain::outlines(mode, 8, flag, vertex),
            (true, _) => {
                let corners = plain::polygons(mode, 8).concat().into_iter();
                plain::points(true, 2.0, || corners.filter(|i| flag(*i)).for_each(vertex));
            }
            (false, _) => {
                glPolygonMode(GL_FRONT_AND_BACK, style);
                glBegin(mode);
                for i in 0..8 {
                    glEdgeFlag(flag(i));
                    vertex(i);
                }
                glEnd();
            }
        });
    });
}

/// `ends` are those of `GL_LINES` or of a `GL_LINE_LOOP`, in pixels.
#[track_caller]
fn assert_wide_lines(name: &str, mode: GLenum, width: f32, ends: &[plain::End]) {
    let size = (SIDE as u32, SIDE as u32);
    let ours = picture_on(Mode::Core, size, || {
        pixel_camera();
        glLineWidth(width);
        glBegin(mode);
        for (place, color) in ends {
            glColor3fv(&color.to_array());
            glVertex2fv(&place.to_array());
        }
        glEnd();
    });
    // Which side a line on the border of two pixels takes is the driver's choice, so any will do.
    let legal = plain::TIE_BREAKS.map(|tie_break| {
        picture_on(Mode::Native, size, || {
            pixel_camera();
            for i in (0..ends.len()).step_by(if mode == GL_LINES { 2 } else { 1 }) {
                // A width that ends in a half may be rounded either way, and we take it up.
                let line = [ends[i], ends[(i + 1) % ends.len()]];
                plain::wide_line(line, width.round() as i32, tie_break);
            }
        })
    });
    picture::assert_match_any(&format!("{name} of width {width}"), &ours, &legal);
}

#[test]
fn wide_lines() {
    // In all directions, and ending anywhere within their pixels.
    let ray = |i: u8| {
        let (direction, green) =
            (Vec2::from_angle(0.1 + f32::from(i) * 0.273), f32::from(i) / 23.0);
        [25.6, 57.6].map(|radius| (64.0 + radius * direction, Vec3::new(1.0, green, 0.3)))
    };
    let star: Vec<_> = (0..23).flat_map(ray).collect();
    for width in [1.5, 2.0, 2.5, 5.0, 8.0] {
        assert_wide_lines("star", GL_LINES, width, &star);
    }
    // This one is thin, and so the driver's to draw.
    assert_like_the_plain_way("line width 1.4", |is_plain| {
        glLineWidth(if is_plain { 1.0 } else { 1.4 });
        shape(GL_LINES, 46);
    });
}

#[test]
fn wide_lines_on_the_pixel_grid() {
    for (width, offset) in [(2.0, 0.0), (3.0, 0.0), (2.0, 0.5), (3.0, 0.5)] {
        let corners = [[10.0, 10.0], [110.0, 10.0], [110.0, 70.0], [70.0, 110.0], [10.0, 110.0]];
        let ends = corners.map(|corner| (Vec2::from(corner) + offset, Vec3::ONE));
        assert_wide_lines(&format!("loop at {offset}"), GL_LINE_LOOP, width, &ends);
    }
}

#[test]
fn colours_along_wide_lines() {
    let end = |(at, i): ([f32; 2], u8)| {
        let color = [97, 203, 171].map(|step| f32::from(i.wrapping_mul(step)) / 255.0);
        (64.0 + 64.0 * Vec2::from(at), Vec3::from(color))
    };
    let ends: Vec<_> = ring(12).into_iter().zip(1..).map(end).collect();
    assert_wide_lines("colours", GL_LINES, 9.0, &ends);
}

#[test]
fn points_of_any_size_on_and_off_the_pixel_grid() {
    assert_like_the_plain_way("points", |is_plain| {
        pixel_camera();
        for (row, size) in [0.6, 1.0, 1.5, 2.0, 2.5, 3.0, 4.0, 5.7, 8.0].into_iter().enumerate() {
            plain::points(is_plain, size, || {
                (0..8).for_each(|i| {
                    glVertex2f(8.0 + i as f32 * 14.125, 8.0 + row as f32 * 13.0 + i as f32 * 0.25)
                })
            });
        }
    });
}

#[test]
fn points_stay_inside_the_scissor_box() {
    for size in [1.0, 2.0, 7.0] {
        assert_like_the_plain_way(&format!("scissored points {size}"), |is_plain| {
            pixel_camera();
            glScissor(20, 20, 80, 80);
            glEnable(GL_SCISSOR_TEST);
            for across in [19.3, 20.3, 99.3, 100.3] {
                plain::points(is_plain, size, || {
                    for along in (16..104).map(|along| along as f32 + 0.3) {
                        glVertex2f(along, across);
                        glVertex2f(across, along);
                    }
                });
            }
        });
    }
}
