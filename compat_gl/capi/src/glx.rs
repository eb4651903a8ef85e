//! GLX.

use std::ffi::{c_char, c_int, c_ulong, c_void};
use std::ptr::null_mut;

use compat_gl::{Mode, private::Device};
use x11_dl::glx::arb::*;
use x11_dl::glx::{GLX_DOUBLEBUFFER, GLX_RGBA_TYPE, GLX_VISUAL_ID};
use x11_dl::xlib::XVisualInfo;

use crate::contexts::{self, attribute, mode};
use crate::forward::{AnyFunction, Target, forward};
use crate::gl::{own_functions, proc_address};
use crate::system::{Library, system};
use crate::visuals::{glXChooseFBConfig, glXChooseVisual};
use crate::x_font::glXUseXFont;
use crate::{Handle, capture, contained, extensions, pass_through, x_errors};

type Drawable = c_ulong;

const ES_PROFILE_BIT: c_int = 4;
#[rustfmt::skip]
const CORE_PROFILE: [c_int; 9] = [
    GLX_CONTEXT_MAJOR_VERSION_ARB, 3, GLX_CONTEXT_MINOR_VERSION_ARB, 3,
    GLX_CONTEXT_PROFILE_MASK_ARB, GLX_CONTEXT_CORE_PROFILE_BIT_ARB,
    GLX_CONTEXT_FLAGS_ARB, GLX_CONTEXT_FORWARD_COMPATIBLE_BIT_ARB,
    0,
];
#[rustfmt::skip]
const ES_PROFILE: [c_int; 7] = [
    GLX_CONTEXT_MAJOR_VERSION_ARB, 3, GLX_CONTEXT_MINOR_VERSION_ARB, 0,
    GLX_CONTEXT_PROFILE_MASK_ARB, ES_PROFILE_BIT,
    0,
];

#[unsafe(no_mangle)]
unsafe extern "C" fn glXCreateContextAttribsARB(
    display: Handle,
    config: Handle,
    share: Handle,
    direct: c_int,
    attributes: *const c_int,
) -> Handle {
    // SAFETY: here and below, the caller's arguments are passed on as the specification types them.
    unsafe {
        let is_legacy =
            attribute(attributes, 0, GLX_CONTEXT_MAJOR_VERSION_ARB).is_none_or(|major| major < 3);
        let profile = attribute(attributes, 0, GLX_CONTEXT_PROFILE_MASK_ARB);
        let passes = profile == Some(ES_PROFILE_BIT) || (!is_legacy && capture::lets_pass(profile));
        let create = |direct, attributes| {
            system!(Glx::glXCreateContextAttribsARB(
                display => Handle, config => Handle, share => Handle, direct => c_int, attributes => *const c_int
            ) -> Handle)
        };
        let context = match mode() {
            _ if passes => return pass_through::created(create(direct, attributes)),
            Mode::Native => create(direct, attributes),
            Mode::Core if is_legacy => contexts::on_any_device(|device, may_fail| {
                let profile = if device == Device::Es { &ES_PROFILE[..] } else { &CORE_PROFILE };
                let attempt = || create(1, profile.as_ptr());
                if may_fail { x_errors::ignored(display, attempt) } else { attempt() }
            }),
            Mode::Core => return null_mut(),
        };
        let mut has_back = 1;
        if !config.is_null() {
            system!(Glx::glXGetFBConfigAttrib(display => Handle, config => Handle, GLX_DOUBLEBUFFER => c_int, &mut has_back => *mut c_int) -> c_int);
        }
        contexts::created(context, share, has_back != 0)
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn glXCreateNewContext(
    display: Handle,
    config: Handle,
    kind: c_int,
    share: Handle,
    direct: c_int,
) -> Handle {
    if kind != GLX_RGBA_TYPE || config.is_null() {
        return null_mut();
    }
    // SAFETY: as above.
    unsafe { glXCreateContextAttribsARB(display, config, share, direct, &0) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn glXCreateContextWithConfigSGIX(
    display: Handle,
    config: Handle,
    kind: c_int,
    share: Handle,
    direct: c_int,
) -> Handle {
    // SAFETY: as above.
    unsafe { glXCreateNewContext(display, config, kind, share, direct) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn glXCreateContext(
    display: Handle,
    visual: *const XVisualInfo,
    share: Handle,
    direct: c_int,
) -> Handle {
    // SAFETY: as above. The system gives `count` configurations, in memory for the caller to free.
    unsafe {
        let Some(visual) = visual.as_ref() else { return null_mut() };
        let mut count = 0;
        let configs = system!(Glx::glXGetFBConfigs(display => Handle, visual.screen => c_int, &mut count => *mut c_int) -> *mut Handle);
        let has_visual = |config: &Handle| {
            let mut id = 0;
            system!(Glx::glXGetFBConfigAttrib(display => Handle, *config => Handle, GLX_VISUAL_ID => c_int, &mut id => *mut c_int) -> c_int);
            id as c_ulong == visual.visualid
        };
        let config =
            (0..count as usize).map(|i| *configs.add(i)).find(has_visual).unwrap_or_default();
        libc::free(configs.cast());
        glXCreateNewContext(display, config, GLX_RGBA_TYPE, share, direct)
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn glXDestroyContext(display: Handle, context: Handle) {
    contexts::destroyed(context);
    // SAFETY: as above.
    unsafe { system!(Glx::glXDestroyContext(display => Handle, context => Handle)) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn glXMakeCurrent(display: Handle, drawable: Drawable, context: Handle) -> c_int {
    // SAFETY: as above.
    let switch = || unsafe {
        system!(Glx::glXMakeCurrent(display => Handle, drawable => Drawable, context => Handle) -> c_int)
            != 0
    };
    contexts::make_current(Library::Glx, context, switch).into()
}

#[unsafe(no_mangle)]
unsafe extern "C" fn glXMakeContextCurrent(
    display: Handle,
    draw: Drawable,
    read: Drawable,
    context: Handle,
) -> c_int {
    // SAFETY: as above.
    let switch = || unsafe {
        system!(Glx::glXMakeContextCurrent(display => Handle, draw => Drawable, read => Drawable, context => Handle) -> c_int)
            != 0
    };
    contexts::make_current(Library::Glx, context, switch).into()
}

#[unsafe(no_mangle)]
unsafe extern "C" fn glXMakeCurrentReadSGI(
    display: Handle,
    draw: Drawable,
    read: Drawable,
    context: Handle,
) -> c_int {
    // SAFETY: as above.
    unsafe { glXMakeContextCurrent(display, draw, read, context) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn glXSwapBuffers(display: Handle, drawable: Drawable) {
    contained(compat_gl::end_frame);
    // SAFETY: as above.
    unsafe { system!(Glx::glXSwapBuffers(display => Handle, drawable => Drawable)) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn glXGetProcAddress(name: *const c_char) -> *const c_void {
    // SAFETY: as above.
    unsafe { proc_address(Library::Glx, name, own_function, true) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn glXGetProcAddressARB(name: *const c_char) -> *const c_void {
    // SAFETY: as above.
    unsafe { proc_address(Library::Glx, name, own_function, true) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn glXQueryExtensionsString(display: Handle, screen: c_int) -> *const c_char {
    // SAFETY: as above.
    unsafe {
        extensions::offered(
            system!(Glx::glXQueryExtensionsString(display => Handle, screen => c_int) -> *const c_char),
        )
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn glXGetClientString(display: Handle, name: c_int) -> *const c_char {
    // SAFETY: as above.
    unsafe {
        extensions::offered(
            system!(Glx::glXGetClientString(display => Handle, name => c_int) -> *const c_char),
        )
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn glXQueryServerString(
    display: Handle,
    screen: c_int,
    name: c_int,
) -> *const c_char {
    // SAFETY: as above.
    unsafe {
        extensions::offered(
            system!(Glx::glXQueryServerString(display => Handle, screen => c_int, name => c_int) -> *const c_char),
        )
    }
}

own_functions! {
    glXCreateContextAttribsARB glXCreateNewContext glXCreateContextWithConfigSGIX glXCreateContext
    glXDestroyContext glXMakeCurrent glXMakeContextCurrent glXMakeCurrentReadSGI glXSwapBuffers
    glXGetProcAddress glXGetProcAddressARB glXUseXFont glXWaitGL glXCopySubBufferMESA glXSwapBuffersMscOML
    glXQueryExtensionsString glXGetClientString glXQueryServerString glXChooseFBConfig glXChooseVisual
}

fn plain(target: &Target) -> AnyFunction {
    target.resolve(Library::Glx)
}

/// For functions that must see all drawing so far.
fn after_flush(target: &Target) -> AnyFunction {
    contexts::flush();
    plain(target)
}

forward!(after_flush: glXWaitGL glXCopySubBufferMESA glXSwapBuffersMscOML);

forward! {
    plain:
    glXAllocateMemoryNV glXBindChannelToWindowSGIX glXBindHyperpipeSGIX glXBindSwapBarrierNV
    glXBindSwapBarrierSGIX glXBindVideoCaptureDeviceNV glXBindVideoDeviceNV glXBindVideoImageNV
    glXBlitContextFramebufferAMD glXChannelRectSGIX glXChannelRectSyncSGIX
    glXChooseFBConfigSGIX glXCopyContext glXCreateAssociatedContextAMD
    glXCreateAssociatedContextAttribsAMD glXCreateGLXPbufferSGIX glXCreateGLXPixmap
    glXCreateGLXPixmapMESA glXCreateGLXPixmapWithConfigSGIX glXCreatePbuffer glXCreatePixmap
    glXCreateWindow glXCushionSGI glXDelayBeforeSwapNV glXDeleteAssociatedContextAMD
    glXDestroyGLXPbufferSGIX glXDestroyGLXPixmap glXDestroyHyperpipeConfigSGIX glXDestroyPbuffer
    glXDestroyPixmap glXDestroyWindow glXEnumerateVideoCaptureDevicesNV glXEnumerateVideoDevicesNV
    glXFreeContextEXT glXFreeMemoryNV glXGetAGPOffsetMESA glXGetConfig glXGetContextGPUIDAMD
    glXGetContextIDEXT glXGetCurrentAssociatedContextAMD glXGetCurrentContext glXGetCurrentDisplay
    glXGetCurrentDisplayEXT glXGetCurrentDrawable glXGetCurrentReadDrawable
    glXGetCurrentReadDrawableSGI glXGetDriverConfig glXGetFBConfigAttrib glXGetFBConfigAttribSGIX
    glXGetFBConfigFromVisualSGIX glXGetFBConfigs glXGetGPUIDsAMD glXGetGPUInfoAMD glXGetMscRateOML
    glXGetRefreshRateSGI glXGetScreenDriver glXGetSelectedEvent glXGetSelectedEventSGIX
    glXGetSwapIntervalMESA glXGetSyncValuesOML glXGetTransparentIndexSUN glXGetVideoDeviceNV
    glXGetVideoInfoNV glXGetVideoSyncSGI glXGetVisualFromFBConfig glXGetVisualFromFBConfigSGIX
    glXHyperpipeAttribSGIX glXHyperpipeConfigSGIX glXImportContextEXT glXIsDirect glXJoinSwapGroupNV
    glXJoinSwapGroupSGIX glXLockVideoCaptureDeviceNV glXMakeAssociatedContextCurrentAMD
    glXQueryChannelDeltasSGIX glXQueryChannelRectSGIX glXQueryContext glXQueryContextInfoEXT
    glXQueryCurrentRendererIntegerMESA glXQueryCurrentRendererStringMESA glXQueryDrawable
    glXQueryExtension glXQueryFrameCountNV glXQueryGLXPbufferSGIX glXQueryHyperpipeAttribSGIX
    glXQueryHyperpipeBestAttribSGIX glXQueryHyperpipeConfigSGIX glXQueryHyperpipeNetworkSGIX
    glXQueryMaxSwapBarriersSGIX glXQueryMaxSwapGroupsNV glXQueryRendererIntegerMESA
    glXQueryRendererStringMESA glXQuerySwapGroupNV glXQueryVersion glXQueryVideoCaptureDeviceNV
    glXReleaseBuffersMESA glXReleaseVideoCaptureDeviceNV glXReleaseVideoDeviceNV
    glXReleaseVideoImageNV glXResetFrameCountNV glXSelectEvent glXSelectEventSGIX
    glXSendPbufferToVideoNV glXSet3DfxModeMESA glXSwapIntervalEXT glXSwapIntervalMESA
    glXSwapIntervalSGI glXWaitForMscOML glXWaitForSbcOML glXWaitVideoSyncSGI glXWaitX
}
