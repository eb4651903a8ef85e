//! The flags that every demo takes.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use compat_gl::Mode;

use super::script::Script;
use crate::Size;

/// The flags that every demo takes. Flatten them into the demo's own arguments.
#[derive(clap::Parser, Clone, Debug)]
#[command(about = None, long_about = None, next_help_heading = "Common options")]
pub struct Options {
    /// Draw through the emulation on a core profile, or on the driver's legacy path
    #[arg(long, value_name = "PATH", default_value = "core", value_parser = mode_parser())]
    pub(super) gl: Mode,

    /// Show both paths and their difference side by side; with --headless, exit 1 if they differ
    #[arg(long, conflicts_with = "gl")]
    pub(super) compare: bool,

    /// Reproduce the visible defects of the published listing
    #[arg(long)]
    pub as_published: bool,

    /// Run without a display, as fast as possible
    #[arg(long)]
    pub(super) headless: bool,

    /// Stop after N frames of one time step each [default with --headless: all of --input, or 1]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    frames: Option<u64>,

    /// The picture's size in pixels, such as 800x600
    #[arg(long, value_name = "WxH")]
    pub(super) size: Option<Size>,

    /// Save the last frame as a PNG file
    #[arg(long, value_name = "FILE")]
    pub(super) screenshot: Option<PathBuf>,

    /// Press each key (SDL's names) for that many frames, in turn: "Left*20,Up*10,P"
    #[arg(long, value_name = "KEYS", allow_hyphen_values = true)]
    pub(super) input: Option<Script>,

    /// Show the frame time in the title, and print it at the end
    #[arg(long)]
    pub(super) stats: bool,
}

impl Options {
    /// How many frames to draw, unless that is up to the user.
    pub(super) fn frame_limit(&self) -> Option<u64> {
        let scripted = || self.input.as_ref().map_or(1, Script::length);
        self.frames.or_else(|| self.headless.then(scripted))
    }
}

/// What `--gl` calls a path.
pub(super) fn name_of(mode: Mode) -> &'static str {
    match mode {
        Mode::Core => "core",
        Mode::Native => "native",
    }
}

fn mode_parser() -> impl TypedValueParser<Value = Mode> {
    PossibleValuesParser::new([Mode::Core, Mode::Native].map(name_of))
        .map(|name| if name == name_of(Mode::Core) { Mode::Core } else { Mode::Native })
}
