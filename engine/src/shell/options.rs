//! The flags that every demo takes.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Error, Result, bail, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use compat_gl::private::{Device, devices, is_capturing};

use super::platform::GlPath;
use super::playback::{self, Script, Step};
use crate::Size;

/// The flags that every demo takes. Flatten them into the demo's own arguments.
#[derive(clap::Parser, Clone, Debug)]
#[command(about = None, long_about = None, next_help_heading = "Common options")]
pub struct Options {
    /// Emulate on a core profile or on OpenGL ES, or use the driver's legacy path [default: core, or else es]
    #[arg(long, value_name = "PATH", value_parser = path_parser())]
    gl: Option<GlPath>,

    /// Show both paths and their difference side by side; with --headless, exit 1 if they differ
    #[arg(long)]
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

    /// Play keys (SDL's names) and the mouse, each for that many frames: "Left*20,Up&Left*10,Wait*5,Button1&Move:80:60"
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

    /// The paths to try in turn: that of `--gl`, or else those that the variables allow.
    pub(super) fn paths(&self) -> Result<Vec<GlPath>> {
        if let Some(path) = self.gl {
            let compares_itself = self.compare && path == GlPath::Native;
            ensure!(!compares_itself, "--compare cannot be used with --gl native");
            return Ok(vec![path]);
        }
        match env::var_os("COMPAT_GL_MODE").filter(|name| !name.is_empty() && !self.compare) {
            Some(name) if name == "native" => return Ok(vec![GlPath::Native]),
            Some(name) if name != "core" => {
                bail!("COMPAT_GL_MODE must be core or native, not {name:?}")
            }
            _ => {}
        }
        let path_of = |device: &Device| match device {
            Device::Core => GlPath::Core,
            Device::Es => GlPath::Es,
        };
        Ok(devices().map_err(Error::msg)?.iter().map(path_of).collect())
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

    /// Whether a user watches, so that the frames keep to real time.
    pub(crate) fn is_watched(&self) -> bool {
        !self.headless && !is_capturing()
    }

    /// Whether the window's input counts, be it the user's or `glcompare`'s.
    pub(crate) fn takes_input(&self) -> bool {
        !self.headless || is_capturing()
    }

    pub(crate) fn scripted_steps(&self) -> impl Iterator<Item = Step> {
        self.input.iter().flat_map(playback::steps)
    }

    #[cfg(not(target_family = "wasm"))]
    pub(super) fn has_scripted_resize(&self) -> bool {
        self.input.as_ref().is_some_and(Script::resizes)
    }
}

fn path_parser() -> impl TypedValueParser<Value = GlPath> {
    PossibleValuesParser::new(GlPath::ALL.map(GlPath::name))
        .try_map(|name| GlPath::ALL.into_iter().find(|path| path.name() == name).ok_or(name))
}
