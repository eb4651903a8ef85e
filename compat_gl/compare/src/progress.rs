//! Says on stderr how far a long run has come.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

/// A terminal's line is rewritten, and a log gets a line now and then.
pub struct Progress {
    last: Instant,
    has_line: bool,
}

impl Progress {
    pub fn new() -> Self {
        Self { last: Instant::now(), has_line: false }
    }

    pub fn show(&mut self, text: impl FnOnce() -> String) {
        let is_terminal = io::stderr().is_terminal();
        if self.last.elapsed() > Duration::from_millis(if is_terminal { 200 } else { 5000 }) {
            if is_terminal {
                eprint!("\r\x1b[K{}", text())
            } else {
                eprintln!("{}", text())
            }
            (self.last, self.has_line) = (Instant::now(), is_terminal);
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if self.has_line {
            eprint!("\r\x1b[K");
        }
    }
}
