//! Runs one program under compat_gl's capture, and collects what it drew.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, BufReader};
use std::path::Path;
use std::process::{Command, ExitStatus};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use engine::image::Image;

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
    pub calls: BufReader<File>,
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
        let [picture, calls] = ["frame", "calls"].map(|name| folder.path().join(name));
        let mut group = Group::spawn(&mut self.shell(side, command, folder.path())?)
            .context("cannot start sh")?;
        let status = self.watch(&mut group, &picture)?;
        let output = group.finish();

        let name = side.name();
        if let Some(fault) = self.fault(status, picture.exists()) {
            bail!("the {name} {fault}\n  $ {command}{}", indented(&output));
        }
        let unreadable = || format!("cannot read the capture of the {name}");
        let (frames, picture) = read_frame(&picture).with_context(unreadable)?;
        let calls = BufReader::new(File::open(calls).with_context(unreadable)?);
        let note = (frames < self.frames).then(|| {
            let reason = match status {
                Some(_) => "ended or went idle".to_owned(),
                None => format!("drew nothing more for {:?}", self.timeout),
            };
            format!("The {name} {reason} after frame {frames}, so that frame stands.")
        });
        Ok(Recording { picture, frames, calls, note, output })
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

/// The number and the picture of the latest frame, as the probe saves them.
fn read_frame(file: &Path) -> Result<(u64, Image)> {
    let mut rest = &fs::read(file)?[..];
    let (number, width, height): (u64, u32, u32) = rmp_serde::from_read(&mut rest)?;
    let pixels = rest.as_chunks().0;
    ensure!(
        width > 0 && pixels.len() == width as usize * height as usize,
        "the frame is not whole"
    );
    let top_first = pixels.chunks(width as usize).rev().flatten();
    let rgba = top_first.flat_map(|&[red, green, blue, _]| [red, green, blue, u8::MAX]).collect();
    Ok((number, Image { width, height, rgba }))
}
