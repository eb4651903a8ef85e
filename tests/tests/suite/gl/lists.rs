//! Display lists.

use compat_gl::*;
use tests::{assert_same_picture, assert_same_result};

use super::scenes::*;

fn triangle(between: impl Fn(usize)) {
    glBegin(GL_TRIANGLES);
    for (i, corner) in [[-0.9, -0.8], [0.8, -0.7], [0.1, 0.9]].iter().enumerate() {
        between(i);
        glVertex2fv(corner);
    }
    glEnd();
}

#[test]
fn every_mode_smooth_and_flat() {
    for model in [GL_SMOOTH, GL_FLAT] {
        assert_same_picture(&format!("listed modes {model}"), || {
            glShadeModel(model);
            tiled(GL_POINTS..=GL_POLYGON, |mode| glCallList(list(|| shape(mode, 8))));
        });
    }
}

#[test]
fn lists_nest_and_call_by_name() {
    assert_same_picture("nested", || {
        let inner = list(|| shape(GL_POLYGON, 3));
        let outer = list(|| {
            glPushMatrix();
            for _ in 0..3 {
                glCallList(inner);
                glScalef(0.6, -0.6, 1.0);
            }
            glPopMatrix();
        });
        tiled([3, 6], |corners| {
            glNewList(inner, GL_COMPILE);
            shape(GL_POLYGON, corners);
            glEndList();
            glCallList(outer);
        });
    });
}

#[test]
fn compile_and_execute_draws_now_and_later() {
    assert_same_picture("compile and execute", || {
        glNewList(5, GL_COMPILE_AND_EXECUTE);
        shape(GL_TRIANGLE_FAN, 5);
        glScalef(-0.7, 0.7, 1.0);
        glEndList();
        glListBase(3);
        glCallLists(2, GL_UNSIGNED_BYTE, &[2_u8, 2]);
    });
}

#[test]
fn current_values_are_inherited_and_left_behind() {
    assert_same_picture("current values", || {
        let plain = list(|| triangle(|_| ()));
        let ending_red = list(|| {
            glCallList(plain);
            glColor3f(1.0, 0.0, 0.0);
        });
        let half = list(|| {
            triangle(|_| ());
            glColor3f(0.0, 0.0, 1.0);
            glRectf(0.0, 0.0, 0.9, 0.9);
        });
        tiled([plain, ending_red, plain, half, plain, half], glCallList);
    });
}

#[test]
fn a_primitive_may_span_lists() {
    assert_same_picture("spanning", || {
        let corner = list(|| glVertex2f(0.8, 0.7));
        let end = list(glEnd);
        glBegin(GL_TRIANGLES);
        glVertex2f(-0.9, -0.8);
        glVertex2f(0.7, -0.6);
        glCallList(corner);
        glCallList(end);
    });
}

#[test]
fn data_is_copied_when_compiled() {
    assert_same_picture("copied data", || {
        let mut texels = noise(1, 64);
        glPixelStorei(GL_UNPACK_SKIP_PIXELS, 1);
        let name = list(|| {
            glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB, 3, 3, 0, GL_RGB, GL_UNSIGNED_BYTE, &texels);
            glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
            glEnable(GL_TEXTURE_2D);
            square(0.0, 1.0);
        });
        texels.fill(0);
        glPixelStorei(GL_UNPACK_SKIP_PIXELS, 0);
        glCallList(name);
    });
}

#[test]
fn compiling_changes_nothing_and_errors_wait_for_the_call() {
    let (color, errors) = assert_same_result(|| {
        let name = list(|| {
            glColor3f(0.0, 0.5, 0.0);
            glShadeModel(GL_LINE);
        });
        (get(GL_CURRENT_COLOR), [glGetError(), error_of(|| glCallList(name))])
    });
    assert_eq!((color, errors), (vec![1.0; 4], [GL_NO_ERROR, GL_INVALID_ENUM]));
}

#[test]
fn recursion_stops_at_the_nesting_limit() {
    let matrix = assert_same_result(|| {
        glNewList(1, GL_COMPILE);
        glTranslatef(1.0, 0.0, 0.0);
        glCallList(1);
        glEndList();
        glCallList(1);
        get(GL_MODELVIEW_MATRIX)
    });
    assert_eq!(matrix[12], 64.0);
}

#[test]
fn names_and_their_errors() {
    assert_same_result(|| {
        let first = glGenLists(3);
        glDeleteLists(first + 1, 1);
        let errors = [
            error_of(glEndList),
            error_of(|| glNewList(0, GL_COMPILE)),
            error_of(|| glNewList(9, GL_RENDER)),
            error_of(|| glDeleteLists(1, -1)),
            error_of(|| glCallList(77)),
        ];
        ([0, 1, 2, 3].map(|i| glIsList(first + i)), glGenLists(0), errors)
    });
}
