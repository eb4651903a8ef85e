//! Shows on stderr how far a long load has come.

use std::io::{IsTerminal, Write, stderr};
use std::path::PathBuf;
use std::time::Duration;

use engine::heightfield::Progress;
use web_time::Instant;

/// A load that is over sooner shows nothing.
const PATIENCE: Duration = Duration::from_millis(500);

pub struct Meter {
    name: String,
    start: Instant,
    on_terminal: bool,
    /// The task and the step of it that were shown last.
    shown: Option<(&'static str, u32)>,
    /// The length of the line on the terminal.
    width: usize,
}

impl Meter {
    pub fn start(files: &[PathBuf]) -> Self {
        // A whole path might wrap, and only the last line can be rewritten.
        let name = match files {
            [file] => file.file_name().unwrap_or(file.as_os_str()).display().to_string(),
            _ => format!("{} files", files.len()),
        };
        Self {
            name,
            start: Instant::now(),
            on_terminal: stderr().is_terminal(),
            shown: None,
            width: 0,
        }
    }

    pub fn show(&mut self, progress: Progress) {
        let (task, share) = match progress {
            Progress::Reading(share) => ("Reading", share),
            Progress::FillingVoids(share) => ("Filling the voids of", share),
            _ => return,
        };
        let percent = (share * 100.0) as u32;
        let step = if self.on_terminal { percent } else { percent / 25 };
        let is_old = self.shown.is_some_and(|shown| task == shown.0 && step <= shown.1);
        if is_old || self.start.elapsed() < PATIENCE {
            return;
        }
        self.shown = Some((task, step));
        let line = format!("{task} {}: {percent}%", self.name);
        // A closed stderr is no reason to stop loading.
        let _ = if self.on_terminal {
            self.width = self.width.max(line.len());
            write!(stderr(), "\r{line:0$}", self.width)
        } else {
            writeln!(stderr(), "{line}")
        };
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        if self.width > 0 {
            let _ = write!(stderr(), "\r{:1$}\r", "", self.width);
        }
    }
}
