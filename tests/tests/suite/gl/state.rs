//! Queries, attribute stacks, and what the safe functions refuse.

use compat_gl::*;
use tests::{assert_same_result, on, on_both};

use super::scenes::*;
use crate::random::snapshot;

#[test]
fn initial_state() {
    let both = on_both((64, 64), || {
        // This starts as the largest size that there is, which is the driver's choice.
        assert_eq!(get(GL_POINT_SIZE_MAX), get(GL_ALIASED_POINT_SIZE_RANGE)[1..]);
        glPointParameterf(GL_POINT_SIZE_MAX, 64.0);
        snapshot::take()
    });
    assert_eq!(snapshot::difference(&both.core, &both.native), None);
}

#[test]
fn most_commands_are_errors_between_begin_and_end() {
    let errors = assert_same_result(|| {
        let calls: [fn(); 4] =
            [|| glEnable(GL_FOG), glPushMatrix, || glBegin(GL_LINES), || drop(get(GL_FOG_MODE))];
        let errors = calls.map(|call| {
            glBegin(GL_POINTS);
            call();
            error_of(glEnd)
        });
        (errors, glIsEnabled(GL_FOG), error_of(glEnd))
    });
    assert_eq!(errors, ([GL_INVALID_OPERATION; 4], false, GL_INVALID_OPERATION));
}

#[test]
fn the_first_error_stands_until_it_is_read() {
    let errors = assert_same_result(|| {
        glLineWidth(-1.0);
        glShadeModel(GL_FOG);
        [glGetError(), glGetError()]
    });
    assert_eq!(errors, [GL_INVALID_VALUE, GL_NO_ERROR]);
}

#[test]
fn short_slices_are_refused_on_both_paths() {
    let errors = assert_same_result(|| {
        [
            error_of(|| glColor4fv(&[0.0; 3])),
            error_of(|| glLoadMatrixf(&[0.0; 15])),
            error_of(|| glLightfv(GL_LIGHT0, GL_DIFFUSE, &[0.0; 3])),
            error_of(|| glGetFloatv(GL_MODELVIEW_MATRIX, &mut [0.0; 4])),
            error_of(|| glGenTextures(2, &mut [0])),
            error_of(|| {
                glTexImage2D(
                    GL_TEXTURE_2D,
                    0,
                    GL_RGB,
                    3,
                    3,
                    0,
                    GL_RGB,
                    GL_UNSIGNED_BYTE,
                    &[0_u8; 27],
                )
            }),
            error_of(|| glReadPixels(0, 0, 2, 2, GL_RGBA, GL_FLOAT, &mut [0_u8; 63])),
            error_of(|| glDrawPixels(2, 2, GL_RGBA, GL_FLOAT, NULL)),
            error_of(|| glCallLists(3, GL_SHORT, &[0_u8; 5])),
        ]
    });
    assert_eq!(errors, [GL_INVALID_OPERATION; 9]);
}

#[test]
fn the_extension_string_has_whole_words() {
    let extensions = on(Mode::Core, (8, 8), || glGetString(GL_EXTENSIONS)).unwrap();
    assert!(extensions.split(' ').any(|name| name == "GL_ARB_multitexture"));
    assert_eq!(on(Mode::Core, (8, 8), || glGetString(GL_FOG)), None);
}

#[test]
fn commands_are_found_by_name() {
    let unit = assert_same_result(|| {
        entry_point::<fn(GLenum)>("glActiveTextureARB").unwrap()(GL_TEXTURE3);
        get(GL_ACTIVE_TEXTURE)
    });
    assert_eq!(unit, [GL_TEXTURE3 as f32]);
    assert!(entry_point::<fn()>("glMissing").is_none() && get_proc_address("glMissing").is_null());
    assert!(!get_proc_address("glVertex3f").is_null());
}

#[test]
fn commands_do_nothing_without_a_context() {
    shape(GL_QUADS, 4);
    assert_eq!((glGenLists(1), glGetError(), glGetString(GL_VERSION)), (0, GL_NO_ERROR, None));
}

#[test]
fn storage_modes_that_length_checks_do_not_know_are_refused() {
    const GL_PACK_INVERT_MESA: GLenum = 0x8758;
    assert_eq!(
        assert_same_result(|| error_of(|| glPixelStorei(GL_PACK_INVERT_MESA, 1))),
        GL_INVALID_ENUM
    );
}
