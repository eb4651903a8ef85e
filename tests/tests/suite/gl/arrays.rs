//! Vertex arrays. Short draws join the batch and long ones go to the driver, so each has both.

use compat_gl::*;
use tests::{assert_same_picture, assert_same_result, on, picture, pictures};

use super::driver_faults::assert_like_the_plain_way;
use super::plain;
use super::scenes::*;

pub const COUNTS: [i32; 2] = [12, 48];
const SIGNED: [GLenum; 4] = [GL_SHORT, GL_INT, GL_FLOAT, GL_DOUBLE];
const UNSIGNED: [GLenum; 3] = [GL_UNSIGNED_BYTE, GL_UNSIGNED_SHORT, GL_UNSIGNED_INT];

/// The corners of a convex polygon.
pub fn ring(count: i32) -> Vec<[f32; 2]> {
    let angles = (0..count).map(|i| 0.2 + i as f32 * std::f32::consts::TAU / count as f32);
    angles.map(|angle| [0.9 * angle.cos(), 0.9 * angle.sin()]).collect()
}

pub fn colored_ring(count: i32) {
    glVertexPointer(2, GL_FLOAT, 0, &ring(count));
    glColorPointer(4, GL_UNSIGNED_BYTE, 0, &noise(1, 4 * count as usize));
    [GL_VERTEX_ARRAY, GL_COLOR_ARRAY].into_iter().for_each(glEnableClientState);
}

/// Bytes and a stride, with `gap` bytes after each element. Integers span their range if `is_full`.
fn packed(values: &[f64], size: i32, type_: GLenum, gap: usize, is_full: bool) -> (Vec<u8>, i32) {
    let encode = |&value: &f64| {
        let whole = |max: u32| (if is_full { value * f64::from(max) } else { value }) as i64;
        match type_ {
            GL_BYTE => whole(0x7F).to_le_bytes()[..1].to_vec(),
            GL_UNSIGNED_BYTE => whole(0xFF).to_le_bytes()[..1].to_vec(),
            GL_SHORT => whole(0x7FFF).to_le_bytes()[..2].to_vec(),
            GL_UNSIGNED_SHORT => whole(0xFFFF).to_le_bytes()[..2].to_vec(),
            GL_INT => whole(0x7FFF_FFFF).to_le_bytes()[..4].to_vec(),
            GL_UNSIGNED_INT => whole(u32::MAX).to_le_bytes()[..4].to_vec(),
            GL_FLOAT => (value as f32).to_le_bytes().to_vec(),
            _ => value.to_le_bytes().to_vec(),
        }
    };
    let element = |values: &[f64]| values.iter().flat_map(encode).chain(vec![0xAB; gap]).collect();
    let elements: Vec<Vec<u8>> = values.chunks(size as usize).map(element).collect();
    (elements.concat(), if gap == 0 { 0 } else { elements[0].len() as i32 })
}

fn fractions(len: i32) -> Vec<f64> {
    noise(2, len as usize).into_iter().map(|byte| f64::from(byte) / 255.0).collect()
}

/// Draws a fan for each type, size and gap, once `point` has set an array of that shape.
fn assert_shapes(name: &str, types: &[GLenum], sizes: &[i32], point: fn(i32, i32, GLenum, usize)) {
    for count in COUNTS {
        assert_same_picture(&format!("{name} of {count}"), || {
            let shapes = types.iter().flat_map(|type_| sizes.iter().map(move |size| (type_, size)));
            tiled(shapes.flat_map(|shape| [(shape, 0), (shape, 8)]), |((&type_, &size), gap)| {
                glLoadIdentity();
                colored_ring(count);
                point(count, size, type_, gap);
                glDrawArrays(GL_TRIANGLE_FAN, 0, count);
            });
        });
    }
}

#[test]
fn positions_of_each_type() {
    assert_shapes("positions", &SIGNED, &[2, 3, 4], |count, size, type_, gap| {
        let corner = |[x, y]: [f32; 2]| [x * 1000.0, y * 1000.0, 0.0, 2.0].map(f64::from);
        let corners = ring(count).into_iter().map(corner);
        let values: Vec<f64> = corners.flat_map(|all| all[..size as usize].to_vec()).collect();
        let (bytes, stride) = packed(&values, size, type_, gap, false);
        glScalef(0.001, 0.001, 1.0);
        glVertexPointer(size, type_, stride, &bytes);
    });
}

#[test]
fn colours_of_each_type() {
    let types = [&SIGNED[..], &UNSIGNED, &[GL_BYTE]].concat();
    assert_shapes("colours", &types, &[3, 4], |count, size, type_, gap| {
        let (bytes, stride) = packed(&fractions(count * size), size, type_, gap, true);
        glColorPointer(size, type_, stride, &bytes);
    });
    assert_shapes("secondary colours", &types, &[3], |count, size, type_, gap| {
        let (bytes, stride) = packed(&fractions(count * size), size, type_, gap, true);
        glSecondaryColorPointer(size, type_, stride, &bytes);
        glEnableClientState(GL_SECONDARY_COLOR_ARRAY);
        glEnable(GL_COLOR_SUM);
    });
}

#[test]
fn normals_of_each_type() {
    let types = [&SIGNED[..], &[GL_BYTE]].concat();
    assert_shapes("normals", &types, &[3], |count, size, type_, gap| {
        let (bytes, stride) = packed(&fractions(count * size), size, type_, gap, true);
        glNormalPointer(type_, stride, &bytes);
        glEnableClientState(GL_NORMAL_ARRAY);
        [GL_LIGHTING, GL_LIGHT0, GL_COLOR_MATERIAL].into_iter().for_each(glEnable);
    });
}

#[test]
fn texture_coordinates_of_each_type_on_a_second_unit() {
    assert_shapes("coordinates", &SIGNED, &[1, 2, 3, 4], |count, size, type_, gap| {
        let values: Vec<f64> = fractions(count * size).iter().map(|x| 1.0 + 1.5 * x).collect();
        let (bytes, stride) = packed(&values, size, type_, gap, false);
        glActiveTexture(GL_TEXTURE1);
        glClientActiveTexture(GL_TEXTURE1);
        noise_texture(1, GL_RGB);
        glTexCoordPointer(size, type_, stride, &bytes);
        glEnableClientState(GL_TEXTURE_COORD_ARRAY);
    });
}

#[test]
fn fog_coordinates_of_each_type() {
    assert_shapes("fog coordinates", &[GL_FLOAT, GL_DOUBLE], &[1], |count, size, type_, gap| {
        let (bytes, stride) = packed(&fractions(count), size, type_, gap, false);
        glFogCoordPointer(type_, stride, &bytes);
        glEnableClientState(GL_FOG_COORD_ARRAY);
        glFogi(GL_FOG_COORD_SRC, GL_FOG_COORD);
        glEnable(GL_FOG);
    });
}

#[test]
fn each_mode_by_each_command_has_its_flat_colours() {
    for (count, mode) in COUNTS.into_iter().flat_map(|n| (0..=GL_POLYGON).map(move |m| (n, m))) {
        assert_same_picture(&format!("array mode {mode} of {count}"), || {
            glShadeModel(GL_FLAT);
            colored_ring(count + 1);
            if mode == GL_QUAD_STRIP {
                let rung =
                    |i: i32| [(i / 2) as f32 * 3.3 / count as f32 - 0.9, (i % 2) as f32 - 0.4];
                glVertexPointer(2, GL_FLOAT, 0, &(-1..count).map(rung).collect::<Vec<_>>());
            }
            let indices: Vec<f64> = (1..=count).map(f64::from).collect();
            let [bytes, shorts, ints] =
                UNSIGNED.map(|type_| packed(&indices, 1, type_, 0, false).0);
            tiled(0..6, |command| match command {
                0 => glDrawArrays(mode, 1, count),
                1 => glDrawElements(mode, count, GL_UNSIGNED_BYTE, &bytes),
                2 => glDrawRangeElements(mode, 1, count as u32, count, GL_UNSIGNED_INT, &ints),
                3 => glMultiDrawArrays(mode, &[1, 5], &[4, count - 4], 2),
                4 => glMultiDrawElements(mode, &[count, 4], GL_UNSIGNED_SHORT, &[&shorts; 2], 2),
                _ => {
                    glBegin(mode);
                    (1..=count).for_each(glArrayElement);
                    glEnd();
                }
            });
        });
    }
}

#[test]
fn outlines_follow_the_edge_flag_array() {
    for count in COUNTS {
        assert_like_the_plain_way(&format!("edge flag array of {count}"), |is_plain| {
            let (corners, flags) = (ring(count), [1_u8, 1, 0].repeat(16));
            glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
            glVertexPointer(2, GL_FLOAT, 0, &corners);
            glEdgeFlagPointer(0, &flags);
            [GL_VERTEX_ARRAY, GL_EDGE_FLAG_ARRAY].into_iter().for_each(glEnableClientState);
            let vertex = |i: usize| glVertex2fv(&corners[i]);
            tiled([GL_TRIANGLES, GL_QUADS, GL_POLYGON], |mode| match is_plain {
                true => plain::outlines(mode, corners.len(), |i| flags[i] == 1, vertex),
                false => glDrawArrays(mode, 0, count),
            });
        });
    }
}

#[test]
fn each_interleaved_format() {
    let values: Vec<f32> = fractions(48 * 16).iter().map(|x| 0.2 + *x as f32 * 0.7).collect();
    for (count, stride) in [(12, 0), (12, 64), (48, 0), (48, 64)] {
        assert_same_picture(&format!("{count} interleaved by {stride}"), || {
            noise_texture(1, GL_RGB);
            [GL_LIGHTING, GL_LIGHT0, GL_COLOR_MATERIAL].into_iter().for_each(glEnable);
            tiled(GL_V2F..=GL_T4F_C4F_N3F_V4F, |format| {
                // An array draw leaves these undefined.
                glColor3f(1.0, 1.0, 1.0);
                glNormal3f(0.0, 0.0, 1.0);
                glTexCoord2f(0.0, 0.0);
                glInterleavedArrays(format, stride, &values);
                glDrawArrays(GL_TRIANGLES, 0, count);
            });
        });
    }
}

#[test]
fn disabled_arrays_take_the_current_value_of_their_draw() {
    for count in COUNTS {
        assert_same_picture(&format!("current colour of {count}"), || {
            colored_ring(count);
            glDisableClientState(GL_COLOR_ARRAY);
            let name = list(|| glDrawArrays(GL_POLYGON, 0, count));
            tiled(0..9, |i| {
                glColor3ub(25 * i, 200, 255 - 25 * i);
                match i % 3 {
                    0 => glDrawArrays(GL_POLYGON, 0, count),
                    1 => glCallList(name),
                    _ => glRectf(-0.5, -0.5, 0.5, 0.5),
                }
            });
        });
    }
}

#[test]
fn a_list_keeps_the_elements_that_it_was_compiled_with() {
    for count in COUNTS {
        let draw = || glDrawArrays(GL_TRIANGLE_FAN, 0, count);
        let listed = pictures((64, 64), || {
            colored_ring(count);
            let name = list(draw);
            glVertexPointer(2, GL_FLOAT, 0, &[0.0_f32; 96]);
            glCallList(name);
        });
        picture::assert_match("listed arrays", &listed.core, &listed.native);
    }
}

#[test]
fn an_array_element_sets_the_current_values() {
    let color = on(Mode::Core, (8, 8), || {
        glColorPointer(3, GL_FLOAT, 0, &[0.0_f32, 0.0, 0.0, 0.25, 0.5, 0.75]);
        glEnableClientState(GL_COLOR_ARRAY);
        glArrayElement(1);
        get(GL_CURRENT_COLOR)
    });
    assert_eq!(color, [0.25, 0.5, 0.75, 1.0]);
}

#[test]
fn the_client_stack_restores_arrays_and_storage_modes() {
    assert_same_picture("client stack", || {
        colored_ring(48);
        glPushClientAttrib(GL_CLIENT_ALL_ATTRIB_BITS);
        glPixelStorei(GL_PACK_ALIGNMENT, 1);
        (0..20).for_each(|_| glInterleavedArrays(GL_V2F, 0, &[0.0_f32; 96]));
        glPopClientAttrib();
        assert_eq!(get(GL_PACK_ALIGNMENT), [4.0]);
        glDrawArrays(GL_TRIANGLE_FAN, 0, 48);
    });
    let errors = assert_same_result(|| {
        [error_of(glPopClientAttrib), error_of(|| (0..17).for_each(|_| glPushClientAttrib(0)))]
    });
    assert_eq!(errors, [GL_STACK_UNDERFLOW, GL_STACK_OVERFLOW]);
}

#[test]
fn draws_past_the_end_of_an_array_are_refused_on_both_paths() {
    for count in COUNTS {
        let errors = assert_same_result(|| {
            colored_ring(count);
            let past = vec![count as u8; count as usize];
            [
                error_of(|| glDrawArrays(GL_POINTS, 1, count)),
                error_of(|| glDrawArrays(GL_POINTS, i32::MAX, i32::MAX)),
                error_of(|| glMultiDrawArrays(GL_POINTS, &[0, 1], &[1, count], 2)),
                error_of(|| glDrawElements(GL_POINTS, count, GL_UNSIGNED_BYTE, &past)),
                error_of(|| glDrawElements(GL_POINTS, 2, GL_UNSIGNED_INT, &[0_u32])),
                error_of(|| glDrawElements(GL_POINTS, 1, GL_UNSIGNED_INT, Offset(8))),
                error_of(|| glDrawRangeElements(GL_POINTS, 0, 99, 1, GL_UNSIGNED_BYTE, &[0_u8])),
                error_of(|| glMultiDrawElements(GL_POINTS, &[1], GL_UNSIGNED_BYTE, &[&past], 1)),
                error_of(|| {
                    glBegin(GL_POINTS);
                    glArrayElement(count);
                    glEnd();
                }),
                error_of(|| {
                    glEnableClientState(GL_NORMAL_ARRAY);
                    glDrawArrays(GL_POINTS, 0, 1);
                }),
            ]
        });
        assert_eq!(errors, [GL_INVALID_OPERATION; 10]);
    }
}

#[test]
fn one_primitive_takes_ten_million_vertices() {
    // Every pair of vertices moves the strip on a little, so a lost stretch would leave a gap.
    const STEPS: i32 = 5_000_000;
    let strip = |steps: i32| {
        glBegin(GL_TRIANGLE_STRIP);
        for step in 0..steps {
            let along = (f64::from(step) / f64::from(steps - 1)) as f32;
            glColor3f(along, 0.5, 1.0 - along);
            [-0.5, 0.5].into_iter().for_each(|y| glVertex2f(1.5 * along - 0.75, y));
        }
        glEnd();
    };
    let ours = on(Mode::Core, (32, 32), || {
        glClear(GL_COLOR_BUFFER_BIT);
        strip(STEPS);
        assert_eq!(glGetError(), GL_NO_ERROR);
        engine::frame::read(engine::Size::new(32, 32))
    });
    picture::assert_match("ten million", &ours, &pictures((32, 32), || strip(2)).native);
}
