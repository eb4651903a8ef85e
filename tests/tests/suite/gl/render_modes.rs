//! Selection, feedback and occlusion queries.

use compat_gl::*;
use tests::{assert_same_result, is_es, on_both};

use super::arrays::{COUNTS, colored_ring};
use super::scenes::*;

fn feedback(type_: GLenum, draw: impl Fn()) -> Vec<f32> {
    let buffer = ResultBuffer::new(4096);
    glFeedbackBuffer(4096, type_, &buffer);
    glRenderMode(GL_FEEDBACK);
    draw();
    let len = glRenderMode(GL_RENDER);
    buffer.to_vec()[..len as usize].iter().map(|value| (value * 16.0).round() / 16.0).collect()
}

#[test]
fn selection_reports_the_names_and_depths_of_what_shows() {
    let (hits, records) = assert_same_result(|| {
        let buffer = ResultBuffer::new(16);
        glSelectBuffer(16, &buffer);
        glRenderMode(GL_SELECT);
        glInitNames();
        glPushName(1);
        glEnable(GL_CULL_FACE);
        for (name, x, side) in [(2, 0.0, 0.5), (3, 5.0, 0.5), (4, 0.0, -0.5), (5, 0.8, 0.5)] {
            glPushName(name);
            glTranslatef(0.0, 0.0, 0.2);
            glRectf(x, 0.0, x + side, 0.5);
            glPopName();
        }
        let hits = glRenderMode(GL_RENDER);
        let coarse = |value: u32| if value > 0xFFFF { (value + 0x8000) >> 16 } else { value };
        (hits, buffer.to_vec().into_iter().map(coarse).collect::<Vec<_>>())
    });
    assert_eq!((hits, records[4], records[9]), (2, 2, 5));
}

#[test]
fn a_full_buffer_gives_minus_one() {
    let counts = assert_same_result(|| {
        glSelectBuffer(2, &ResultBuffer::new(2));
        glFeedbackBuffer(2, GL_2D, &ResultBuffer::new(2));
        [GL_SELECT, GL_FEEDBACK].map(|mode| {
            glRenderMode(mode);
            shape(GL_TRIANGLES, 3);
            glRenderMode(GL_RENDER)
        })
    });
    assert_eq!(counts, [-1, -1]);
}

#[test]
fn feedback_of_each_type_for_each_kind_of_primitive() {
    for type_ in GL_2D..=GL_4D_COLOR_TEXTURE {
        let tokens = assert_same_result(|| {
            feedback(type_, || {
                glTexCoord2f(0.25, 0.5);
                glPassThrough(42.0);
                [GL_POINTS, GL_TRIANGLES].into_iter().for_each(|mode| shape(mode, 3));
                glRasterPos2f(0.5, 0.25);
                glBitmap(1, 1, 0.0, 0.0, 2.0, 0.0, &[0_u8; 4]);
                glDrawPixels(1, 1, GL_RGBA, GL_UNSIGNED_BYTE, &[0_u8; 4]);
                glCopyPixels(0, 0, 1, 1, GL_COLOR);
            })
        });
        assert_eq!(tokens[..3], [GL_PASS_THROUGH_TOKEN as f32, 42.0, GL_POINT_TOKEN as f32]);
    }
}

/// Mesa tells of no reset while stippling is off.
#[test]
fn line_tokens_tell_where_the_stipple_restarts() {
    let tokens = tests::on(Mode::Core, (8, 8), || {
        feedback(GL_2D, || [GL_LINES, GL_LINE_STRIP].into_iter().for_each(|mode| shape(mode, 4)))
    });
    let resets: Vec<bool> =
        tokens.chunks(5).map(|line| line[0] == GL_LINE_RESET_TOKEN as f32).collect();
    assert_eq!(resets, [true, true, true, false, false]);
}

#[test]
fn feedback_sees_array_draws_and_lists() {
    for count in COUNTS {
        let tokens = assert_same_result(|| {
            colored_ring(count);
            let name = list(|| shape(GL_POINTS, 2));
            feedback(GL_2D, || {
                glDrawArrays(GL_POINTS, 0, count);
                glCallList(name);
            })
        });
        assert_eq!(tokens.len(), 3 * (count as usize + 2));
    }
}

#[test]
fn a_query_counts_only_its_own_samples() {
    let samples = on_both((SIDE as u32, SIDE as u32), || {
        pixel_camera();
        glEnable(GL_DEPTH_TEST);
        glClear(GL_DEPTH_BUFFER_BIT);
        glRecti(0, 0, 10, 10);
        glBeginQuery(GL_SAMPLES_PASSED, 3);
        glRecti(0, 0, 30, 10);
        assert_eq!(error_of(|| glBeginQuery(GL_SAMPLES_PASSED, 4)), GL_INVALID_OPERATION);
        glEndQuery(GL_SAMPLES_PASSED);
        glRecti(0, 0, 50, 50);
        let mut samples = [0];
        glGetQueryObjectuiv(3, GL_QUERY_RESULT, &mut samples);
        (samples, glIsQuery(3), glIsQuery(4))
    });
    assert_eq!(samples.native, ([200], true, false));
    // The counter of OpenGL ES has one bit.
    assert_eq!(samples.core, ([if is_es() { 1 } else { 200 }], true, false));
}
