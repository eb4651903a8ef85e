//! Bézier curves and surfaces.

use compat_gl::*;
use tests::{assert_same_picture, assert_same_result};

use super::driver_faults::assert_like_the_plain_way;
use super::plain;
use super::scenes::*;

fn fractions(seed: u64) -> Vec<f32> {
    noise(seed, 64).into_iter().map(|byte| f32::from(byte) / 255.0).collect()
}

#[test]
fn a_lit_and_textured_surface_in_each_mode() {
    assert_same_picture("surface", || {
        let point =
            |(i, z): (i32, f32)| [(i / 4) as f32 * 0.8 - 0.8, (i % 4) as f32 * 0.5 - 0.8, z];
        let points: Vec<f32> = (0..12).zip(fractions(1)).flat_map(point).collect();
        glMap2f(GL_MAP2_VERTEX_3, 0.0, 2.0, 12, 3, -1.0, 1.0, 3, 4, &points);
        glMap2f(GL_MAP2_TEXTURE_COORD_2, 0.0, 2.0, 2, 2, -1.0, 1.0, 4, 2, &fractions(2));
        glMapGrid2f(5, 0.0, 2.0, 6, -1.0, 1.0);
        noise_texture(1, GL_RGB);
        [GL_MAP2_VERTEX_3, GL_MAP2_TEXTURE_COORD_2, GL_AUTO_NORMAL, GL_LIGHTING, GL_LIGHT0]
            .into_iter()
            .for_each(glEnable);
        tiled([GL_POINT, GL_LINE, GL_FILL], |mode| glEvalMesh2(mode, 0, 5, 1, 6));
    });
}

#[test]
fn a_coloured_rational_curve() {
    assert_like_the_plain_way("curve", |is_plain| {
        let points = [-0.9, -0.8, 0.0, 1.0, 0.1, 3.0, 0.0, 2.0, 0.8, -0.7, 0.0, 1.0];
        glMap1d(GL_MAP1_VERTEX_4, 0.0, 1.0, 4, 3, &points);
        glMap1f(GL_MAP1_COLOR_4, 0.0, 1.0, 5, 4, &fractions(1));
        [GL_MAP1_VERTEX_4, GL_MAP1_COLOR_4].into_iter().for_each(glEnable);
        glMapGrid1f(20, 0.0, 1.0);
        glEvalMesh1(GL_LINE, 0, 20);
        plain::points(is_plain, 5.0, || {
            glEvalCoord1f(0.33);
            glEvalPoint1(17);
        });
    });
}

#[test]
fn maps_read_back_as_they_start_and_as_they_are_set() {
    assert_same_result(|| {
        glMap2f(GL_MAP2_NORMAL, 1.0, 2.0, 4, 2, 3.0, 5.0, 9, 2, &fractions(1));
        let targets =
            (GL_MAP1_COLOR_4..=GL_MAP1_VERTEX_4).chain(GL_MAP2_COLOR_4..=GL_MAP2_VERTEX_4);
        let ask = |target| {
            [GL_COEFF, GL_ORDER, GL_DOMAIN].map(|query| answer(|v| glGetMapfv(target, query, v)))
        };
        let answers: Vec<_> = targets.map(ask).collect();
        assert_eq!(glGetError(), GL_NO_ERROR);
        answers
    });
}
