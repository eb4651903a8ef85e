//! The harness must notice what it is there to notice.

use std::thread;

use compat_gl::*;
use tests::{Both, assert_same_picture, on, on_both};

fn triangle(red: f32) {
    glColor3f(red, 0.5, 0.0);
    glBegin(GL_TRIANGLES);
    glVertex2f(-0.8, -0.8);
    glVertex2f(0.8, -0.8);
    glVertex2f(0.0, 0.8);
    glEnd();
}

#[test]
fn the_same_calls_pass() {
    assert_same_picture("harness same", || triangle(1.0));
}

#[test]
#[should_panic(expected = "of pixels differ")]
fn a_slightly_different_colour_fails() {
    let mut reds = [1.0, 0.98].into_iter();
    assert_same_picture("expected failure colour", || triangle(reds.next().unwrap()));
}

#[test]
#[should_panic(expected = "blank")]
fn a_blank_picture_fails() {
    assert_same_picture("expected failure blank", || {});
}

#[test]
fn every_context_is_fresh() {
    for _ in 0..2 {
        let was_enabled = on_both((8, 8), || {
            let was_enabled = glIsEnabled(GL_DEPTH_TEST);
            glEnable(GL_DEPTH_TEST);
            was_enabled
        });
        assert_eq!(was_enabled, Both { core: false, native: false });
    }
}

#[test]
fn any_thread_gets_the_promised_buffers() {
    let bits = || {
        on(Mode::Native, (8, 8), || {
            [GL_RED_BITS, GL_ALPHA_BITS, GL_DEPTH_BITS, GL_STENCIL_BITS].map(|name| {
                let mut bits = [0];
                glGetIntegerv(name, &mut bits);
                bits[0]
            })
        })
    };
    for thread in [thread::spawn(bits), thread::spawn(bits)] {
        assert_eq!(thread.join().unwrap(), [8, 8, 24, 8]);
    }
}
