//! 3D, cube and depth textures, combiners, copies, proxies, generated mipmaps and read-back.

use compat_gl::*;
use tests::{assert_same_picture, assert_same_result, is_es};

use super::driver_faults::assert_like_the_plain_way;
use super::scenes::*;

const BYTE: GLenum = GL_UNSIGNED_BYTE;
const BASE_FORMATS: [GLenum; 6] =
    [GL_ALPHA, GL_LUMINANCE, GL_LUMINANCE_ALPHA, GL_INTENSITY, GL_RGB, GL_RGBA];

fn use_linear(target: GLenum) {
    glTexParameteri(target, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glEnable(target);
}

#[test]
fn a_volume_with_skipped_images_and_a_changed_slice() {
    assert_same_picture("3D", || {
        shape(GL_TRIANGLE_FAN, 7);
        glPixelStorei(GL_UNPACK_IMAGE_HEIGHT, 5);
        glPixelStorei(GL_UNPACK_SKIP_IMAGES, 1);
        glTexImage3D(GL_TEXTURE_3D, 0, GL_RGB, 3, 4, 4, 0, GL_RGB, BYTE, &noise(1, 400));
        glTexSubImage3D(GL_TEXTURE_3D, 0, 1, 1, 1, 2, 2, 2, GL_LUMINANCE, BYTE, &noise(2, 99));
        glCopyTexSubImage3D(GL_TEXTURE_3D, 0, 0, 0, 3, 60, 60, 3, 2);
        use_linear(GL_TEXTURE_3D);
        tiled([GL_REPEAT, GL_CLAMP, GL_CLAMP_TO_EDGE], |wrap| {
            glTexParameteri(GL_TEXTURE_3D, GL_TEXTURE_WRAP_R, wrap);
            square(-0.3, 1.3);
        });
    });
}

#[test]
fn a_cube_map_counts_once_it_has_six_faces() {
    assert_same_picture("cube", || {
        perspective_camera();
        use_linear(GL_TEXTURE_CUBE_MAP);
        // OpenGL ES always filters across the edges of faces.
        for filter in [GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER].into_iter().filter(|_| is_es())
        {
            glTexParameteri(GL_TEXTURE_CUBE_MAP, filter, GL_NEAREST);
        }
        for i in 0..3 {
            glTexGeni(GL_S + i, GL_TEXTURE_GEN_MODE, GL_REFLECTION_MAP);
            glEnable(GL_TEXTURE_GEN_S + i);
        }
        tiled([0..5, 5..6], |faces| {
            for face in faces {
                let target = GL_TEXTURE_CUBE_MAP_POSITIVE_X + face;
                glTexImage2D(target, 0, GL_RGB, 2, 2, 0, GL_RGBA, BYTE, &noise(face.into(), 16));
            }
            bowl();
        });
    });
}

#[test]
fn depth_textures_in_each_mode_with_each_comparison() {
    assert_same_picture("depth textures", || {
        let format = GL_DEPTH_COMPONENT;
        glTexImage2D(GL_TEXTURE_2D, 0, format, 4, 4, 0, format, BYTE, &noise(1, 16));
        use_linear(GL_TEXTURE_2D);
        let modes = [GL_LUMINANCE, GL_INTENSITY, GL_ALPHA];
        tiled(modes.into_iter().flat_map(|mode| (0..9).map(move |i| (mode, i))), |(mode, i)| {
            let compare = if i < 8 { GL_COMPARE_R_TO_TEXTURE } else { GL_NONE };
            glTexParameteri(GL_TEXTURE_2D, GL_DEPTH_TEXTURE_MODE, mode);
            glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, compare);
            glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_FUNC, GL_NEVER + i % 8);
            square(0.0, 1.0);
        });
    });
}

#[test]
fn each_combiner_with_each_source_and_operand() {
    let both = [GL_REPLACE, GL_MODULATE, GL_ADD, GL_ADD_SIGNED, GL_INTERPOLATE, GL_SUBTRACT];
    let sources = [GL_TEXTURE, GL_CONSTANT, GL_PRIMARY_COLOR, GL_PREVIOUS, GL_TEXTURE0];
    let set = |pname, value: GLenum| glTexEnvi(GL_TEXTURE_ENV, pname, value);
    for (function, i) in both.into_iter().chain([GL_DOT3_RGB, GL_DOT3_RGBA]).zip(0..) {
        assert_same_picture(&format!("combiner {function:#x}"), || {
            glColor4f(0.9, 0.6, 0.8, 0.7);
            noise_texture(1, GL_RGBA);
            glActiveTexture(GL_TEXTURE1);
            glBindTexture(GL_TEXTURE_2D, 1);
            glTexEnvfv(GL_TEXTURE_ENV, GL_TEXTURE_ENV_COLOR, &[0.7, 0.1, 0.5, 0.3]);
            set(GL_TEXTURE_ENV_MODE, GL_COMBINE);
            set(GL_COMBINE_RGB, function);
            set(GL_COMBINE_ALPHA, both[(i + 1) % 6]);
            tiled(0..5, |tile: u32| {
                noise_texture(2, BASE_FORMATS[(tile as usize + i) % 6]);
                set(GL_RGB_SCALE, 1 << (tile % 2));
                set(GL_ALPHA_SCALE, 1 << (tile / 3));
                for argument in 0..3 {
                    let turn = tile + argument;
                    set(GL_SOURCE0_RGB + argument, sources[turn as usize % 5]);
                    set(GL_SOURCE0_ALPHA + argument, sources[(turn as usize + 2) % 5]);
                    set(GL_OPERAND0_RGB + argument, GL_SRC_COLOR + turn % 4);
                    set(GL_OPERAND0_ALPHA + argument, GL_SRC_ALPHA + turn % 2);
                }
                square(0.0, 1.0);
            });
        });
    }
}

#[test]
fn copies_into_each_format_see_queued_draws() {
    for scale in [1.0, 0.5] {
        // Mesa's copies give noise under pixel transfer, so it reads and uploads instead.
        assert_like_the_plain_way(&format!("copies scaled by {scale}"), |is_plain| {
            glPixelTransferf(GL_RED_SCALE, scale);
            shape(GL_TRIANGLE_FAN, 7);
            let [mut whole, mut part] = [[0.0_f32; 4 * 32 * 32]; 2];
            for (format, name) in BASE_FORMATS.into_iter().zip(1..) {
                glBindTexture(GL_TEXTURE_2D, name);
                if is_plain {
                    glPixelTransferf(GL_RED_SCALE, 1.0);
                    glReadPixels(4, 4, 32, 32, GL_RGBA, GL_FLOAT, &mut whole);
                    glReadPixels(40, 40, 9, 7, GL_RGBA, GL_FLOAT, &mut part);
                    glPixelTransferf(GL_RED_SCALE, scale);
                    glTexImage2D(GL_TEXTURE_2D, 0, format, 32, 32, 0, GL_RGBA, GL_FLOAT, &whole);
                    glTexSubImage2D(GL_TEXTURE_2D, 0, 8, 8, 9, 7, GL_RGBA, GL_FLOAT, &part);
                } else {
                    glCopyTexImage2D(GL_TEXTURE_2D, 0, format, 4, 4, 32, 32, 0);
                    glCopyTexSubImage2D(GL_TEXTURE_2D, 0, 8, 8, 40, 40, 9, 7);
                }
            }
            glPixelTransferf(GL_RED_SCALE, 1.0);
            for name in 1..=6 {
                glViewport((name - 1) % 3 * 21, (name - 1) / 3 * 32, 21, 32);
                glBindTexture(GL_TEXTURE_2D, name as GLuint);
                use_linear(GL_TEXTURE_2D);
                square(0.0, 1.0);
            }
        });
    }
}

#[test]
fn generated_mipmaps_follow_the_base_level() {
    assert_same_picture("generated mipmaps", || {
        glTexParameteri(GL_TEXTURE_2D, GL_GENERATE_MIPMAP, GL_TRUE);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB, 16, 16, 0, GL_RGB, BYTE, &noise(1, 768));
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
        glEnable(GL_TEXTURE_2D);
        tiled(0..5, |level| {
            glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_LOD, level);
            square(0.0, 1.0);
            glTexSubImage2D(GL_TEXTURE_2D, 0, level, 0, 8, 8, GL_RED, BYTE, &[255_u8; 64]);
        });
    });
}

#[test]
fn proxies_tell_what_fits() {
    let widths = assert_same_result(|| {
        [GL_PROXY_TEXTURE_2D, GL_PROXY_TEXTURE_CUBE_MAP].map(|target| {
            [64, 1 << 20].map(|side| {
                glTexImage2D(target, 1, GL_RGB, side, side, 0, GL_RGB, BYTE, NULL);
                assert_eq!(glGetError(), GL_NO_ERROR);
                answer(|values| glGetTexLevelParameterfv(target, 1, GL_TEXTURE_WIDTH, values))[0]
            })
        })
    });
    assert_eq!(widths, [[64.0, 0.0]; 2]);
}

#[test]
fn each_base_format_reads_back_in_each_format() {
    for internal in BASE_FORMATS {
        assert_same_result(|| {
            noise_texture(1, internal);
            [GL_RGBA, GL_BGR, GL_GREEN, GL_ALPHA, GL_LUMINANCE, GL_LUMINANCE_ALPHA].map(|format| {
                let mut bytes = [7_u8; 64];
                glGetTexImage(GL_TEXTURE_2D, 0, format, BYTE, &mut bytes);
                assert!(glGetError() == GL_NO_ERROR && bytes != [7; 64]);
                (internal, format, bytes)
            })
        });
    }
}
