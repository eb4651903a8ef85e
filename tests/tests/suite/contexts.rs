//! Contexts that start, end and fail. Several stand on one of the driver's here, which so shares
//! its objects with itself.

use std::ffi::{c_char, c_void};
use std::panic::catch_unwind;

use compat_gl::*;
use tests::{driver_function, on};

const SIZE: (u32, u32) = (16, 16);
const GREEN: [u8; 4] = [0, 255, 0, 255];

fn driver(name: &str) -> *const c_void {
    // SAFETY: an address has the size of a function.
    unsafe { driver_function(name) }
}

/// Makes a context on the driver's current one, after all that the last has queued.
fn start(group: &ShareGroup, loader: fn(&str) -> *const c_void) -> Context {
    flush();
    // SAFETY: `on` keeps the driver's context current for longer than these last.
    unsafe { Context::in_group(Mode::Core, group, loader) }.unwrap()
}

fn fill_with_green() -> Vec<u8> {
    glColor4ubv(&GREEN);
    glRectf(-1.0, -1.0, 1.0, 1.0);
    read_frame(1, 1)
}

#[test]
fn dropping_another_context_in_a_closure_keeps_the_current_one() {
    on(Mode::Core, SIZE, || {
        let [first, second, _current] = [(); 3].map(|()| start(&ShareGroup::default(), driver));
        with_core(|| drop(first));
        assert_eq!(fill_with_green(), GREEN);

        glBindBuffer(GL_ARRAY_BUFFER, 1);
        glBufferData(GL_ARRAY_BUFFER, 1, NULL, GL_STATIC_DRAW);
        glMapBuffer(GL_ARRAY_BUFFER, GL_WRITE_ONLY, |bytes| {
            drop(second);
            bytes[0] = 7;
        });
        let (is_unmapped, mut byte) = (glUnmapBuffer(GL_ARRAY_BUFFER), [0_u8]);
        glGetBufferSubData(GL_ARRAY_BUFFER, 0, 1, &mut byte);
        assert_eq!((is_unmapped, byte), (true, [7]));
    });
}

#[test]
fn dropping_the_current_context_in_a_closure_leaves_none() {
    on(Mode::Core, SIZE, || {
        let current = start(&ShareGroup::default(), driver);
        with_core(|| with_core(|| drop(current)));
        assert_eq!(glGetString(GL_VERSION), None);
    });
}

#[test]
fn a_context_takes_the_driver_back_after_a_panic_or_a_switch() {
    on(Mode::Core, SIZE, || {
        let current = start(&ShareGroup::default(), driver);
        assert!(catch_unwind(|| with_core(|| panic!("in the user's drawing"))).is_err());
        assert_eq!((fill_with_green(), glGetError()), (GREEN.into(), GL_NO_ERROR));

        glClear(GL_COLOR_BUFFER_BIT);
        with_core(Context::clear_current);
        // SAFETY: the driver's context is still current.
        unsafe { current.make_current() };
        assert_eq!((fill_with_green(), glGetError()), (GREEN.into(), GL_NO_ERROR));
    });
}

/// How many buffers, textures, programs and shaders the driver has.
fn driver_objects() -> [usize; 4] {
    ["glIsBuffer", "glIsTexture", "glIsProgram", "glIsShader"].map(|name| {
        // SAFETY: this is the type of each.
        let exists: extern "system" fn(GLuint) -> u8 = unsafe { driver_function(name) };
        (1..5000).filter(|name| exists(*name) != 0).count()
    })
}

#[test]
fn a_context_that_ends_leaves_nothing_in_its_group() {
    on(Mode::Core, SIZE, || {
        let group = ShareGroup::default();
        let lasting = start(&group, driver);
        let mut counts = (0..3).map(|_| {
            let passing = start(&group, driver);
            glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB, 1, 1, 0, GL_RGB, GL_UNSIGNED_BYTE, NULL);
            glBitmap(1, 1, 0.0, 0.0, 0.0, 0.0, &[0xFF_u8]);
            glDrawPixels(1, 1, GL_RGBA, GL_UNSIGNED_BYTE, &GREEN);
            for _ in 0..2 {
                glTranslatef(0.1, 0.0, 0.0);
                glRectf(0.0, 0.0, 0.5, 0.5);
            }
            // The driver keeps a program for as long as it is in use.
            with_core(|| drop(passing));
            let before = driver_objects();
            // SAFETY: the driver's context is still current.
            unsafe { lasting.make_current() };
            flush();
            (before, driver_objects())
        });
        let first @ (before, after) = counts.next().unwrap();
        assert!((0..4).all(|kind| after[kind] < before[kind]), "{first:?}");
        assert!(counts.all(|later| later == first), "{first:?}");
    });
}

#[test]
fn a_shader_that_the_driver_refuses_is_an_error() {
    extern "system" fn spoilt_source(shader: GLuint, _: i32, _: *const c_void, _: *const i32) {
        type Source = extern "system" fn(GLuint, i32, &*const c_char, *const i32);
        // SAFETY: this is the function's type.
        let source: Source = unsafe { driver_function("glShaderSource") };
        source(shader, 1, &c"no GLSL at all".as_ptr(), std::ptr::null());
    }
    let loader = |name: &str| {
        if name == "glShaderSource" { spoilt_source as *const _ } else { driver(name) }
    };
    on(Mode::Core, SIZE, || {
        let _context = start(&ShareGroup::default(), loader);
        glNewList(1, GL_COMPILE);
        glRectf(-1.0, -1.0, 1.0, 1.0);
        glEndList();
        glEnableClientState(GL_VERTEX_ARRAY);
        glVertexPointer(2, GL_FLOAT, 0, &[0.0_f32; 200]);
        let draws: [fn(); 5] = [
            || glRectf(-1.0, -1.0, 1.0, 1.0),
            || glCallList(1),
            || glDrawArrays(GL_POINTS, 0, 100),
            || glBitmap(1, 1, 0.0, 0.0, 0.0, 0.0, &[0xFF_u8]),
            || glDrawPixels(1, 1, GL_RGBA, GL_UNSIGNED_BYTE, &GREEN),
        ];
        // The second time round, the shaders are in the cache.
        for draw in [draws, draws].as_flattened() {
            draw();
            glFlush();
            assert_eq!([glGetError(), glGetError()], [GL_INVALID_OPERATION, GL_NO_ERROR]);
        }
    });
}

#[test]
#[cfg(target_os = "linux")]
fn a_library_that_holds_compat_gl_can_be_loaded_late() {
    let file = tests::glcompare::example_file("libplugin.so");
    // SAFETY: the library has no initialisers, and this is its function's type.
    let pixel = on(Mode::Core, SIZE, || unsafe {
        let library = libloading::Library::new(file).unwrap();
        type Draw = unsafe extern "C" fn(extern "C" fn(*const c_char) -> *const c_void) -> u32;
        extern "C" fn find(name: *const c_char) -> *const c_void {
            // SAFETY: the library gives a C string.
            driver(unsafe { std::ffi::CStr::from_ptr(name) }.to_str().unwrap())
        }
        library.get::<Draw>(b"draw_green").unwrap()(find)
    });
    assert_eq!(pixel.to_be_bytes(), GREEN);
}
