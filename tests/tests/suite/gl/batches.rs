//! `glBegin` and `glEnd`, and the ways in which queued vertices could go wrong.

use compat_gl::*;
use tests::{assert_same_picture, assert_same_result};

use super::driver_faults::assert_like_the_plain_way;
use super::plain;
use super::scenes::*;

#[test]
fn every_mode_smooth_and_flat() {
    for model in [GL_SMOOTH, GL_FLAT] {
        assert_like_the_plain_way(&format!("modes {model}"), |is_plain| {
            glShadeModel(model);
            tiled(GL_POINTS..=GL_POLYGON, |mode| match mode {
                GL_POINTS => {
                    plain::points(is_plain, 3.0, || (0..8).for_each(|i| shape_vertex(mode, 8, i)))
                }
                _ => shape(mode, 8),
            });
        });
    }
}

#[test]
fn left_over_vertices_do_not_spill_into_the_next_shape() {
    for count in [1, 2, 3, 5, 7] {
        assert_same_picture(&format!("left over {count}"), || {
            glShadeModel(GL_FLAT);
            tiled(GL_POINTS..=GL_POLYGON, |mode| {
                shape(mode, count);
                glScalef(0.5, 0.5, 1.0);
                shape(mode, 4);
                glLoadIdentity();
            });
        });
    }
}

#[test]
fn a_strip_longer_than_a_batch_is_whole() {
    assert_same_picture("long strip", || {
        glBegin(GL_TRIANGLE_STRIP);
        for i in 0..200_001 {
            glColor3f(i as f32 / 2e5, (i % 2) as f32, 0.5);
            glVertex2f(i as f32 / 1.1e5 - 0.9, [0.8, -0.8][i % 2]);
        }
        glEnd();
    });
}

#[test]
fn a_vertex_with_every_attribute() {
    assert_same_picture("fat vertices", || {
        for unit in 0..8 {
            glActiveTexture(GL_TEXTURE0 + unit);
            glBindTexture(GL_TEXTURE_2D, unit + 1);
            noise_texture(unit.into(), GL_RGBA);
            glTexEnvi(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, [GL_DECAL, GL_BLEND][unit as usize % 2]);
        }
        square(0.1, 0.9);
    });
}

#[test]
fn many_small_objects_with_a_matrix_each() {
    assert_same_picture("objects", || {
        glEnable(GL_LIGHTING);
        glEnable(GL_LIGHT0);
        glEnable(GL_COLOR_MATERIAL);
        glEnable(GL_NORMALIZE);
        for i in 0..400 {
            glPushMatrix();
            glTranslatef((i % 20) as f32 / 10.3 - 0.92, (i / 20) as f32 / 10.3 - 0.92, 0.0);
            glRotatef(i as f32 * 7.0, 0.3, 0.5, 1.0);
            glScalef(0.05, 0.06, 0.04);
            shape(if i % 50 == 0 { GL_LINE_LOOP } else { GL_POLYGON }, 5);
            glPopMatrix();
        }
    });
}

#[test]
fn changing_a_texture_spares_queued_draws() {
    assert_same_picture("texture under a draw", || {
        glBindTexture(GL_TEXTURE_2D, 7);
        noise_texture(1, GL_RGB);
        let changes: [fn(); 5] = [
            || {
                glTexSubImage2D(
                    GL_TEXTURE_2D,
                    0,
                    1,
                    1,
                    2,
                    2,
                    GL_RGBA,
                    GL_UNSIGNED_BYTE,
                    &noise(2, 16),
                )
            },
            || noise_texture(3, GL_LUMINANCE),
            || glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST),
            || glDeleteTextures(1, &[7]),
            || (),
        ];
        for change in changes {
            square(0.0, 1.0);
            change();
            glScalef(0.8, 0.8, 1.0);
        }
    });
}

#[test]
fn a_read_back_sees_queued_draws() {
    let pixel = assert_same_result(|| {
        glColor3ub(10, 20, 30);
        glRectf(-1.0, -1.0, 1.0, 1.0);
        let mut pixel = [0_u8; 4];
        glReadPixels(5, 5, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, &mut pixel);
        pixel
    });
    assert_eq!(pixel, [10, 20, 30, 255]);
}

#[test]
fn the_three_matrix_stacks() {
    assert_same_result(|| {
        [
            (GL_MODELVIEW, GL_MODELVIEW_MATRIX),
            (GL_PROJECTION, GL_PROJECTION_MATRIX),
            (GL_TEXTURE, GL_TEXTURE_MATRIX),
        ]
        .map(|(mode, pname)| {
            glMatrixMode(mode);
            glTranslated(1.0, 2.0, 3.0);
            glPushMatrix();
            glRotatef(40.0, 1.0, 2.0, -1.0);
            glScalef(2.0, -1.0, 0.5);
            glFrustum(-1.0, 2.0, -3.0, 1.0, 1.0, 9.0);
            glMultTransposeMatrixf(&std::array::from_fn::<f32, 16, _>(|i| (i * i % 7) as f32));
            glOrtho(-1.0, 3.0, 2.0, 5.0, -1.0, 7.0);
            let top = get(pname);
            glPopMatrix();
            (
                top,
                get(pname),
                error_of(glPopMatrix),
                error_of(|| (0..40).for_each(|_| glPushMatrix())),
            )
        })
    });
}

#[test]
fn quads_are_cut_as_the_driver_cuts_them() {
    let cases: [fn(); 4] = [
        || glScalef(1.5, 1.5, 1.0),
        || glEnable(GL_POLYGON_STIPPLE),
        || [GL_LIGHTING, GL_LIGHT0, GL_COLOR_MATERIAL].into_iter().for_each(glEnable),
        || {
            [GL_LIGHTING, GL_LIGHT0, GL_COLOR_MATERIAL].into_iter().for_each(glEnable);
            glLightModeli(GL_LIGHT_MODEL_TWO_SIDE, GL_TRUE);
        },
    ];
    for (number, set_up) in cases.into_iter().enumerate() {
        assert_same_picture(&format!("quad diagonal {number}"), || {
            set_up();
            shape(GL_QUADS, 4);
        });
    }
}
