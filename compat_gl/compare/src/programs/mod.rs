//! Starts programs under the probe, and takes their turns.

mod display;
mod library;
pub mod process;
mod program;
mod wine;

use std::env;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result};
use compat_gl_protocol::SHARED_DISPLAY_VARIABLE;

pub use library::Library;
pub use program::{Program, Turn, indented};

use crate::input::Hands;
use display::Display;
use wine::Prefix;

pub const SIDES: [&str; 2] = ["original", "port"];

#[derive(Clone, Copy, PartialEq)]
pub enum Path {
    Native,
    Emulated,
}

/// What one side needs, for any number of runs.
pub struct Host<'a> {
    name: &'static str,
    command: String,
    library: &'a Library,
    timeout: Duration,
    // Dropped in this order, since each needs the display.
    wine: Option<Prefix>,
    pub hands: Option<Hands>,
    display: Option<Display>,
}

impl<'a> Host<'a> {
    /// Input needs a display that the program has to itself. Without it, the user's will do.
    pub fn new(
        name: &'static str,
        command: &str,
        library: &'a Library,
        timeout: Duration,
        has_input: bool,
    ) -> Result<Self> {
        let is_private = has_input || env::var_os("DISPLAY").is_none_or(|name| name.is_empty());
        let display = is_private.then(Display::start).transpose()?;
        let hands = display.as_ref().map(|display| Hands::new(display.connect()?));
        let hands = hands.transpose().context("cannot connect to Xvfb")?;
        let windows_command = wine::command_line(command)?;
        let wine =
            windows_command.is_some().then(|| Prefix::claim(display.as_ref())).transpose()?;
        let command = windows_command.unwrap_or_else(|| command.into());
        Ok(Self { name, command, library, timeout, wine, hands, display })
    }

    /// Starts the program, and gives it to `take_first_turn`.
    pub fn start<T>(
        &mut self,
        path: Path,
        take_first_turn: impl Fn(Program) -> Result<T>,
    ) -> Result<T> {
        let is_under_wine = self.wine.is_some();
        let mut start = || take_first_turn(self.spawn(path)?);
        if is_under_wine { wine::with_second_try(start) } else { start() }
    }

    fn spawn(&mut self, path: Path) -> Result<Program> {
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", &self.command]).env_remove("COMPAT_GL_TRACE");
        shell.env("COMPAT_GL_MODE", if path == Path::Native { "native" } else { "core" });
        self.library.load_into(&mut shell);
        self.wine.iter().for_each(|wine| wine.offer_to(&mut shell));
        match &self.display {
            Some(display) => display.offer_to(shell.env_remove(SHARED_DISPLAY_VARIABLE)),
            None => _ = shell.env(SHARED_DISPLAY_VARIABLE, "1"),
        }
        self.hands.iter_mut().try_for_each(Hands::withdraw)?;
        Program::start(self.name, &self.command, &mut shell, self.timeout)
    }
}
