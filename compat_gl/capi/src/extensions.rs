//! The window system's extensions that an emulated context cannot have.

use std::collections::BTreeSet;
use std::ffi::{CStr, CString, c_char};
use std::sync::Mutex;

use compat_gl::Mode;

use crate::contexts::mode;
use crate::lock;

const WITHHELD: &[&str] = &[
    // These reach the driver's textures and buffers, which are not the program's.
    "GLX_EXT_texture_from_pixmap",
    "GLX_MESA_gl_interop",
    "GLX_NV_copy_buffer",
    "GLX_NV_copy_image",
    "GLX_NV_present_video",
    "GLX_NV_video_capture",
    "EGL_KHR_gl_renderbuffer_image",
    "EGL_KHR_gl_texture_2D_image",
    "EGL_KHR_gl_texture_3D_image",
    "EGL_KHR_gl_texture_cubemap_image",
    "EGL_KHR_stream_consumer_gltexture",
    "EGL_MESA_gl_interop",
    "EGL_NV_stream_consumer_gltexture_yuv",
    // These make contexts that would have no emulation on top.
    "GLX_AMD_gpu_association",
    "GLX_EXT_import_context",
    // These add promises to a request, which the core context that replaces it does not make.
    "GLX_ARB_create_context_robustness",
    "GLX_ARB_robustness_application_isolation",
    "GLX_ARB_robustness_share_group_isolation",
    "GLX_NV_multigpu_context",
    "GLX_NV_robustness_video_memory_purge",
    "EGL_NV_robustness_video_memory_purge",
];

/// The system's answer to a string query, without the names above. It is never freed.
///
/// # Safety
/// `answer` must be null or a C string.
pub unsafe fn offered(answer: *const c_char) -> *const c_char {
    static ANSWERS: Mutex<BTreeSet<CString>> = Mutex::new(BTreeSet::new());
    if answer.is_null() || mode() == Mode::Native {
        return answer;
    }
    // SAFETY: the caller's promise.
    let words = unsafe { CStr::from_ptr(answer) }.to_bytes().split_inclusive(|byte| *byte == b' ');
    let is_offered =
        |word: &&[u8]| WITHHELD.iter().all(|name| name.as_bytes() != word.trim_ascii());
    let kept = CString::new(Vec::from_iter(words.filter(is_offered)).concat()).unwrap_or_default();
    let mut answers = lock(&ANSWERS);
    answers.insert(kept.clone());
    answers.get(&kept).map_or(answer, |kept| kept.as_ptr())
}
