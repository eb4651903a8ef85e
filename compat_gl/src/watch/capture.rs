//! The calls and the picture that `glcompare` asks for with `COMPAT_GL_CAPTURE=FRAMES:FOLDER`.
//!
//! `calls.txt` is the trace, with the changes of `library.rs` and `elements.rs`, and a tab and the
//! caller after each Rust call. `frame.ppm` is the latest frame. Neither is a stable format.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{LazyLock, OnceLock};
use std::{env, fs};

use super::{Caller, trace};
use crate::api::front::Front;

/// Looking this name up tells the drop-in library that the program has a compat_gl of its own.
pub const BUILT_IN: &str = "compat_gl_is_built_in";

static FRAMES: AtomicU64 = AtomicU64::new(0);
/// The drop-in library's way to ask the window system for the window's size.
pub static SIZE_QUERY: OnceLock<fn() -> Option<[i32; 2]>> = OnceLock::new();

pub fn folder() -> Option<&'static Path> {
    static FOLDER: LazyLock<Option<PathBuf>> =
        LazyLock::new(|| Some(env::var("COMPAT_GL_CAPTURE").ok()?.split_once(':')?.1.into()));
    FOLDER.as_deref()
}

/// How many frames have ended, if there is a capture.
pub fn frames() -> Option<u64> {
    folder().map(|_| FRAMES.load(Ordering::Relaxed))
}

pub fn write(call: &dyn Display, caller: Caller) {
    match caller {
        Some(caller) => trace::write(&format_args!("{call}\t{}:{}", caller.file(), caller.line())),
        None => trace::write(call),
    }
}

impl Front {
    pub(super) fn capture_frame(&mut self, folder: &Path) {
        let size = SIZE_QUERY.get().and_then(|query| query()).unwrap_or(self.watch.window_size);
        let size @ [width, height] = size.map(|side| side.max(1));
        let mut rgba = vec![0; 4 * width as usize * height as usize];
        self.read_frame(size, &mut rgba);
        if let Err(error) = save(folder, width as usize, &rgba) {
            eprintln!("compat_gl: cannot save the frame in {}: {error}", folder.display());
        }
        trace::write(&trace::SWAP);
        trace::flush();
        FRAMES.fetch_add(1, Ordering::Relaxed);
        #[cfg(target_os = "linux")]
        tell_probe();
    }
}

fn save(folder: &Path, width: usize, rgba: &[u8]) -> io::Result<()> {
    let (rows, mut bytes) = (rgba.chunks_exact(4 * width).rev(), Vec::with_capacity(rgba.len()));
    write!(bytes, "P6\n{width} {}\n255\n", rows.len())?;
    rows.flat_map(|row| row.chunks_exact(4)).for_each(|pixel| bytes.extend(&pixel[..3]));
    // The program may be stopped at any moment, and must leave a whole picture.
    let partial = folder.join("frame.partial");
    fs::write(&partial, bytes)?;
    fs::rename(partial, folder.join("frame.ppm"))
}

/// The probe moves its clock on, and ends the process after the last frame.
#[cfg(target_os = "linux")]
fn tell_probe() {
    // SAFETY: the name is a C string, and the probe's function takes and gives nothing.
    unsafe {
        let address = libc::dlsym(libc::RTLD_DEFAULT, c"compat_gl_probe_frame".as_ptr());
        if !address.is_null() {
            std::mem::transmute::<*mut libc::c_void, extern "C" fn()>(address)();
        }
    }
}
