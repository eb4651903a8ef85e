//! `glcompare` runs a legacy program and its port, and compares their pictures and their calls.
//!
//! The part that it preloads into them is in `probe`, since that must be a library of its own.
//! `docs/glcompare.md` is the manual.

mod calls;
mod comparison;
mod display;
mod library;
mod page;
mod process;
mod report;
mod run;

use std::io::{self, Write};
use std::{path::PathBuf, process::ExitCode, time::Duration};

use anyhow::{Result, ensure};
use clap::{Parser, value_parser};

use crate::comparison::Comparison;
use crate::display::Display;
use crate::library::Library;
use crate::report::Report;
use crate::run::{Recording, Runner, Side};

/// Runs a legacy OpenGL program and its port, and compares their pictures and their calls
#[derive(Parser)]
#[command(name = "glcompare", version, after_help = EXIT_STATUS)]
struct Options {
    /// The shell command of the original, which runs on the driver's legacy path
    #[arg(long, value_name = "CMD")]
    original: String,

    /// The shell command of the port, which runs on compat_gl
    #[arg(long, value_name = "CMD")]
    port: String,

    /// Compare the calls of N frames, and the picture of the last
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = value_parser!(u64).range(1..))]
    frames: u64,

    /// Where to write index.html and its pictures
    #[arg(long, value_name = "DIR", default_value = "target/glcompare")]
    out: PathBuf,

    /// How long to wait for each new frame
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = seconds)]
    timeout: Duration,

    /// The folder that `make libgl` fills [default: $COMPAT_GL_LIB, or a checkout's target/libgl]
    #[arg(long, value_name = "DIR")]
    lib: Option<PathBuf>,
}

const EXIT_STATUS: &str = "Exits with 0 if pictures and calls agree, 1 if not, \
    and 2 if a program could not be run, crashed or drew nothing in time.";

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("expected a number of seconds above 0")
}

/// The whole program, with the process's arguments.
pub fn main() -> ExitCode {
    let outcome = compare_and_report(&Options::parse());
    outcome.unwrap_or_else(|error| {
        eprintln!("glcompare: {error:#}");
        ExitCode::from(2)
    })
}

fn compare_and_report(options: &Options) -> Result<ExitCode> {
    ensure!(cfg!(target_os = "linux"), "the drop-in library works on Linux only");
    let report = Report::claim(&options.out)?;
    let outcome = process::deferring_interruptions(|| record(options))
        .and_then(|(original, port)| Comparison::between(original, port));
    let page = report.write(options, &outcome)?;
    let comparison = outcome?;
    // The exit status still counts when the reader of a pipe has left.
    _ = writeln!(io::stdout(), "{comparison}Report: {}", page.display());
    Ok(if comparison.agrees() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn record(options: &Options) -> Result<(Recording, Recording)> {
    let runner = Runner {
        library: Library::find(options.lib.clone())?,
        display: Display::open()?,
        frames: options.frames,
        timeout: options.timeout,
    };
    let original = runner.run(Side::Original, &options.original)?;
    let port = runner.run(Side::Port, &options.port)?;
    Ok((original, port))
}
