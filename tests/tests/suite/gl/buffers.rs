//! Buffer objects.

use compat_gl::*;
use tests::{assert_same_picture, assert_same_result};

use super::arrays::{COUNTS, colored_ring, ring};
use super::scenes::*;

fn fill<T: Data>(target: GLenum, name: GLuint, size: i32, data: T) {
    glBindBuffer(target, name);
    glBufferData(target, size as isize, data, GL_DYNAMIC_DRAW);
}

#[test]
fn draws_see_a_buffer_as_it_was_at_the_time() {
    for count in COUNTS {
        assert_same_picture(&format!("changing buffer of {count}"), || {
            glShadeModel(GL_FLAT);
            colored_ring(count);
            fill(GL_ARRAY_BUFFER, 1, 4 * count + 8, &noise(3, 256));
            glColorPointer(4, GL_UNSIGNED_BYTE, 0, Offset(8));
            fill(GL_ELEMENT_ARRAY_BUFFER, 2, 2 * count, &(0..48).collect::<Vec<u16>>());
            tiled(0..9, |i| {
                let mode = [GL_TRIANGLE_FAN, GL_POLYGON][i as usize % 2];
                glDrawElements(mode, count - 2, GL_UNSIGNED_SHORT, Offset(4));
                match i % 3 {
                    0 => glBufferSubData(GL_ARRAY_BUFFER, 16, 24, &noise(i, 24)),
                    1 => fill(GL_ARRAY_BUFFER, 1, 256, &noise(i, 256)),
                    _ => {
                        glMapBuffer(GL_ARRAY_BUFFER, GL_READ_WRITE, <[u8]>::reverse).unwrap();
                        assert!(glUnmapBuffer(GL_ARRAY_BUFFER));
                    }
                }
            });
        });
    }
}

#[test]
fn contents_and_parameters_read_back() {
    let (bytes, _) = assert_same_result(|| {
        let parameters = || {
            [GL_BUFFER_SIZE, GL_BUFFER_USAGE, GL_BUFFER_ACCESS, GL_BUFFER_MAPPED].map(|pname| {
                let mut value = [0];
                glGetBufferParameteriv(GL_ARRAY_BUFFER, pname, &mut value);
                value
            })
        };
        fill(GL_ARRAY_BUFFER, 7, 4, &[1_u8, 2, 3, 4]);
        glMapBuffer(GL_ARRAY_BUFFER, GL_WRITE_ONLY, |bytes| bytes.copy_from_slice(&[5, 6, 7, 8]));
        let mapped = parameters();
        glUnmapBuffer(GL_ARRAY_BUFFER);
        let (mut bytes, unmapped) = ([0_u8; 2], parameters());
        glGetBufferSubData(GL_ARRAY_BUFFER, 1, 2, &mut bytes);
        glDeleteBuffers(1, &[7]);
        (bytes, (mapped, unmapped, glIsBuffer(7), get(GL_ARRAY_BUFFER_BINDING)))
    });
    assert_eq!(bytes, [6, 7]);
}

#[test]
fn misuse_is_an_error() {
    let errors = assert_same_result(|| {
        let map = || _ = glMapBuffer(GL_ARRAY_BUFFER, GL_READ_ONLY, |_| ());
        let unbound = error_of(map);
        fill(GL_ARRAY_BUFFER, 1, 96, &ring(12));
        glVertexPointer(2, GL_FLOAT, 0, NULL);
        glEnableClientState(GL_VERTEX_ARRAY);
        [
            unbound,
            error_of(|| glBufferSubData(GL_ARRAY_BUFFER, 95, 2, &[0_u8; 2])),
            error_of(|| glBufferData(GL_ARRAY_BUFFER, -1, NULL, GL_STATIC_DRAW)),
            error_of(|| glBufferData(GL_ARRAY_BUFFER, 1, NULL, GL_FOG)),
            error_of(|| glDrawArrays(GL_POINTS, 0, 13)),
            error_of(|| _ = glUnmapBuffer(GL_ARRAY_BUFFER)),
            error_of(|| [map; 2].into_iter().for_each(|map| map())),
            error_of(|| glBufferSubData(GL_ARRAY_BUFFER, 0, 2, &[0_u8; 2])),
            error_of(|| {
                glDeleteBuffers(1, &[1]);
                glDrawArrays(GL_POINTS, 0, 1);
            }),
        ]
    });
    assert!(!errors.contains(&GL_NO_ERROR));
}
