//! What `--stats` measures.

use std::time::{Duration, Instant};

use compat_gl::{glFinish, untraced};
use cpu_time::ProcessTime;

/// The title follows the median of this many frames.
const RECENT_FRAMES: usize = 25;

/// The cost of each frame so far.
pub(super) struct Stats {
    start: (Instant, ProcessTime),
    elapsed: Vec<Duration>,
    /// Over all threads, which includes a software rasteriser's. Other programs barely disturb it.
    processor: Vec<Duration>,
}

impl Stats {
    pub fn new() -> Self {
        let start = (Instant::now(), ProcessTime::now());
        Self { start, elapsed: Vec::new(), processor: Vec::new() }
    }

    /// Starts to time a frame.
    pub fn start(&mut self) {
        self.start = (Instant::now(), ProcessTime::now());
    }

    /// Records the frame, up to the moment when the driver has finished its work.
    pub fn stop(&mut self) {
        untraced(glFinish);
        self.elapsed.push(self.start.0.elapsed());
        self.processor.push(self.start.1.elapsed());
    }

    /// The latest frames, in brief.
    pub fn recent(&self) -> String {
        let recent = &self.elapsed[self.elapsed.len().saturating_sub(RECENT_FRAMES)..];
        format!("{:.1} ms", median_ms(recent))
    }

    /// The whole run.
    pub fn summary(&self) -> String {
        format!(
            "{:.3} ms elapsed, {:.3} ms processor time (median of {} frames)",
            median_ms(&self.elapsed),
            median_ms(&self.processor),
            self.elapsed.len()
        )
    }
}

fn median_ms(times: &[Duration]) -> f64 {
    let mut times = times.to_vec();
    times.sort_unstable();
    times.get(times.len() / 2).map_or(0.0, |time| time.as_secs_f64() * 1000.0)
}
