//! Runs one program under compat_gl's capture, and collects what it drew.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, BufReader};
use std::path::Path;
use std::process::{Command, ExitStatus};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use engine::image::Image;

use crate::calls;
use crate::display::Display;
use crate::library::Library;
use crate::process::{self, Group};

#[derive(Clone, Copy)]
pub enum Side {
    Original,
    Port,
}

impl Side {
    pub fn name(self) -> &'static str {
        match self {
            Self::Original => "original",
            Self::Port => "port",
        }
    }

    fn mode(self) -> &'static str {
        match self {
            Self::Original => "native",
            Self::Port => "core",
        }
    }
}

/// What a program left behind.
pub struct Recording {
    pub picture: Image,
    pub frames: u64,
    pub trace: BufReader<File>,
    /// Why it drew fewer frames than were asked for.
    pub note: Option<String>,
    /// The end of what it printed.
    pub output: String,
}

pub struct Runner {
    pub library: Library,
    pub display: Display,
    pub frames: u64,
    pub timeout: Duration,
}

impl Runner {
    pub fn run(&self, side: Side, command: &str) -> Result<Recording> {
        let folder = tempfile::tempdir().context("cannot make a temporary folder")?;
        let [picture, trace] = ["frame.ppm", "calls.txt"].map(|name| folder.path().join(name));
        let mut group = Group::spawn(&mut self.shell(side, command, folder.path())?)
            .context("cannot start sh")?;
        let status = self.watch(&mut group, &picture)?;
        let output = group.finish();

        let name = side.name();
        if let Some(fault) = self.fault(status, picture.exists()) {
            bail!("the {name} {fault}\n  $ {command}{}", indented(&output));
        }
        let open_trace = || File::open(&trace).map(BufReader::new);
        let unreadable = || format!("cannot read the capture of the {name}");
        let frames = open_trace().and_then(calls::count_frames).with_context(unreadable)?;
        let note = (frames < self.frames).then(|| {
            let reason = match status {
                Some(_) => "ended or went idle".to_owned(),
                None => format!("drew nothing more for {:?}", self.timeout),
            };
            format!("The {name} {reason} after frame {frames}, so that frame stands.")
        });
        let picture = decode_ppm(&fs::read(picture)?).with_context(unreadable)?;
        Ok(Recording { picture, frames, trace: open_trace()?, note, output })
    }

    fn shell(&self, side: Side, command: &str, folder: &Path) -> io::Result<Command> {
        let mut capture = OsString::from(format!("{}:", self.frames));
        capture.push(std::path::absolute(folder)?);
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", command]).env_remove("COMPAT_GL_TRACE");
        shell.env("COMPAT_GL_MODE", side.mode()).env("COMPAT_GL_CAPTURE", capture);
        self.library.load_into(&mut shell);
        self.display.offer_to(&mut shell);
        Ok(shell)
    }

    /// Waits for the program's status, or until it has gone too long without a new frame.
    fn watch(&self, group: &mut Group, picture: &Path) -> Result<Option<ExitStatus>> {
        let (mut last_frame, mut waiting_since) = (None, Instant::now());
        loop {
            process::pause()?;
            let frame = fs::metadata(picture).and_then(|file| file.modified()).ok();
            if frame != last_frame {
                (last_frame, waiting_since) = (frame, Instant::now());
            }
            let status = group.status()?;
            if status.is_some() || waiting_since.elapsed() > self.timeout {
                return Ok(status);
            }
        }
    }

    fn fault(&self, status: Option<ExitStatus>, has_drawn: bool) -> Option<String> {
        let Some(status) = status else {
            return (!has_drawn)
                .then(|| format!("drew no frame in {:?} (--timeout)", self.timeout));
        };
        Some(match (status.code(), process::fatal_signal(status)) {
            (Some(0), _) if has_drawn => return None,
            (Some(0), _) => "ended without drawing a frame".to_owned(),
            (_, Some(signal)) => format!("was killed by signal {signal}"),
            (Some(126), _) => "could not be run (status 126)".to_owned(),
            (Some(127), _) => "or something that it needs was not found (status 127)".to_owned(),
            (Some(code), _) => format!("failed with status {code}"),
            (None, _) => format!("ended with {status}"),
        })
    }
}

/// A program's output, to follow a message.
pub fn indented(output: &str) -> String {
    output.lines().flat_map(|line| ["\n  | ", line]).collect()
}

/// Reads the one form of PPM that the capture writes.
fn decode_ppm(file: &[u8]) -> Option<Image> {
    let fields: Vec<_> = file.splitn(5, u8::is_ascii_whitespace).collect();
    let [b"P6", width, height, b"255", rgb] = fields[..] else { return None };
    let side = |digits| str::from_utf8(digits).ok()?.parse::<u32>().ok().filter(|&side| side > 0);
    let (width, height) = (side(width)?, side(height)?);
    let rgba = rgb.as_chunks().0.iter().flat_map(|&[r, g, b]| [r, g, b, u8::MAX]).collect();
    let is_whole = (rgb.len() / 3) as u64 == u64::from(width) * u64::from(height);
    is_whole.then_some(Image { width, height, rgba })
}
