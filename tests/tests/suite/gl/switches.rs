//! Both sides of each name that `COMPAT_GL_DISABLE` takes: what reaches the driver, and the picture.

use std::cell::RefCell;
use std::ffi::c_void;
use std::process::Command;

use compat_gl::*;
use engine::frame;
use tests::{driver_function, driver_string, is_es, on_with_functions, picture, picture_on};

use super::arrays::{colored_ring, ring};
use super::scenes::*;

const SIZE: engine::Size = engine::Size::new(SIDE as u32, SIDE as u32);
const VARIABLE: &str = "COMPAT_GL_DISABLE";

/// Tells `check` whether the switch is left on. If so, runs the test named like it again with the
/// switch off, in a process of its own since the environment is shared.
fn on_both_sides(switch: &str, check: impl FnOnce(bool)) {
    let disabled = std::env::var(VARIABLE).unwrap_or_default();
    let is_on = !disabled.split(',').any(|name| name == switch);
    check(is_on);
    if is_on {
        let report = run_again(switch, &format!("{disabled},{switch}"));
        assert!(report.contains("test result: ok. 1 passed"), "switched off: {report}");
    }
}

/// What a test of this file prints, while the switches in `disabled` are off.
fn run_again(test: &str, disabled: &str) -> String {
    let output = Command::new(std::env::current_exe().unwrap())
        .args(["--exact", &format!("gl::switches::{test}")])
        .env(VARIABLE, disabled)
        .output()
        .unwrap();
    String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned()
}

/// The error lists the switches, so this also notices a new one that has no test here.
#[test]
fn an_unknown_name_is_refused() {
    let report = run_again("scissored_points", "bufer_storage");
    let known = "buffer_mapping, buffer_storage, paced_flushes, first_corner_quads, scissored_points, short_wide_arrays, separate_stages, sums_in_memory";
    assert!(report.contains(&format!("takes {known}, but not bufer_storage")), "{report}");
}

#[derive(Clone, Copy, PartialEq)]
enum Call {
    Flush,
    Read,
    Map,
    Unmap,
    Draw(GLenum),
    Array(GLenum),
    /// With whether it makes the scissor test itself.
    Shader(bool),
}

thread_local! {
    static CALLS: RefCell<Vec<Call>> = const { RefCell::new(vec![]) };
}

/// A function that notes a call, and passes it on to the driver's function of its name.
macro_rules! noting {
    ($call:expr, $name:ident($($argument:ident: $type_:ty),*) $(-> $result:ty)?) => {{
        extern "system" fn note($($argument: $type_),*) $(-> $result)? {
            CALLS.with_borrow_mut(|calls| calls.push($call));
            type Function = extern "system" fn($($type_),*) $(-> $result)?;
            // SAFETY: the macro is given the function's type.
            let function: Function = unsafe { driver_function(stringify!($name)) };
            function($($argument),*)
        }
        (stringify!($name), note as *const c_void)
    }};
}

fn tests_scissor(text: *const u8, len: i32) -> bool {
    // SAFETY: the emulation gives the driver a string with its length.
    String::from_utf8_lossy(unsafe { std::slice::from_raw_parts(text, len as usize) })
        .contains("!is_in_scissor()")
}

/// Asserts that the emulation draws the driver's picture, and counts one of its calls to the driver.
fn count_while_drawing(call: Call, draw: impl Fn()) -> usize {
    let functions = [
        noting!(Call::Flush, glFlush()),
        noting!(Call::Read, glReadPixels(x: i32, y: i32, w: i32, h: i32, format: u32, type_: u32, to: usize)),
        noting!(Call::Map, glMapBufferRange(target: u32, at: isize, size: isize, access: u32) -> usize),
        noting!(Call::Unmap, glUnmapBuffer(target: u32) -> u8),
        noting!(Call::Draw(mode), glDrawArrays(mode: u32, first: i32, count: i32)),
        noting!(
            Call::Shader(tests_scissor(*text, *len)),
            glShaderSource(shader: u32, count: i32, text: &*const u8, len: &i32)
        ),
        noting!(
            Call::Array(type_),
            glVertexAttribPointer(i: u32, size: i32, type_: u32, scale: u8, stride: i32, at: usize)
        ),
    ];
    let emulated = || {
        CALLS.take();
        glClear(GL_COLOR_BUFFER_BIT);
        draw();
        frame::read(SIZE)
    };
    // SAFETY: each function has the type of the one that it stands for, and calls it.
    let ours = unsafe { on_with_functions(Mode::Core, SIZE, &functions, emulated) };
    picture::assert_match("switch", &ours, &picture_on(Mode::Native, SIZE, draw));
    CALLS.take().into_iter().filter(|made| *made == call).count()
}

fn has_storage() -> bool {
    let extensions = || driver_string(GL_EXTENSIONS);
    !is_es() && tests::on(Mode::Native, (1, 1), extensions).contains("GL_ARB_buffer_storage")
}

/// The product must find this out without the name, and does so through a buffer's storage.
pub fn is_llvmpipe() -> bool {
    let renderer = tests::on(Mode::Native, (1, 1), || driver_string(GL_RENDERER));
    renderer.starts_with("llvmpipe") && has_storage()
}

/// Enough to fill several of the stream's buffers, and to come back to the first.
fn draw_many_vertices() {
    tiled(0..16, |i| {
        shape(GL_TRIANGLE_FAN, 3 + i);
        glBegin(GL_TRIANGLES);
        (0..30_000).for_each(|_| glVertex4f(0.0, 0.0, 0.0, 1.0));
        glEnd();
        glFinish();
    });
}

#[test]
fn buffer_mapping() {
    on_both_sides("buffer_mapping", |is_on| {
        let maps = count_while_drawing(Call::Map, draw_many_vertices);
        assert_eq!(maps > 0, is_on, "{maps} buffers were mapped");
    });
}

#[test]
fn buffer_storage() {
    on_both_sides("buffer_storage", |is_on| {
        let unmaps = count_while_drawing(Call::Unmap, draw_many_vertices);
        assert_eq!(unmaps == 0, is_on && has_storage(), "{unmaps} buffers were unmapped");
    });
}

#[test]
fn paced_flushes() {
    on_both_sides("paced_flushes", |is_on| {
        let flushes = count_while_drawing(Call::Flush, || {
            colored_ring(1000);
            tiled(0..40, |_| glDrawArrays(GL_TRIANGLE_FAN, 0, 1000));
        });
        assert_eq!(flushes, if is_on && is_llvmpipe() { 2 } else { 0 });
    });
}

#[test]
fn a_large_draw_is_whole_though_it_is_made_in_parts() {
    let cells = (0..SIDE * SIDE).map(|i| [(i % SIDE) as f32, (i / SIDE) as f32]);
    let corners = |[x, y]: [f32; 2]| [[x + 0.2, y + 0.2], [x + 0.9, y + 0.3], [x + 0.3, y + 0.9]];
    let positions = Vec::from_iter(cells.flat_map(corners));
    let indices = Vec::from_iter((0..positions.len() as u16).rev());
    for mode in [GL_POINTS, GL_TRIANGLES] {
        for is_indexed in [false, true] {
            tests::assert_same_picture(&format!("parts {mode} {is_indexed}"), || {
                pixel_camera();
                glColor3f(0.2, 0.1, 0.25);
                glEnable(GL_BLEND);
                glBlendFunc(GL_ONE, GL_ONE);
                glEnableClientState(GL_VERTEX_ARRAY);
                glVertexPointer(2, GL_FLOAT, 0, &positions);
                match is_indexed {
                    true => glDrawElements(mode, 40_002, GL_UNSIGNED_SHORT, &indices),
                    false => glDrawArrays(mode, 3000, 40_002),
                }
            });
        }
    }
}

#[test]
fn first_corner_quads() {
    on_both_sides("first_corner_quads", |is_on| {
        let ours = picture_on(Mode::Core, SIZE, || shape(GL_QUADS, 4));
        let from_first = is_on && (is_llvmpipe() || is_es());
        let corners = if from_first { [0, 1, 2, 0, 2, 3] } else { [0, 1, 3, 1, 2, 3] };
        let triangles = picture_on(Mode::Native, SIZE, || {
            glBegin(GL_TRIANGLES);
            corners.into_iter().for_each(|i| shape_vertex(GL_QUADS, 4, i));
            glEnd();
        });
        picture::assert_match("diagonal", &ours, &triangles);
    });
}

#[test]
fn scissored_points() {
    on_both_sides("scissored_points", |is_on| {
        let shaders = count_while_drawing(Call::Shader(true), || {
            pixel_camera();
            glScissor(0, 0, 64, SIDE);
            glEnable(GL_SCISSOR_TEST);
            glBegin(GL_POINTS);
            (0..900).for_each(|i| glVertex2f((i % 30 * 4) as f32 + 2.5, (i / 30 * 4) as f32 + 2.5));
            glEnd();
        });
        assert_eq!(shaders, usize::from(is_on));
    });
}

#[test]
fn short_wide_arrays() {
    on_both_sides("short_wide_arrays", |is_on| {
        let arrays_of_doubles = |count: i32| {
            count_while_drawing(Call::Array(GL_DOUBLE), || {
                let corners: Vec<_> = ring(count).iter().map(|at| at.map(f64::from)).collect();
                colored_ring(count);
                glVertexPointer(2, GL_DOUBLE, 0, &corners);
                glDrawArrays(GL_TRIANGLE_FAN, 0, count);
            })
        };
        let long = usize::from(!is_es());
        let short = if is_on && !is_llvmpipe() { 0 } else { long };
        assert_eq!([100, 600].map(arrays_of_doubles), [short, long]);
    });
}

#[test]
fn separate_stages() {
    on_both_sides("separate_stages", |is_on| {
        let shaders = count_while_drawing(Call::Shader(false), || {
            glEnable(GL_ALPHA_TEST);
            tiled([GL_GREATER, GL_GEQUAL, GL_NOTEQUAL], |func| {
                glAlphaFunc(func, 0.1);
                shape(GL_TRIANGLES, 3);
            });
        });
        assert_eq!(shaders, if is_on && is_llvmpipe() { 1 + 3 } else { 2 * 3 });
    });
}

/// The driver has no such buffer off screen, so the reference is what the sums must come to.
#[test]
fn sums_in_memory() {
    on_both_sides("sums_in_memory", |is_on| {
        let reads = count_while_drawing(Call::Read, || {
            shape(GL_TRIANGLES, 3);
            if get(GL_ACCUM_RED_BITS) != [0.0] {
                [GL_LOAD, GL_ACCUM].into_iter().for_each(|operation| glAccum(operation, 0.25));
                glClear(GL_COLOR_BUFFER_BIT);
                glAccum(GL_RETURN, 2.0);
            }
        });
        // One of them takes the picture.
        assert_eq!(reads, if is_on && is_llvmpipe() { 3 } else { 1 });
    });
}
