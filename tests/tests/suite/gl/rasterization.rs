//! Culling, polygon modes, edge flags, wide lines and large points.

use compat_gl::*;
use tests::assert_same_picture;

use super::scenes::*;

/// Lines in all directions, which end anywhere within their pixels.
pub fn star() {
    glBegin(GL_LINES);
    for i in 0..23 {
        let (sin, cos) = (0.1 + i as f32 * 0.273).sin_cos();
        glColor3f(1.0, i as f32 / 23.0, 0.3);
        glVertex2f(0.4 * cos, 0.4 * sin);
        glVertex2f(0.9 * cos, 0.9 * sin);
    }
    glEnd();
}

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
        assert_same_picture(&format!("polygon modes {front:#x} {back:#x}"), || {
            perspective_camera();
            glPolygonMode(GL_FRONT, front);
            glPolygonMode(GL_BACK, back);
            bowl();
        });
    }
}

#[test]
fn outlines_show_no_diagonals() {
    for is_listed in [false, true] {
        assert_same_picture(&format!("outlines, listed {is_listed}"), || {
            glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
            tiled(GL_TRIANGLES..=GL_POLYGON, |mode| {
                let listed = list(|| shape(mode, 8));
                if is_listed { glCallList(listed) } else { shape(mode, 8) }
            });
        });
    }
}

#[test]
fn a_clipped_outline_shows_only_the_cuts_of_clip_planes() {
    assert_same_picture("clipped outline", || {
        glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
        glClipPlane(GL_CLIP_PLANE0, &[1.0, 0.7, 0.0, 0.5]);
        glEnable(GL_CLIP_PLANE0);
        glScalef(1.3, 1.3, 1.0);
        shape(GL_POLYGON, 5);
    });
}

#[test]
fn edge_flags() {
    assert_same_picture("edge flags", || {
        let cases = [GL_LINE, GL_POINT]
            .into_iter()
            .flat_map(|style| [GL_TRIANGLES, GL_QUADS, GL_POLYGON].map(move |mode| (style, mode)));
        glPointSize(2.0);
        tiled(cases, |(style, mode)| {
            glPolygonMode(GL_FRONT_AND_BACK, style);
            glBegin(mode);
            for i in 0..8 {
                glEdgeFlag(i % 3 != 1);
                glVertex2f(0.9 * (i as f32 * 0.77).cos(), 0.9 * (i as f32 * 0.77).sin());
            }
            glEnd();
        });
    });
}

#[test]
fn wide_lines() {
    for width in [1.4, 1.5, 2.0, 2.5, 5.0, 8.0] {
        assert_same_picture(&format!("line width {width}"), || {
            glLineWidth(width);
            star();
        });
    }
}

#[test]
fn wide_lines_on_the_pixel_grid() {
    for (width, offset) in [(2.0, 0.0), (3.0, 0.0), (2.0, 0.5), (3.0, 0.5)] {
        assert_same_picture(&format!("line width {width} at {offset}"), || {
            pixel_camera();
            glLineWidth(width);
            glTranslatef(offset, offset, 0.0);
            glBegin(GL_LINE_LOOP);
            [[10, 10], [110, 10], [110, 70], [70, 110], [10, 110]]
                .iter()
                .for_each(|corner| glVertex2iv(corner));
            glEnd();
        });
    }
}

#[test]
fn points_of_any_size_on_and_off_the_pixel_grid() {
    assert_same_picture("points", || {
        pixel_camera();
        for (row, size) in [0.6, 1.0, 1.5, 2.0, 2.5, 3.0, 4.0, 5.7, 8.0].into_iter().enumerate() {
            glPointSize(size);
            glBegin(GL_POINTS);
            (0..8).for_each(|i| {
                glVertex2f(8.0 + i as f32 * 14.125, 8.0 + row as f32 * 13.0 + i as f32 * 0.25)
            });
            glEnd();
        }
    });
}

#[test]
fn colours_along_wide_lines() {
    assert_same_picture("wide colours", || {
        glLineWidth(9.0);
        shape(GL_LINES, 12);
    });
}

#[test]
fn points_stay_inside_the_scissor_box() {
    for size in [1.0, 2.0, 7.0] {
        assert_same_picture(&format!("scissored points {size}"), || {
            pixel_camera();
            glScissor(20, 20, 80, 80);
            glEnable(GL_SCISSOR_TEST);
            glPointSize(size);
            glBegin(GL_POINTS);
            for along in (16..104).map(|along| along as f32 + 0.3) {
                for across in [19.3, 20.3, 99.3, 100.3] {
                    glVertex2f(along, across);
                    glVertex2f(across, along);
                }
            }
            glEnd();
        });
    }
}
