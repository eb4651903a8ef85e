//! The loop: opens the stage, runs passes over each copy of the program, and waits between them.

use std::any::Any;
use std::mem;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;
use clap::{Arg, CommandFactory, FromArgMatches};
use compat_gl::private::is_capturing;

use super::clock::FRAME_MS;
use super::constants::*;
use super::input::Devices;
use super::program::Program;
use super::session::{self, Session};
use crate::shell::platform::{self, now};
use crate::shell::{self, Buffers, Options, Screen, Stage};

/// A run that counts frames gives up on a program that stays busy for this long without one.
const PATIENCE: Duration = Duration::from_secs(10);

/// Returns C's `argv` without the common flags. Only a program that takes arguments needs it.
///
/// It exits after `--help`, or with 2 after a bad flag.
pub fn glutInit() -> Vec<String> {
    session::with(|session| session.takes_arguments = true);
    let name = platform::command_line().into_iter().next().unwrap_or_default();
    [vec![name.to_string_lossy().into_owned()], parse_command_line(true).1].concat()
}

/// Opens the window, and runs the program until it leaves, is closed, or has drawn its `--frames`.
///
/// `set_up` is called with a fresh context current: once, or under `--compare` once per path. It
/// sets the callbacks and returns the state that they take, which may be `()`.
///
/// The exit code is 0, or 1 if `--compare --headless` found a difference, or 2 after an error.
/// In a browser this does not return: the page goes on with the loop.
#[must_use = "return the exit code from `main`"]
pub fn glutMainLoop<S: Any>(title: &str, set_up: impl FnMut() -> Result<S>) -> ExitCode {
    let session = session::with(|session| mem::replace(session, Session::new()));
    let (options, _) = parse_command_line(session.takes_arguments);
    run(title, &options, session, set_up).unwrap_or_else(|error| shell::fail(title, &error))
}

/// Ends the loop once this callback returns. Unlike `exit`, it lets `--screenshot` do its work.
pub fn glutLeaveMainLoop() {
    session::with(|session| session.has_left = true);
}

fn parse_command_line(takes_arguments: bool) -> (Options, Vec<String>) {
    const OWN: &str = "ARGUMENT";
    let own = Arg::new(OWN).num_args(1..).help("The program's own").help_heading("Arguments");
    let matches = Options::command()
        .mut_arg("as_published", |flag| flag.hide(true))
        .args(takes_arguments.then_some(own))
        .try_get_matches_from(platform::command_line())
        .unwrap_or_else(|error| platform::refuse_arguments(&error));
    let arguments = matches.try_get_many(OWN).ok().flatten().into_iter().flatten().cloned();
    let options = Options::from_arg_matches(&matches);
    (options.unwrap_or_else(|error| platform::refuse_arguments(&error)), arguments.collect())
}

pub(super) fn run<S: Any>(
    title: &str,
    options: &Options,
    mut session: Session,
    mut set_up: impl FnMut() -> Result<S>,
) -> Result<ExitCode> {
    // The copies of a comparison must see the same time. A capture has a clock for the whole process.
    let is_repeatable = options.is_counted() || options.compare;
    if is_repeatable && !is_capturing() {
        session.clock.start = None;
    }
    session.frame_limit = options.frame_limit();

    let mut screen = Screen::open(options)?;
    let mut stage =
        Stage::open(&screen, title, session.size(), buffers(&session), options, |outlet| {
            outlet.borrow_mut().keeps_pictures |= options.screenshot.is_some();
            Program::start(Session { outlet: Some(outlet.clone()), ..session.clone() }, &mut set_up)
        })?;
    let name = title;
    let mut title = title.to_owned();
    let mut devices = Devices::default();
    let mut script = options.scripted_steps().peekable();
    let mut next_step = 0;
    let mut pace = shell::Clock::start(Duration::from_millis(FRAME_MS));
    let mut last_frame = now();

    platform::drive(name, || {
        for request in mem::take(&mut stage.program().session.requests) {
            request.apply(&mut stage, &mut title, options)?;
        }
        stage.set_title(&title)?;

        let mut news = stage.poll(&mut screen)?;
        if news.closed {
            return stage.finish(options).map(Some);
        }
        let clock = stage.program().session.clock.clone();
        if clock.now() >= next_step {
            news.events.extend(stage.play(script.next())?);
            next_step = clock.now() + FRAME_MS;
        }
        let input: Vec<_> =
            news.events.iter().flat_map(|&event| devices.translate(event)).collect();

        let mut outcome = Ok(());
        stage.each(|program, outlet| {
            outlet.borrow_mut().begin_frame();
            program.session.requests.clear();
            // A counted run must not depend on what covers its window.
            program.session.needs_redisplay |= news.exposed && !options.is_counted();
            outcome = mem::replace(&mut outcome, Ok(())).and_then(|()| program.pass(&input));
        })?;
        outcome?;

        let session = &stage.program().session;
        if session.is_over() {
            return stage.finish(options).map(Some);
        }
        if session.clock.frames > clock.frames {
            if is_repeatable && options.is_watched() {
                pace.wait();
            }
            last_frame = now();
        }
        if session.frame_limit.is_some() && now() > last_frame + PATIENCE {
            eprintln!("{title}: gave up after {PATIENCE:?} without a frame");
            return stage.finish(options).map(Some);
        }
        if session.handlers.idle.is_some()
            || session.needs_redisplay
            || !session.requests.is_empty()
        {
            // A paused program may neither draw nor read the clock until the script's next key.
            if is_repeatable && session.clock == clock {
                next_step = 0;
            }
            return Ok(None);
        }

        let wake = session.next_timer().into_iter().chain(script.peek().map(|_| next_step)).min();
        let limit =
            wake.map(|wake| Duration::from_millis(wake.saturating_sub(session.clock.now())));
        if limit.is_none() && session.frame_limit.is_some() {
            return stage.finish(options).map(Some);
        }
        let mut waited = limit.unwrap_or_default();
        if options.takes_input() {
            let start = now();
            stage.set_title(&title)?;
            if screen.wait(limit) {
                waited = waited.min(now().saturating_sub(start));
            }
            last_frame += now().saturating_sub(start);
        }
        if !waited.is_zero() {
            stage.each(|program, _| program.session.clock.pass(waited))?;
        }
        Ok(None)
    })
}

fn buffers(session: &Session) -> Buffers {
    Buffers {
        back: session.has_mode(GLUT_DOUBLE),
        alpha: session.has_mode(GLUT_ALPHA),
        depth: session.has_mode(GLUT_DEPTH),
        stencil: session.has_mode(GLUT_STENCIL),
        accumulation: session.has_mode(GLUT_ACCUM),
        samples: session.has_mode(GLUT_MULTISAMPLE),
    }
}
