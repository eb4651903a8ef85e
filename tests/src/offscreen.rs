//! Fresh contexts without a display. They come from EGL, as SDL would tie them to one thread.

use std::ffi::{CStr, c_char, c_void};
use std::ptr;
use std::sync::{Mutex, PoisonError};

use compat_gl::private::{self, Device};
use compat_gl::{Context, GL_RENDERER, GL_VERSION, Mode};
use engine::Size;
use khronos_egl::{self as egl, API as EGL};

const PLATFORM_SURFACELESS_MESA: egl::Enum = 0x31DD;
/// The older way to ask, since softpipe offers only EGL 1.4.
const CONTEXT_FLAGS_KHR: egl::Int = 0x30FC;
const FORWARD_COMPATIBLE_BIT_KHR: egl::Int = 2;

#[rustfmt::skip]
const PIXELS: &[egl::Int] = &[
    egl::SURFACE_TYPE, egl::PBUFFER_BIT, egl::RENDERABLE_TYPE, egl::OPENGL_BIT,
    egl::RED_SIZE, 8, egl::GREEN_SIZE, 8, egl::BLUE_SIZE, 8, egl::ALPHA_SIZE, 8,
    egl::DEPTH_SIZE, 24, egl::STENCIL_SIZE, 8,
    egl::NONE,
];

#[rustfmt::skip]
const CORE_PROFILE: &[egl::Int] = &[
    egl::CONTEXT_MAJOR_VERSION, 3, egl::CONTEXT_MINOR_VERSION, 3,
    egl::CONTEXT_OPENGL_PROFILE_MASK, egl::CONTEXT_OPENGL_CORE_PROFILE_BIT,
    CONTEXT_FLAGS_KHR, FORWARD_COMPATIBLE_BIT_KHR,
    egl::NONE,
];

/// Whether `COMPAT_GL_DEVICE` puts the emulation on OpenGL ES.
pub fn is_es() -> bool {
    private::devices() == Ok(&[Device::Es])
}

/// Runs `calls` on a fresh context of one path: RGBA8, 24 bits of depth and 8 of stencil.
///
/// Calls from different threads take turns, and must not be nested.
pub fn on<T>(mode: Mode, size: impl Into<Size>, calls: impl FnOnce() -> T) -> T {
    // SAFETY: no function is replaced.
    unsafe { on_with_functions(mode, size, &[], calls) }
}

/// Like [`on`], but the context loads `functions` in place of the driver's of their names.
///
/// # Safety
/// Each must have the type of the driver's function, and keep its promises.
pub unsafe fn on_with_functions<T>(
    mode: Mode,
    size: impl Into<Size>,
    functions: &[(&str, *const c_void)],
    calls: impl FnOnce() -> T,
) -> T {
    // Software drivers share much between contexts, and their races are not under test.
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);

    let driver_context = DriverContext::new(mode, size.into(), None);
    let own = |name: &str| functions.iter().find(|function| function.0 == name);
    let loader = |name: &str| own(name).map_or_else(|| loader(name), |function| function.1);
    // SAFETY: the driver's context is current, and outlives this one.
    let _context = unsafe { Context::new(mode, loader) }.unwrap_or_else(|error| panic!("{error}"));
    driver_context.attach();
    if is_es() && mode == Mode::Native {
        // Mesa calls the one buffer of such a surface the back, where the specification says front.
        compat_gl::glDrawBuffer(compat_gl::GL_FRONT);
    }
    assert_expected_driver();
    calls()
}

/// Mesa quietly takes another driver if the one asked for does not start.
fn assert_expected_driver() {
    let expected = |variable| std::env::var(variable).unwrap_or_default();
    let [renderer, version] = [GL_RENDERER, GL_VERSION].map(driver_string);
    assert!(renderer.starts_with(&expected("EXPECTED_RENDERER")), "the renderer is {renderer}");
    assert!(version.contains(&expected("EXPECTED_VERSION")), "the version is {version}");
}

/// The driver's own answer to `glGetString`, within [`on`].
pub fn driver_string(name: u32) -> String {
    // SAFETY: this is the function's type, and it gives null or a C string.
    unsafe {
        let text = driver_function::<extern "system" fn(u32) -> *const c_char>("glGetString")(name);
        assert!(!text.is_null(), "the driver has no string {name:#x}");
        CStr::from_ptr(text).to_string_lossy().into_owned()
    }
}

/// The driver's function of this name, or null.
pub fn loader(name: &str) -> *const std::ffi::c_void {
    EGL.get_proc_address(name).map_or(ptr::null(), |function| function as *const _)
}

/// One of the driver's own functions, which no [`Context`] stands in front of.
///
/// # Safety
/// `F` must be its type.
pub unsafe fn driver_function<F>(name: &str) -> F {
    let function = EGL.get_proc_address(name).expect("the driver has the function");
    // SAFETY: the caller's promise.
    unsafe { std::mem::transmute_copy(&function) }
}

struct PixelBuffer(Size);

impl private::Window for PixelBuffer {
    fn size(&self) -> [i32; 2] {
        [self.0.width as _, self.0.height as _]
    }

    fn has_back(&self) -> bool {
        false
    }

    fn swap(&self) {}
}

/// A context of the driver's, for tests that make the [`Context`] on top themselves.
pub struct DriverContext {
    size: Size,
    display: egl::Display,
    surface: egl::Surface,
    context: egl::Context,
}

impl DriverContext {
    /// A current context, which shares the objects of `other`.
    pub fn new(mode: Mode, size: Size, other: Option<&Self>) -> Self {
        let display = display();
        let is_rgba8 = |&config: &egl::Config| {
            EGL.get_config_attrib(display, config, egl::BUFFER_SIZE) == Ok(32)
        };
        let mut configs = Vec::with_capacity(256);
        EGL.choose_config(display, PIXELS, &mut configs).expect("EGL lists its pixel formats");
        let config = configs.into_iter().find(is_rgba8).expect("EGL has an RGBA8 pixel format");

        let extent = [egl::WIDTH, size.width as _, egl::HEIGHT, size.height as _, egl::NONE];
        let surface = EGL.create_pbuffer_surface(display, config, &extent).expect("a surface");
        let (api, profile): (_, &[_]) = match mode {
            Mode::Core if is_es() => {
                (egl::OPENGL_ES_API, &[egl::CONTEXT_MAJOR_VERSION, 3, egl::NONE])
            }
            Mode::Core => (egl::OPENGL_API, CORE_PROFILE),
            Mode::Native => (egl::OPENGL_API, &[egl::NONE]),
        };
        EGL.bind_api(api).expect("EGL has this kind of OpenGL");
        let other = other.map(|other| other.context);
        let context = EGL.create_context(display, config, other, profile).expect("a context");
        let made = Self { size, display, surface, context };
        made.make_current();
        made
    }

    /// Tells the current [`Context`] of the surface, as the shell does of its window.
    pub(crate) fn attach(&self) {
        // SAFETY: this context is current below it.
        assert!(unsafe { private::attach(Box::new(PixelBuffer(self.size)), None, &mut loader) });
    }

    pub(crate) fn make_current(&self) {
        let Self { display, surface, context, .. } = *self;
        EGL.make_current(display, Some(surface), Some(surface), Some(context)).expect("current");
    }
}

impl Drop for DriverContext {
    fn drop(&mut self) {
        _ = EGL.make_current(self.display, None, None, None);
        _ = EGL.destroy_context(self.display, self.context);
        _ = EGL.destroy_surface(self.display, self.surface);
    }
}

fn display() -> egl::Display {
    // SAFETY: the surfaceless platform takes no native display. EGL returns one handle each time.
    let display = unsafe {
        EGL.get_platform_display(PLATFORM_SURFACELESS_MESA, ptr::null_mut(), &[egl::ATTRIB_NONE])
    };
    let display = display.expect("Mesa's EGL is installed");
    EGL.initialize(display).expect("EGL starts without a display");
    display
}
