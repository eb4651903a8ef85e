//! The flags that every demo takes.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use compat_gl::{Mode, private::is_capturing};

use super::{Event, script::Script};
use crate::Size;

/// The flags that every demo takes. Flatten them into the demo's own arguments.
#[derive(clap::Parser, Clone, Debug)]
#[command(about = None, long_about = None, next_help_heading = "Common options")]
pub struct Options {
    /// Draw through the emulation on a core profile, or on the driver's legacy path [default: core]
    #[arg(long, value_name = "PATH", value_parser = mode_parser())]
    gl: Option<Mode>,

    /// Show both paths and their difference side by side; with --headless, exit 1 if they differ
    #[arg(long, conflicts_with = "gl")]
    pub(crate) compare: bool,

    /// Reproduce the visible defects of the published listing
    #[arg(long)]
    pub as_published: bool,

    /// Run without a display, as fast as possible
    #[arg(long)]
    pub(crate) headless: bool,

    /// Stop after N frames of one time step each [default with --headless: all of --input, or 1]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    frames: Option<u64>,

    /// The picture's size in pixels, such as 800x600
    #[arg(long, value_name = "WxH")]
    pub(crate) size: Option<Size>,

    /// Save the last frame as a PNG file
    #[arg(long, value_name = "FILE")]
    pub(crate) screenshot: Option<PathBuf>,

    /// Press each key (SDL's names) for that many frames, in turn: "Left*20,Up*10,P"
    #[arg(long, value_name = "KEYS", allow_hyphen_values = true)]
    input: Option<Script>,

    /// Show frame time, calls, draws and why batches ended: in the title, and at the end
    #[arg(long)]
    pub(super) stats: bool,
}

impl Options {
    /// The file that `--screenshot` names.
    pub fn screenshot(&self) -> Option<&Path> {
        self.screenshot.as_deref()
    }

    /// The path to draw on: that of `--gl`, or else that of `COMPAT_GL_MODE`.
    pub(super) fn mode(&self) -> Result<Mode> {
        let name = env::var_os("COMPAT_GL_MODE").filter(|name| !name.is_empty() && !self.compare);
        Ok(match (self.gl, name) {
            (Some(mode), _) => mode,
            (None, None) => Mode::Core,
            (None, Some(name)) => match MODES.into_iter().find(|&mode| name == name_of(mode)) {
                Some(mode) => mode,
                None => bail!("COMPAT_GL_MODE must be core or native, not {name:?}"),
            },
        })
    }

    /// How many frames to draw, unless that is up to the user or to a capture.
    pub(crate) fn frame_limit(&self) -> Option<u64> {
        let scripted = || self.input.as_ref().map_or(1, Script::length);
        self.frames.or_else(|| self.headless.then(scripted)).filter(|_| !is_capturing())
    }

    /// Whether the run ends by itself, and must always end on the same picture.
    pub(crate) fn is_counted(&self) -> bool {
        self.frame_limit().is_some() || is_capturing()
    }

    /// Whether a user watches, so that the frames keep to real time and input counts.
    pub(crate) fn is_watched(&self) -> bool {
        !self.headless && !is_capturing()
    }

    /// The events of each step of `--input`.
    pub(crate) fn scripted_steps(&self) -> impl Iterator<Item = Vec<Event>> {
        self.input.iter().flat_map(Script::steps)
    }
}

const MODES: [Mode; 2] = [Mode::Core, Mode::Native];

/// What `--gl` calls a path.
pub(super) fn name_of(mode: Mode) -> &'static str {
    match mode {
        Mode::Core => "core",
        Mode::Native => "native",
    }
}

fn mode_parser() -> impl TypedValueParser<Value = Mode> {
    PossibleValuesParser::new(MODES.map(name_of))
        .map(|name| if name == name_of(Mode::Core) { Mode::Core } else { Mode::Native })
}
