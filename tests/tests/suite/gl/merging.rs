//! How many real draws a run of legacy ones takes, as docs/performance.md tells it.

use compat_gl::*;
use tests::on;

use super::scenes::*;

/// The draws that `calls` takes, and why its batches ended before the last.
fn cost(calls: impl FnOnce()) -> (u64, Vec<(&'static str, u64)>) {
    on(Mode::Core, (16, 16), || {
        calls();
        let early = take_statistics();
        flush();
        let draws = early.draws + take_statistics().draws;
        assert_eq!(glGetError(), GL_NO_ERROR);
        (draws, early.breaks().collect())
    })
}

/// The cost of `count` triangles, with `before` ahead of each.
fn triangles(count: u32, before: impl Fn(u32)) -> (u64, Vec<(&'static str, u64)>) {
    cost(|| {
        for number in 0..count {
            before(number);
            shape(GL_TRIANGLES, 3);
        }
    })
}

#[test]
fn primitives_of_one_kind_share_a_draw() {
    let shapes =
        |modes: std::ops::RangeInclusive<GLenum>| cost(|| modes.for_each(|mode| shape(mode, 8)));
    assert_eq!(shapes(GL_TRIANGLES..=GL_POLYGON), (1, vec![]));
    assert_eq!(shapes(GL_LINES..=GL_LINE_STRIP), (1, vec![]));
    // Lines and polygons wait together, and are then drawn apart.
    assert_eq!(shapes(GL_POINTS..=GL_POLYGON), (3, vec![("primitive kind", 1)]));
}

#[test]
fn current_values_queries_and_repeated_state_end_no_batch() {
    let cost = triangles(100, |number| {
        glNormal3f(number as f32, 0.0, 1.0);
        glTexCoord2f(number as f32, 0.0);
        glEnable(GL_BLEND);
        glBlendFunc(GL_SRC_ALPHA, GL_ONE);
        glBindTexture(GL_TEXTURE_2D, 1);
        get(GL_MODELVIEW_MATRIX);
    });
    assert_eq!(cost, (1, vec![]));
}

#[test]
fn a_change_of_state_ends_a_batch_and_is_named() {
    let cost = triangles(10, |number| glDepthFunc([GL_LESS, GL_LEQUAL][number as usize % 2]));
    assert_eq!(cost.1, [("blend, depth or stencil", 9)]);

    let cost = triangles(10, |number| {
        glBindTexture(GL_TEXTURE_2D, 1 + number);
        noise_texture(number.into(), GL_RGB);
    });
    assert_eq!(cost, (10, vec![("texture", 9)]));
}

#[test]
fn small_objects_share_a_draw_across_modelview_changes() {
    let (draws, breaks) = triangles(640, |_| glRotatef(1.0, 0.0, 0.0, 1.0));
    assert_eq!((draws, breaks), (1, vec![]));
}

#[test]
fn small_array_draws_merge_and_large_ones_do_not() {
    let draws = |count| {
        cost(|| {
            glEnableClientState(GL_VERTEX_ARRAY);
            glVertexPointer(2, GL_FLOAT, 0, &[0.0_f32; 600]);
            (0..10).for_each(|_| glDrawArrays(GL_TRIANGLES, 0, count));
        })
    };
    assert_eq!([draws(24).0, draws(300).0], [1, 10]);
}

#[test]
fn a_list_merges_its_primitives() {
    let cost = cost(|| glCallList(list(|| (0..1000).for_each(|_| shape(GL_POLYGON, 5)))));
    assert_eq!(cost, (1, vec![]));
}

#[test]
fn a_line_of_bitmap_text_is_one_draw() {
    let cost = cost(|| {
        glWindowPos2i(0, 0);
        "Merged".chars().for_each(|letter| glutBitmapCharacter(GLUT_BITMAP_8_BY_13, letter));
    });
    assert_eq!(cost, (1, vec![]));
}

/// Seeded sprites of `size`, each with one of several textures, environments and kinds of blending.
fn sprites(seed: u64, size: f32, after_each: impl Fn()) {
    let mut random = fastrand::Rng::with_seed(seed);
    for name in 1..=3 {
        glBindTexture(GL_TEXTURE_2D, name);
        noise_texture(name.into(), GL_RGBA);
    }
    for _ in 0..300 {
        glBindTexture(GL_TEXTURE_2D, random.u32(1..=3));
        glTexEnvi(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, [GL_MODULATE, GL_DECAL][random.usize(..2)]);
        glBlendFunc(GL_SRC_ALPHA, [GL_ONE, GL_ONE_MINUS_SRC_ALPHA][random.usize(..2)]);
        for capability in [GL_BLEND, GL_TEXTURE_2D] {
            if random.u8(..4) == 0 { glDisable(capability) } else { glEnable(capability) }
        }
        glLoadIdentity();
        glTranslatef(2.0 * random.f32() - 1.0, 2.0 * random.f32() - 1.0, 0.0);
        glColor4f(random.f32(), random.f32(), random.f32(), 0.6);
        glBegin([GL_QUADS, GL_TRIANGLE_FAN][random.usize(..2)]);
        for [s, t] in [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]] {
            glTexCoord2f(s, t);
            glVertex2f(s * size, t * size);
        }
        glEnd();
        after_each();
    }
}

#[test]
fn sprites_share_draws_across_textures_and_blending() {
    let (draws, _) = cost(|| {
        glViewport(0, 0, 800, 600);
        sprites(1, 0.02, || {});
    });
    assert!(draws < 100, "{draws} draws for 300 sprites");
}

#[test]
fn merging_sprites_changes_no_pixel() {
    for (seed, size) in (0..).zip([0.02, 0.05, 0.1, 0.3, 1.0]) {
        let picture = |after_each: fn()| {
            on(Mode::Core, (256, 256), || {
                // The first flush sets a fence, at which softpipe rounds the colours that it holds.
                shape(GL_TRIANGLES, 3);
                flush();
                glClear(GL_COLOR_BUFFER_BIT);
                sprites(seed, size, after_each);
                read_frame(256, 256)
            })
        };
        assert!(picture(|| {}) == picture(flush), "sprites of size {size}");
        tests::assert_same_picture(&format!("sprites of size {size}"), || {
            sprites(seed, size, || {})
        });
    }
}

#[test]
fn a_clipped_array_draw_leaves_the_diagonals_of_others() {
    tests::assert_same_picture("two array draws of a quad", || {
        let quad = |x: f32| [[x, -0.8], [x + 0.8, -0.8], [x + 0.8, 0.8], [x, 0.8]];
        glVertexPointer(2, GL_FLOAT, 0, &[quad(-0.9), quad(0.5)].concat());
        glColorPointer(3, GL_UNSIGNED_BYTE, 0, &noise(1, 24));
        glEnableClientState(GL_VERTEX_ARRAY);
        glEnableClientState(GL_COLOR_ARRAY);
        glDrawArrays(GL_QUADS, 0, 4);
        glDrawArrays(GL_QUADS, 4, 4);
    });
}

#[test]
fn lines_and_polygons_that_take_turns_keep_their_order() {
    tests::assert_same_picture("lines among polygons", || {
        for mode in [
            GL_LINE_LOOP,
            GL_TRIANGLE_FAN,
            GL_LINES,
            GL_LINE_STRIP,
            GL_POLYGON,
            GL_TRIANGLES,
            GL_LINES,
        ] {
            glRotatef(20.0, 0.0, 0.0, 1.0);
            glScalef(0.9, 0.9, 1.0);
            shape(mode, 6);
        }
    });
}

#[test]
fn lines_and_polygons_change_their_order_only_where_it_cannot_show() {
    let spoilers: [fn(); 6] = [
        || {},
        || glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA),
        || glBlendFunc(GL_ONE_MINUS_DST_COLOR, GL_ONE),
        || glBlendEquation(GL_FUNC_SUBTRACT),
        || glEnable(GL_DEPTH_TEST),
        || {
            glEnable(GL_STENCIL_TEST);
            glStencilFunc(GL_EQUAL, 0, 255);
            glStencilOp(GL_KEEP, GL_INCR, GL_INCR);
        },
    ];
    for (number, spoil) in spoilers.into_iter().enumerate() {
        tests::assert_same_picture(&format!("sums of lines and polygons {number}"), || {
            pixel_camera();
            glEnable(GL_BLEND);
            glBlendFunc(GL_SRC_ALPHA, GL_ONE);
            spoil();
            for turn in 0..3 {
                glColor4f(0.6, 0.2, 0.1, 0.7);
                glRecti(10 * turn, 0, 90 + 10 * turn, SIDE);
                glColor4f(0.1, 0.3, 0.5, 0.6);
                glBegin(GL_LINES);
                for y in (turn..SIDE).step_by(4) {
                    [0.0, SIDE as f32].into_iter().for_each(|x| glVertex2f(x, y as f32 + 0.5));
                }
                glEnd();
            }
        });
    }
}

#[test]
fn a_primitive_like_the_last_sees_what_came_between() {
    let changes: [fn(); 6] = [
        || {},
        || glRotatef(30.0, 0.0, 0.0, 1.0),
        || glShadeModel(GL_FLAT),
        || glCallList(list(|| shape(GL_LINES, 4))),
        || glEnable(GL_LIGHTING),
        || glMaterialfv(GL_FRONT, GL_EMISSION, &[0.0, 0.6, 0.0, 1.0]),
    ];
    tests::assert_same_picture("repeated primitives", || {
        tiled(changes, |change| {
            (0..3).for_each(|_| shape(GL_TRIANGLE_FAN, 3));
            change();
            shape(GL_TRIANGLE_FAN, 6);
            assert_eq!(error_of(glEnd), GL_INVALID_OPERATION);
            glBegin(GL_TRIANGLE_FAN);
            glEnd();
            glBegin(GL_TRIANGLE_FAN);
            glBegin(GL_TRIANGLE_FAN);
            glEnd();
            assert_eq!(glGetError(), GL_INVALID_OPERATION);
        });
    });
}
