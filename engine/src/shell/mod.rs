//! Runs a [`Demo`] in an SDL2 window, in a web page or unseen, with the flags that all demos share.
//!
//! ```no_run
//! use compat_gl::*;
//! use engine::Size;
//! use engine::shell::{self, Demo, Input, Key, Shell};
//!
//! struct Fade(f32);
//!
//! impl Demo for Fade {
//!     fn resize(&mut self, size: Size) {
//!         engine::camera::set_viewport(size);
//!     }
//!     fn step(&mut self, input: &Input) {
//!         self.0 += 0.01 * input.axis(Key::DOWN, Key::UP);
//!     }
//!     fn draw(&mut self) {
//!         glClearColor(self.0, 0.0, 0.0, 1.0);
//!         glClear(GL_COLOR_BUFFER_BIT);
//!     }
//! }
//!
//! fn main() -> std::process::ExitCode {
//!     Shell::new("fade", &shell::arguments()).run(|| Ok(Fade(0.5)))
//! }
//! ```

mod clock;
mod input;
mod options;
mod outlet;
mod outputs;
mod pane;
pub(crate) mod picture;
pub(crate) mod platform;
mod playback;
mod stage;
mod stats;
mod steering;

use std::{path::Path, process::ExitCode, sync::Mutex, time::Duration};

use anyhow::Result;

pub use input::{Event, Input};
pub use options::Options;
pub use platform::{Button, Key};

use crate::Size;
pub(crate) use clock::Clock;
pub(crate) use outlet::Outlet;
pub(crate) use platform::{Buffers, Notice, Screen};
pub(crate) use playback::Step;
pub(crate) use stage::Stage;

/// A program that the shell can run. Its context is current whenever one of these is called.
pub trait Demo {
    /// Sets the viewport and the projection: before the first step, and when the window changes.
    fn resize(&mut self, size: Size);

    /// Handles input and advances by one fixed step of time.
    fn step(&mut self, input: &Input);

    /// Draws one frame. The shell swaps the buffers.
    fn draw(&mut self);

    /// A few words for the window's title.
    fn status(&self) -> Option<String> {
        None
    }
}

/// The main loop and its settings.
pub struct Shell<'a> {
    name: &'a str,
    options: &'a Options,
    size: Size,
    step: Duration,
    quit_key: Option<Key>,
}

impl<'a> Shell<'a> {
    /// A shell with a window of 800x600, steps of 20 ms, and Escape to quit.
    pub fn new(name: &'a str, options: &'a Options) -> Self {
        Self {
            name,
            options,
            size: Size::new(800, 600),
            step: Duration::from_millis(20),
            quit_key: Some(Key::ESCAPE),
        }
    }

    /// Sets the size to use when `--size` is not given.
    pub fn size(self, size: Size) -> Self {
        Self { size, ..self }
    }

    /// Sets the time that one [`Demo::step`] stands for, at least a millisecond.
    pub fn step(self, step: Duration) -> Self {
        Self { step: step.max(Duration::from_millis(1)), ..self }
    }

    /// Sets the key that ends the run. With `None`, every key is the demo's.
    pub fn quit_key(self, quit_key: Option<Key>) -> Self {
        Self { quit_key, ..self }
    }

    /// Runs the demo that `set_up` makes, until the user quits or the frames run out.
    ///
    /// `set_up` is called with a fresh context current: once, or under `--compare` once per path.
    /// The exit code is 0, or 1 if `--compare --headless` found a difference, or 2 after an error.
    /// In a browser this does not return: the page goes on with the loop.
    pub fn run<D: Demo>(self, set_up: impl FnMut() -> Result<D>) -> ExitCode {
        self.main_loop(set_up).unwrap_or_else(|error| fail(self.name, &error))
    }

    fn main_loop<D: Demo>(&self, mut set_up: impl FnMut() -> Result<D>) -> Result<ExitCode> {
        let options = self.options;
        let screen = Screen::open(options)?;
        let mut stage =
            Stage::open(&screen, self.name, self.size, Buffers::USUAL, options, |_, _| set_up())?;
        let mut script = options.scripted_steps();
        let mut input = Input::new(self.step);
        let mut clock = Clock::start(self.step);
        let mut told_size = None;
        let mut frame = 0;

        platform::drive(self.name, || {
            frame += 1;
            let due = if options.is_watched() { clock.wait() } else { 1 };
            // A counted run takes one step a frame, so that it always ends on the same picture.
            let steps = if options.is_counted() { 1 } else { due };

            let mut last = options.frame_limit() == Some(frame);
            for (_, notice) in stage.poll(&screen)? {
                match notice {
                    Notice::Input(event) => input.record(event),
                    Notice::Quit | Notice::Close => last = true,
                    _ => {}
                }
            }
            for _ in 0..steps {
                let scripted = stage.play(script.next())?;
                scripted.into_iter().for_each(|event| input.record(event));
                let size = stage.pane_size();
                if told_size.replace(size) != Some(size) {
                    stage.each(|demo, _| demo.resize(size))?;
                }
                last |= self.quit_key.is_some_and(|key| input.pressed(key));
                stage.each(|demo, _| demo.step(&input))?;
                input.end_step();
            }

            stage.each(|demo, outlet| {
                let mut outlet = outlet.borrow_mut();
                outlet.keeps_pictures |= last && options.screenshot.is_some();
                outlet.begin_frame();
                demo.draw();
                outlet.finish_frame();
            })?;
            let status = stage.program().status().map(|status| format!(": {status}"));
            stage.set_title(&format!("{}{}", self.name, status.unwrap_or_default()))?;
            last.then(|| stage.finish(options)).transpose()
        })
    }
}

/// The program's arguments: [`Options`], or a struct of its own that flattens them.
///
/// It is clap's `parse`, except that in a browser it reads the page's query, and shows a mistake
/// on the page.
pub fn arguments<A: clap::Parser>() -> A {
    let parsed = A::try_parse_from(platform::command_line());
    parsed.unwrap_or_else(|error| platform::refuse_arguments(&error))
}

/// Shows `error` with its causes on one line, and returns the exit code for errors.
pub fn fail(program: &str, error: &anyhow::Error) -> ExitCode {
    platform::report_error(&format!("{program}: {error:#}"));
    ExitCode::from(2)
}

/// Tells the user something, on stderr or on the page. It does so once, though `--compare` sets a demo up twice.
pub fn note(text: &str) {
    static SHOWN: Mutex<Vec<String>> = Mutex::new(vec![]);
    if let Ok(mut shown) = SHOWN.lock()
        && !shown.iter().any(|old| old == text)
    {
        shown.push(text.to_owned());
        let command = platform::command_line().into_iter().next().unwrap_or_default();
        let program = Path::new(&command).file_stem().unwrap_or_default();
        platform::warn(&format!("{}: note: {text}", program.display()));
    }
}

/// Keeps the other tests waiting, since SDL serves one thread at a time.
#[cfg(test)]
pub(crate) fn take_turn() -> std::sync::MutexGuard<'static, ()> {
    static TURN: std::sync::Mutex<()> = std::sync::Mutex::new(());
    TURN.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use clap::Parser;
    use compat_gl::{GL_COLOR_BUFFER_BIT, glClear, glClearColor};

    use super::*;

    /// Shows one red in its second frame, and black in the others.
    struct Flash {
        red: f32,
        steps: u32,
    }

    impl Demo for Flash {
        fn resize(&mut self, _: Size) {}

        fn step(&mut self, _: &Input) {
            self.steps += 1;
        }

        fn draw(&mut self) {
            glClearColor(if self.steps == 2 { self.red } else { 0.0 }, 0.0, 0.0, 1.0);
            glClear(GL_COLOR_BUFFER_BIT);
        }
    }

    #[test]
    fn headless_compare_fails_if_any_frame_differs() {
        let _turn = take_turn();
        let options = Options::parse_from(["flash", "--headless", "--compare", "--frames=3"]);
        for (reds, code) in [([1.0, 1.0], ExitCode::SUCCESS), ([1.0, 0.98], ExitCode::FAILURE)] {
            let mut copies = reds.into_iter().map(|red| Flash { red, steps: 0 });
            assert_eq!(Shell::new("flash", &options).run(|| Ok(copies.next().unwrap())), code);
        }
    }
}
