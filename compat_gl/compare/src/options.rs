//! The command line.

use std::path::{Path, PathBuf};
use std::{fs, time::Duration};

use anyhow::{Context, Error, Result};
use clap::{Parser, builder::RangedU64ValueParser};

use crate::comparison::Method;
use crate::input::Script;

const EXIT_STATUS: &str = "Exits with 0 if the port draws what the original draws, 1 if not, \
    and 2 if a program could not be run, crashed or drew nothing in time.";

/// Runs a legacy OpenGL program and its port, and compares what they draw
#[derive(Parser)]
#[command(name = "glcompare", version, after_help = EXIT_STATUS)]
pub struct Options {
    /// The shell command of the original, which runs on the driver's legacy path, or under Wine if it names an .exe
    #[arg(long, value_name = "CMD")]
    pub original: String,

    /// The shell command of the port, which runs on compat_gl
    #[arg(long, value_name = "CMD")]
    pub port: String,

    /// Compare N frames [default: 10, or all of --input]
    #[arg(long, value_name = "N", conflicts_with_all = ["explore", "live"], value_parser = RangedU64ValueParser::<usize>::new().range(1..))]
    pub frames: Option<usize>,

    /// Play keys and the mouse to both programs: "Wait*2,L,Up&Left*3,Button1&Move:240:120*3"
    #[arg(long, value_name = "SCRIPT", group = "source", allow_hyphen_values = true)]
    input: Option<Script>,

    /// Play the script in a file
    #[arg(long, value_name = "FILE", group = "source")]
    input_file: Option<PathBuf>,

    /// Try each common key and the mouse, and list those that the port answers differently
    #[arg(long, group = "source")]
    pub explore: bool,

    /// Show both programs in one window, under your own keys and mouse
    #[arg(long, group = "source")]
    pub live: bool,

    /// Save the input of --live as a script
    #[arg(long, value_name = "FILE", requires = "live", conflicts_with_all = ["input", "input_file", "explore"])]
    pub save_input: Option<PathBuf>,

    /// Compare call for call, and fail on the emulation's differences too
    #[arg(long, conflicts_with = "pictures_only")]
    strict: bool,

    /// Compare only the pictures, for a port that is restructured on purpose
    #[arg(long)]
    pictures_only: bool,

    /// Print the verdict as JSON
    #[arg(long)]
    pub json: bool,

    /// Where to write index.html and its pictures
    #[arg(long, value_name = "DIR", default_value = "target/glcompare")]
    pub out: PathBuf,

    /// How long to wait for each new frame
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = seconds)]
    pub timeout: Duration,

    /// The folder that `make libgl` fills [default: $COMPAT_GL_LIB, or a checkout's target/libgl]
    #[arg(long, value_name = "DIR")]
    pub lib: Option<PathBuf>,
}

impl Options {
    pub fn method(&self) -> Method {
        match (self.strict, self.pictures_only) {
            (true, _) => Method::Calls,
            (_, true) => Method::Pictures,
            _ => Method::Draws,
        }
    }

    pub fn script(&self) -> Result<Option<Script>> {
        let Some(file) = &self.input_file else { return Ok(self.input.clone()) };
        read_script(file)
            .map(Some)
            .with_context(|| format!("cannot read the script {}", file.display()))
    }
}

/// A line's end counts as a comma.
fn read_script(file: &Path) -> Result<Script> {
    let text = fs::read_to_string(file)?;
    let entries = text
        .trim_start_matches('\u{feff}')
        .split([',', '\n', '\r'])
        .filter(|it| !it.trim().is_empty());
    let script = Vec::from_iter(entries).join(",");
    anyhow::ensure!(!script.is_empty(), "it is empty");
    script.parse().map_err(Error::msg)
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("expected a number of seconds above 0")
}
