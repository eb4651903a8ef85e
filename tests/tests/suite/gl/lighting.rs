//! Lighting. Each scene is also drawn by the software path, whose formulas are written apart.

use compat_gl::*;
use tests::assert_same_picture;

use super::scenes::*;

fn assert_lit(name: &str, set_up: impl Fn()) {
    for is_software in [false, true] {
        assert_same_picture(&format!("{name}, software {is_software}"), || {
            perspective_camera();
            [GL_DEPTH_TEST, GL_LIGHTING, GL_LIGHT0].into_iter().for_each(glEnable);
            glLightfv(GL_LIGHT0, GL_POSITION, &[0.4, 1.0, 0.9, 0.0]);
            glMaterialfv(GL_FRONT_AND_BACK, GL_SPECULAR, &[0.8, 0.7, 0.5, 1.0]);
            glMaterialf(GL_FRONT_AND_BACK, GL_SHININESS, 12.0);
            set_up();
            if is_software {
                // Only the software path can give the two faces different modes.
                glPolygonMode(GL_FRONT, GL_POINT);
                bowl();
                glPolygonMode(GL_FRONT, GL_FILL);
                glPolygonMode(GL_BACK, GL_POINT);
            }
            bowl();
        });
    }
}

#[test]
fn a_directional_light() {
    assert_lit("directional", || ());
}

#[test]
fn eight_attenuated_lights() {
    assert_lit("eight lights", || {
        for i in 0..8 {
            let (light, x) = (GL_LIGHT0 + i, i as f32);
            glEnable(light);
            glLightfv(light, GL_POSITION, &[4.0 * x.cos(), 2.0, 4.0 * x.sin(), 2.0]);
            glLightfv(light, GL_AMBIENT, &[0.05, 0.0, x / 50.0, 1.0]);
            glLightfv(light, GL_DIFFUSE, &[x / 8.0, 0.4, 1.0 - x / 8.0, 1.0]);
            glLightfv(light, GL_SPECULAR, &[0.3, x / 9.0, 0.2, 1.0]);
            glLightf(light, GL_CONSTANT_ATTENUATION + i % 3, 0.7);
        }
    });
}

#[test]
fn a_spot_keeps_the_matrix_that_it_was_set_under() {
    assert_lit("spot", || {
        glLightfv(GL_LIGHT0, GL_POSITION, &[0.3, 1.0, 2.5, 1.0]);
        glLightfv(GL_LIGHT0, GL_SPOT_DIRECTION, &[-0.2, -0.9, -2.0]);
        glLightf(GL_LIGHT0, GL_SPOT_CUTOFF, 21.0);
        glLightf(GL_LIGHT0, GL_SPOT_EXPONENT, 9.0);
        glRotatef(20.0, 0.0, 1.0, 0.0);
    });
}

#[test]
fn two_sides_with_their_own_materials() {
    for model in [GL_SMOOTH, GL_FLAT] {
        assert_lit(&format!("two sides {model}"), || {
            glShadeModel(model);
            glLightModeli(GL_LIGHT_MODEL_TWO_SIDE, GL_TRUE);
            glLightModelfv(GL_LIGHT_MODEL_AMBIENT, &[0.4, 0.1, 0.3, 1.0]);
            glMaterialfv(GL_FRONT, GL_AMBIENT_AND_DIFFUSE, &[0.9, 0.3, 0.1, 0.5]);
            glMaterialfv(GL_BACK, GL_EMISSION, &[0.0, 0.2, 0.3, 1.0]);
        });
    }
}

#[test]
fn colour_material_in_each_mode() {
    for mode in [GL_AMBIENT, GL_DIFFUSE, GL_SPECULAR, GL_EMISSION, GL_AMBIENT_AND_DIFFUSE] {
        assert_lit(&format!("colour material {mode:#x}"), || {
            glLightModeli(GL_LIGHT_MODEL_TWO_SIDE, GL_TRUE);
            glColorMaterial(if mode == GL_DIFFUSE { GL_FRONT_AND_BACK } else { GL_FRONT }, mode);
            glEnable(GL_COLOR_MATERIAL);
        });
    }
}

#[test]
fn colour_material_leaves_the_last_colour_behind() {
    assert_lit("colour material off", || {
        glEnable(GL_COLOR_MATERIAL);
        glColor3f(0.1, 0.9, 0.4);
        glMaterialfv(GL_FRONT, GL_DIFFUSE, &[1.0, 0.0, 0.0, 1.0]);
        glDisable(GL_COLOR_MATERIAL);
    });
}

#[test]
fn a_local_viewer() {
    assert_lit("local viewer", || glLightModeli(GL_LIGHT_MODEL_LOCAL_VIEWER, GL_TRUE));
}

#[test]
fn scaled_normals() {
    for cap in [GL_DITHER, GL_NORMALIZE, GL_RESCALE_NORMAL] {
        assert_lit(&format!("normals {cap:#x}"), || {
            glScalef(1.2, 0.7, 0.9);
            glEnable(cap);
        });
    }
}

#[test]
fn separate_specular_is_added_after_the_texture() {
    assert_lit("separate specular", || {
        noise_texture(1, GL_RGB);
        glLightModeli(GL_LIGHT_MODEL_COLOR_CONTROL, GL_SEPARATE_SPECULAR_COLOR);
    });
}

#[test]
fn materials_between_vertices() {
    let draw = || {
        glBegin(GL_TRIANGLE_FAN);
        for i in 0..6 {
            glMaterialfv(GL_FRONT, GL_DIFFUSE, &[i as f32 / 6.0, (i % 2) as f32, 0.5, 1.0]);
            glVertex2f((i as f32).cos() * 0.9, (i as f32).sin() * 0.9);
        }
        glEnd();
    };
    assert_same_picture("materials per vertex", || {
        [GL_LIGHTING, GL_LIGHT0].into_iter().for_each(glEnable);
        let listed = list(draw);
        tiled([false, true], |is_listed| if is_listed { glCallList(listed) } else { draw() });
    });
}
