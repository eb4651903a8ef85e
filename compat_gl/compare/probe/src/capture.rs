//! Observes the program's compat_gl, and saves what `glcompare` asks for with
//! `COMPAT_GL_CAPTURE=FRAMES:FOLDER`.
//!
//! `calls` holds the encoded records. `frame` holds the latest frame: its number, width and height
//! in MessagePack, and then its pixels. Neither is a stable format.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::sync::{LazyLock, Mutex, PoisonError};

use compat_gl::private::Observer;

use crate::{clock, library_calls};

#[unsafe(export_name = "compat_gl_observer_1")]
static OBSERVER: Observer = Observer { start, record, frame, frames: clock::frames };

static CALLS: Mutex<Option<BufWriter<File>>> = Mutex::new(None);
static REQUEST: LazyLock<(u64, PathBuf)> = LazyLock::new(|| {
    let request = std::env::var("COMPAT_GL_CAPTURE").unwrap_or_default();
    let (frames, folder) = request.split_once(':').expect("glcompare sets COMPAT_GL_CAPTURE");
    (frames.parse().expect("a number of frames"), folder.into())
});

/// A program with a compat_gl of its own starts after the drop-in library, and replaces its calls.
extern "C" fn start() {
    with_calls(|calls| {
        *calls = None;
        *calls = Some(BufWriter::new(File::create(REQUEST.1.join("calls"))?));
        Ok(())
    });
}

unsafe extern "C" fn record(bytes: *const u8, len: usize) {
    if !library_calls::is_inside() {
        // SAFETY: compat_gl gives so many bytes.
        write(unsafe { std::slice::from_raw_parts(bytes, len) });
    }
}

pub fn write(record: &[u8]) {
    with_calls(|calls| calls.iter_mut().try_for_each(|file| file.write_all(record)));
}

unsafe extern "C" fn frame(width: u32, height: u32, rgba: *const u8) {
    // SAFETY: compat_gl gives so many pixels.
    let rgba = unsafe { std::slice::from_raw_parts(rgba, 4 * width as usize * height as usize) };
    let number = clock::frames() + 1;
    write(&encoded(&(compat_gl::private::Event::EndOfFrame, None)));
    with_calls(|calls| {
        calls.iter_mut().try_for_each(Write::flush)?;
        let head = rmp_serde::to_vec(&(number, width, height)).map_err(io::Error::other)?;
        // The program may be stopped at any moment, and must leave a whole picture.
        let partial = REQUEST.1.join("frame.partial");
        fs::write(&partial, [&head, rgba].concat())?;
        fs::rename(partial, REQUEST.1.join("frame"))
    });
    if number == REQUEST.0 {
        clock::end(0);
    }
    clock::end_frame();
}

pub fn encoded(record: &compat_gl::private::Record) -> Vec<u8> {
    rmp_serde::to_vec(record).expect("every record can be encoded")
}

fn with_calls(act: impl FnOnce(&mut Option<BufWriter<File>>) -> io::Result<()>) {
    if let Err(error) = act(&mut CALLS.lock().unwrap_or_else(PoisonError::into_inner)) {
        give_up(&format!("cannot write the capture in {}: {error}", REQUEST.1.display()));
    }
}

/// Leaves no frame, so that no verdict can rest on a part of the run.
fn give_up(reason: &str) -> ! {
    eprintln!("glcompare: {reason}");
    _ = fs::remove_file(REQUEST.1.join("frame"));
    clock::end(2)
}

/// What a compat_gl that knows no observer calls after a frame.
#[unsafe(no_mangle)]
extern "C" fn compat_gl_probe_frame() {
    give_up("the program or the drop-in library has an older compat_gl: build it again");
}
