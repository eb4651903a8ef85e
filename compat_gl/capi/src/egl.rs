//! EGL. A program's own contexts of OpenGL ES pass through untouched.

use std::ffi::{c_char, c_void};
use std::ops::RangeInclusive;
use std::ptr::null_mut;

use compat_gl::{Mode, private::Device};

use crate::contexts::{self, attribute, mode};
use crate::forward::{AnyFunction, Target, forward};
use crate::gl::{own_functions, proc_address};
use crate::system::{Library, system};
use crate::{Handle, capture, contained, extensions, pass_through};

const NONE: i32 = 0x3038;
const OPENGL_ES_API: u32 = 0x30A0;
const OPENGL_API: u32 = 0x30A2;
/// The targets of `eglCreateImage` that name a texture or a renderbuffer.
const GL_OBJECTS: RangeInclusive<u32> = 0x30B1..=0x30B9;
const MAJOR_VERSION: i32 = 0x3098;
const MINOR_VERSION: i32 = 0x30FB;
const FLAGS: i32 = 0x30FC;
const PROFILE_MASK: i32 = 0x30FD;
const CORE_BIT: i32 = 1;
const FORWARD_COMPATIBLE_BIT: i32 = 2;
const CORE_PROFILE: [i32; 9] = [
    MAJOR_VERSION,
    3,
    MINOR_VERSION,
    3,
    PROFILE_MASK,
    CORE_BIT,
    FLAGS,
    FORWARD_COMPATIBLE_BIT,
    NONE,
];

/// Whether this thread has chosen desktop OpenGL. It starts with OpenGL ES.
fn is_desktop_bound() -> bool {
    // SAFETY: this is the function's signature.
    unsafe { system!(Egl::eglQueryAPI() -> u32) == OPENGL_API }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn eglCreateContext(
    display: Handle,
    config: Handle,
    share: Handle,
    attributes: *const i32,
) -> Handle {
    // SAFETY: here and below, the caller's arguments are passed on as the specification types them.
    unsafe {
        let create = |attributes| system!(Egl::eglCreateContext(display => Handle, config => Handle, share => Handle, attributes => *const i32) -> Handle);
        let is_legacy = attribute(attributes, NONE, MAJOR_VERSION).is_none_or(|major| major < 3);
        match mode() {
            _ if !is_desktop_bound() => pass_through::created(create(attributes)),
            _ if !is_legacy && capture::lets_pass(attribute(attributes, NONE, PROFILE_MASK)) => {
                pass_through::created(create(attributes))
            }
            Mode::Native => contexts::created(create(attributes), share, true),
            Mode::Core if is_legacy => {
                let bind = |api| system!(Egl::eglBindAPI(api => u32) -> u32);
                let context = contexts::on_any_device(|device, _| match device {
                    Device::Core => create(CORE_PROFILE.as_ptr()),
                    Device::Es => {
                        bind(OPENGL_ES_API);
                        let context = create([MAJOR_VERSION, 3, NONE].as_ptr());
                        bind(OPENGL_API);
                        context
                    }
                });
                contexts::created(context, share, true)
            }
            // A version that no driver has, so that EGL itself reports the mismatch.
            Mode::Core => create([MAJOR_VERSION, 99, NONE].as_ptr()),
        }
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn eglDestroyContext(display: Handle, context: Handle) -> u32 {
    contexts::destroyed(context);
    // SAFETY: as above.
    unsafe { system!(Egl::eglDestroyContext(display => Handle, context => Handle) -> u32) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn eglMakeCurrent(
    display: Handle,
    draw: Handle,
    read: Handle,
    context: Handle,
) -> u32 {
    // SAFETY: as above.
    let switch = || unsafe {
        system!(Egl::eglMakeCurrent(display => Handle, draw => Handle, read => Handle, context => Handle) -> u32)
            != 0
    };
    contexts::make_current(Library::Egl, context, switch).into()
}

#[unsafe(no_mangle)]
unsafe extern "C" fn eglReleaseThread() -> u32 {
    // SAFETY: as above.
    let switch = || unsafe { system!(Egl::eglReleaseThread() -> u32) != 0 };
    contexts::make_current(Library::Egl, null_mut(), switch).into()
}

#[unsafe(no_mangle)]
unsafe extern "C" fn eglGetProcAddress(name: *const c_char) -> *const c_void {
    // SAFETY: as above.
    unsafe { proc_address(Library::Egl, name, own_function, is_desktop_bound()) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn eglQueryString(display: Handle, name: i32) -> *const c_char {
    // Asked first, since each call resets EGL's error.
    let is_for_legacy = is_desktop_bound() && pass_through::current().is_none();
    // SAFETY: as above.
    unsafe {
        let answer = system!(Egl::eglQueryString(display => Handle, name => i32) -> *const c_char);
        if is_for_legacy { extensions::offered(answer) } else { answer }
    }
}

/// It would fill one of the emulation's own textures. Given no surface, EGL itself reports the error.
#[unsafe(no_mangle)]
unsafe extern "C" fn eglBindTexImage(display: Handle, surface: Handle, buffer: i32) -> u32 {
    let surface = if contexts::is_current_emulated() { null_mut() } else { surface };
    // SAFETY: as above.
    unsafe {
        system!(Egl::eglBindTexImage(display => Handle, surface => Handle, buffer => i32) -> u32)
    }
}

/// To the driver, an emulated context's names mean other objects. Given 0, EGL reports the error.
macro_rules! create_image {
    ($(#[$export:meta])? $name:ident) => {
        $(#[$export])?
        unsafe extern "C" fn $name(
            display: Handle,
            context: Handle,
            target: u32,
            object: Handle,
            attributes: *const c_void,
        ) -> Handle {
            let is_refused = GL_OBJECTS.contains(&target) && contexts::is_emulated(context);
            let object = if is_refused { null_mut() } else { object };
            // SAFETY: as above.
            unsafe {
                system!(Egl::$name(
                    display => Handle, context => Handle, target => u32, object => Handle, attributes => *const c_void
                ) -> Handle)
            }
        }
    };
}
create_image!(
    #[unsafe(no_mangle)]
    eglCreateImage
);
create_image!(eglCreateImageKHR);

own_functions! {
    eglCreateContext eglDestroyContext eglMakeCurrent eglReleaseThread eglGetProcAddress eglSwapBuffers
    eglSwapBuffersWithDamageEXT eglSwapBuffersWithDamageKHR eglWaitClient eglWaitGL eglCopyBuffers eglCreateSync
    eglQueryString eglBindTexImage eglCreateImage eglCreateImageKHR eglSwapBuffersRegionNOK
    eglSwapBuffersRegion2NOK eglPostSubBufferNV eglCreateSyncKHR eglCreateSync64KHR eglCreateFenceSyncNV
}

fn plain(target: &Target) -> AnyFunction {
    target.resolve(Library::Egl)
}

/// For functions that must see all drawing so far.
fn after_flush(target: &Target) -> AnyFunction {
    contexts::flush();
    plain(target)
}

fn after_frame(target: &Target) -> AnyFunction {
    contained(compat_gl::end_frame);
    plain(target)
}

forward!(after_frame: eglSwapBuffers eglSwapBuffersWithDamageEXT eglSwapBuffersWithDamageKHR);
forward!(after_flush: eglWaitClient eglWaitGL eglCopyBuffers eglCreateSync);
forward!(unexported after_frame: eglSwapBuffersRegionNOK eglSwapBuffersRegion2NOK eglPostSubBufferNV);
forward!(unexported after_flush: eglCreateSyncKHR eglCreateSync64KHR eglCreateFenceSyncNV);

forward! {
    plain:
    eglBindAPI eglChooseConfig eglClientWaitSync
    eglCreatePbufferFromClientBuffer eglCreatePbufferSurface eglCreatePixmapSurface
    eglCreatePlatformPixmapSurface eglCreatePlatformWindowSurface eglCreateWindowSurface
    eglDestroyImage eglDestroySurface eglDestroySync eglGetConfigAttrib eglGetConfigs
    eglGetCurrentContext eglGetCurrentDisplay eglGetCurrentSurface eglGetDisplay eglGetError
    eglGetPlatformDisplay eglGetSyncAttrib eglInitialize eglQueryAPI eglQueryContext
    eglQuerySurface eglReleaseTexImage eglSurfaceAttrib eglSwapInterval eglTerminate eglWaitNative
    eglWaitSync
}
