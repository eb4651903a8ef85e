//! `glcompare` runs a legacy program and its port, and compares what they draw.
//!
//! ```text
//! programs ─► lockstep ─► capture ─┬─► model ─► judge ─┬─► comparison ─► report
//!     ▲          │                 └─► calls ──────────┘
//!     └─ input ◄─┘
//! ```
//!
//! The part that it preloads into them is in `probe`, since that must be a library of its own.
//! `docs/glcompare.md` is the manual.

#![cfg(target_os = "linux")]

mod album;
mod calls;
mod capture;
mod comparison;
mod explore;
mod input;
mod judge;
mod live;
mod lockstep;
mod model;
mod options;
mod programs;
mod progress;
#[cfg(test)]
mod recorded;
mod report;
mod rounding;
mod trial;

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::Parser;

use crate::options::Options;
use crate::programs::{Host, Library, SIDES, process};
use crate::report::{Report, Verdict, json};
use crate::trial::{Length, Trial};

/// The whole program, with the process's arguments.
pub fn main() -> ExitCode {
    let options = Options::parse();
    let written = Report::claim(&options.out).and_then(|report| {
        let mut outcome = process::deferring_interruptions(|| judge(&options));
        Ok((Some(report.write([&options.original, &options.port], &mut outcome)?), outcome))
    });
    let (page, outcome) = written.unwrap_or_else(|error| (None, Err(error)));
    // The exit status still counts when the reader of a pipe has left.
    _ = match (&outcome, &page) {
        _ if options.json => {
            writeln!(io::stdout(), "{:#}", json::render(&outcome, page.as_deref()))
        }
        (Ok(verdict), Some(page)) => writeln!(io::stdout(), "{verdict}Report: {}", page.display()),
        _ => Ok(()),
    };
    match outcome {
        Ok(verdict) => ExitCode::from(u8::from(!verdict.agrees())),
        Err(error) => {
            eprintln!("glcompare: {error:#}");
            ExitCode::from(2)
        }
    }
}

fn judge(options: &Options) -> Result<Verdict> {
    let (mut script, method) = (options.script()?, options.method());
    if let Some(file) = &options.save_input {
        engine::file::check_writable(file)
            .with_context(|| format!("cannot write {}", file.display()))?;
    }
    let screen = options.live.then(live::Screen::connect).transpose()?;
    let library = Library::find(options.lib.clone())?;
    let has_input = script.is_some() || options.explore || options.live;
    let host = |side: usize, command| {
        Host::new(SIDES[side], command, &library, options.timeout, has_input)
    };
    let hosts = &mut [host(0, &options.original)?, host(1, &options.port)?];

    if let Some(screen) = screen {
        let comparison = live::run(screen, hosts, method, options.save_input.as_deref())?;
        return Ok(Verdict { comparison, exploration: None });
    }
    let exploration = options.explore.then(|| explore::explore(hosts, method)).transpose()?;
    if let Some(answer) = exploration.as_ref().and_then(|exploration| exploration.first_fault()) {
        script = Some(explore::parse(&answer.script)?);
    }
    let trial = Trial { method, script: script.as_ref(), length: Length::of(options.frames) };
    Ok(Verdict { comparison: trial.run(hosts, true)?, exploration })
}
