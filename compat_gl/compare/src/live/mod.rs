//! `--live`, which shows both programs in one window and plays the user's input to them.

mod recorder;
mod window;

use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result};

use crate::album::Album;
use crate::comparison::{Comparison, Method};
use crate::judge::Both;
use crate::lockstep::Lockstep;
use crate::programs::{Host, process};
use crate::trial::USUAL_PATHS;
use recorder::Recorder;
pub use window::Screen;

/// Runs until the user closes the window, or a program ends. The input is saved even after a crash.
pub fn run(
    screen: Screen,
    hosts: &mut Both<Host>,
    method: Method,
    script_file: Option<&Path>,
) -> Result<Comparison> {
    let mut recorder = Recorder::default();
    let outcome = follow(screen, hosts, method, &mut recorder);
    if let Some(file) = script_file.filter(|_| !recorder.is_empty()) {
        engine::file::write(file, format!("{recorder}\n").as_bytes())
            .with_context(|| format!("cannot write {}", file.display()))?;
    }
    outcome
}

fn follow(
    screen: Screen,
    hosts: &mut Both<Host>,
    method: Method,
    recorder: &mut Recorder,
) -> Result<Comparison> {
    let mut comparison = Comparison::new(method, Some(Album::new(0)));
    let (mut run, frames) = Lockstep::start(hosts, USUAL_PATHS)?;
    comparison.add(frames)?;
    let mut window = screen.open(comparison.frames[0].sizes)?;
    let (mut time, mut due) = (run.sides[0].program.time, Instant::now());
    while run.sides.iter().all(|side| side.stop.is_none()) {
        window.show(
            comparison.shown.each_ref().map(|shown| shown.picture.as_ref()),
            &title(&comparison),
        )?;
        // The programs' clock keeps to real time, but input need not wait for a long turn's end.
        let passed =
            run.sides[0].program.time - std::mem::replace(&mut time, run.sides[0].program.time);
        let earliest = due + compat_gl_protocol::FRAME;
        due += passed;
        while window.take_events(recorder)?
            && Instant::now() < if recorder.has_news() { earliest } else { due }
        {
            process::pause()?;
        }
        if window.is_closed {
            break;
        }
        due = Instant::now();
        run.start_turn(Some(&recorder.step()?))?;
        comparison.add(run.finish_turn()?)?;
    }
    // The other may take one more turn to end.
    if !window.is_closed && !run.have_stopped() {
        run.start_turn(Some(&[]))?;
        run.finish_turn()?;
    }
    comparison.conclude(run.sides)?;
    Ok(comparison)
}

fn title(comparison: &Comparison) -> String {
    let frame = comparison.frames.len();
    let finding = comparison.judge.findings.iter().find(|it| it.frames.last() == Some(&frame));
    let verdict = match (finding, comparison.frames.last().filter(|it| !it.agree())) {
        (Some(finding), _) => finding.text.clone(),
        (_, Some(pictures)) => format!("{:.2}% of pixels differ", 100.0 * pictures.share),
        _ => "They agree".to_owned(),
    };
    format!("glcompare: original | port | {verdict}")
}
