//! A command that finds no memory raises `GL_OUT_OF_MEMORY`, and the context draws on. This binary
//! has an allocator that refuses large blocks, where an unchecked one would abort the process.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use compat_gl::*;

const MIB: usize = 1 << 20;
const SIDE: u32 = 512;

thread_local! {
    static LARGEST: Cell<usize> = const { Cell::new(usize::MAX) };
}

struct Scarce;

// SAFETY: each block comes from the system's allocator, and goes back to it.
unsafe impl GlobalAlloc for Scarce {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        if layout.size() > LARGEST.get() {
            std::ptr::null_mut()
        } else {
            // SAFETY: the caller's promise.
            unsafe { System.alloc(layout) }
        }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the caller's promise.
        unsafe { System.dealloc(block, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Scarce = Scarce;

#[track_caller]
fn assert_runs_out<F: FnOnce()>(set_up: impl FnOnce() -> F) {
    assert_raises(GL_OUT_OF_MEMORY, set_up);
}

#[track_caller]
fn assert_gets_by<F: FnOnce()>(set_up: impl FnOnce() -> F) {
    assert_raises(GL_NO_ERROR, set_up);
}

/// Runs the closure that `set_up` returns with no block over 2 MiB to be had.
#[track_caller]
fn assert_raises<F: FnOnce()>(error: GLenum, set_up: impl FnOnce() -> F) {
    tests::on(Mode::Core, (SIDE, SIDE), || {
        glPushAttrib(GL_ALL_ATTRIB_BITS);
        let calls = set_up();
        assert_eq!(glGetError(), GL_NO_ERROR);
        LARGEST.set(2 * MIB);
        calls();
        glFinish();
        LARGEST.set(usize::MAX);
        assert_eq!(glGetError(), error);

        glPopAttrib();
        glColor3f(0.0, 1.0, 0.0);
        glRectf(-1.0, -1.0, 1.0, 1.0);
        assert_eq!((read_frame(1, 1), glGetError()), (vec![0, 255, 0, 255], GL_NO_ERROR));
    });
}

fn vertices(count: usize) {
    (0..count).for_each(|i| glVertex2f(2.0 + i as f32, (i % 2) as f32));
}

fn primitive(mode: GLenum, count: usize) {
    glBegin(mode);
    vertices(count);
    glEnd();
}

fn listed(calls: impl FnOnce()) {
    glNewList(1, GL_COMPILE);
    calls();
    glEndList();
}

#[test]
fn a_long_primitive() {
    assert_runs_out(|| || primitive(GL_LINE_STRIP, MIB));
    assert_gets_by(|| || primitive(GL_POINTS, MIB));
}

#[test]
fn a_long_primitive_after_sprites() {
    assert_runs_out(|| {
        || {
            for switch in [glEnable, glDisable, glEnable] {
                glRectf(0.0, 0.0, 0.1, 0.1);
                switch(GL_BLEND);
            }
            primitive(GL_TRIANGLE_STRIP, MIB);
        }
    });
}

#[test]
fn a_primitive_whose_vertices_widen() {
    assert_runs_out(|| {
        || {
            glBegin(GL_LINE_STRIP);
            vertices(MIB / 8);
            glColor4f(0.5, 0.5, 0.5, 0.5);
            vertices(1);
            glEnd();
        }
    });
}

#[test]
fn the_indices_of_a_polygon() {
    assert_runs_out(|| || primitive(GL_POLYGON, MIB / 5));
}

#[test]
fn materials_between_vertices() {
    assert_runs_out(|| {
        glEnable(GL_LIGHTING);
        || {
            glBegin(GL_LINE_STRIP);
            for i in 0..MIB / 32 {
                glMaterialf(GL_FRONT, GL_SHININESS, (i % 2) as f32);
                vertices(1);
            }
            glEnd();
        }
    });
}

#[test]
fn the_table_of_a_stippled_line() {
    assert_runs_out(|| {
        glEnable(GL_LINE_STIPPLE);
        glLineStipple(1, 0x5555);
        || primitive(GL_LINE_STRIP, MIB / 8)
    });
}

#[test]
fn an_evaluated_mesh() {
    assert_runs_out(|| {
        glMap1f(GL_MAP1_VERTEX_3, 0.0, 1.0, 3, 1, &[2.0; 3]);
        glEnable(GL_MAP1_VERTEX_3);
        || glEvalMesh1(GL_POINT, 0, MIB as i32)
    });
}

#[test]
fn a_list_of_vertices_commands_pixels_or_elements() {
    assert_runs_out(|| || listed(|| primitive(GL_POINTS, MIB)));
    assert_runs_out(|| || listed(|| (0..MIB / 4).for_each(|_| glLoadIdentity())));
    let bytes = vec![0_u8; 4 * MIB];
    assert_runs_out(|| || listed(|| glDrawPixels(1024, 1024, GL_RGBA, GL_UNSIGNED_BYTE, &bytes)));
    assert_runs_out(|| || listed(|| glCallLists(bytes.len() as i32, GL_UNSIGNED_BYTE, &bytes)));
    assert_runs_out(|| {
        glEnableClientState(GL_VERTEX_ARRAY);
        glVertexPointer(2, GL_SHORT, 0, &bytes);
        || listed(|| glDrawArrays(GL_POINTS, 0, MIB as i32))
    });
}

#[test]
fn the_mesh_of_a_list() {
    assert_runs_out(|| {
        glNewList(1, GL_COMPILE);
        primitive(GL_TRIANGLES, MIB / 5);
        glEndList
    });
}

#[test]
fn the_indices_of_quads_from_arrays() {
    let point = || {
        glEnableClientState(GL_VERTEX_ARRAY);
        glVertexPointer(2, GL_SHORT, 0, &vec![9_i16; 2 * MIB]);
    };
    let indices = vec![0_u8; MIB];
    assert_runs_out(|| {
        point();
        || glDrawElements(GL_QUADS, MIB as i32, GL_UNSIGNED_BYTE, &indices)
    });
    assert_gets_by(|| {
        point();
        || glDrawArrays(GL_QUADS, 0, MIB as i32)
    });
}

#[test]
fn the_copy_of_an_array() {
    let numbers = vec![0.0_f32; MIB];
    assert_runs_out(|| || glVertexPointer(2, GL_FLOAT, 0, &numbers));
}

#[test]
fn a_buffer_and_the_copy_of_its_mapping() {
    let fill = || glBufferData(GL_ARRAY_BUFFER, 4 * MIB as isize, NULL, GL_STATIC_DRAW);
    assert_runs_out(|| {
        glBindBuffer(GL_ARRAY_BUFFER, 1);
        fill
    });
    assert_runs_out(|| {
        glBindBuffer(GL_ARRAY_BUFFER, 1);
        fill();
        || assert_eq!(glMapBuffer(GL_ARRAY_BUFFER, GL_READ_WRITE, |_| ()), None)
    });
}

#[test]
fn names() {
    assert_runs_out(|| || assert_eq!(glGenLists(MIB as i32), 0));
    assert_runs_out(|| || (1..MIB as u32 / 8).for_each(|name| glBindBuffer(GL_ARRAY_BUFFER, name)));
}

#[test]
fn pixels_that_are_converted() {
    let (mut bytes, side, format) = (vec![0_u8; MIB], SIDE as i32, GL_LUMINANCE_ALPHA);
    for (type_, error) in [(GL_UNSIGNED_SHORT, GL_OUT_OF_MEMORY), (GL_UNSIGNED_BYTE, GL_NO_ERROR)] {
        assert_raises(error, || || glDrawPixels(side, side, format, type_, &bytes));
        assert_raises(error, || {
            || glTexImage2D(GL_TEXTURE_2D, 0, 4, side, side, 0, format, type_, &bytes)
        });
        assert_raises(error, || || glReadPixels(0, 0, side, side, format, type_, &mut bytes));
    }
    assert_runs_out(|| {
        glPixelTransferf(GL_RED_SCALE, 0.5);
        || glCopyPixels(0, 0, 2 * side, 2 * side, GL_COLOR)
    });
}

#[test]
fn the_accumulation_buffer_takes_no_more_under_a_huge_viewport() {
    assert_gets_by(|| {
        glAccum(GL_LOAD, 1.0);
        || {
            glViewport(0, 0, 16384, 16384);
            glClear(GL_ACCUM_BUFFER_BIT);
            [GL_ACCUM, GL_RETURN].into_iter().for_each(|operation| glAccum(operation, 1.0));
        }
    });
}

#[test]
fn the_text_of_a_shader() {
    let line = " ".repeat(MIB);
    assert_runs_out(|| || glShaderSource(glCreateShader(GL_VERTEX_SHADER), 4, &[&line; 4]));
}
