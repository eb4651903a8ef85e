//! What `--stats` measures.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::time::Duration;

use compat_gl::{Mode, Statistics, glFinish, take_statistics, untraced};

use super::platform::{now, processor_time};

/// The title follows the median of this many frames.
const RECENT_FRAMES: usize = 25;

/// The cost of each frame so far.
pub(super) struct Stats {
    /// The driver does not tell what it draws on its own path.
    knows_draws: bool,
    start: (Duration, Duration),
    elapsed: Vec<Duration>,
    /// Over all threads, which includes a software rasteriser's. Other programs barely disturb it.
    processor: Vec<Duration>,
    latest: Statistics,
    // Sums over all frames.
    calls: u64,
    draws: u64,
    breaks: BTreeMap<&'static str, u64>,
}

impl Stats {
    pub fn new(mode: Mode) -> Self {
        Self {
            knows_draws: mode == Mode::Core,
            start: (now(), processor_time()),
            elapsed: Vec::new(),
            processor: Vec::new(),
            latest: Statistics::default(),
            calls: 0,
            draws: 0,
            breaks: BTreeMap::new(),
        }
    }

    /// Starts to time and count a frame.
    pub fn start(&mut self) {
        take_statistics();
        self.start = (now(), processor_time());
    }

    /// Records the frame, up to the moment when the driver has finished its work.
    pub fn stop(&mut self) {
        self.latest = take_statistics();
        untraced(glFinish);
        self.elapsed.push(now().saturating_sub(self.start.0));
        self.processor.push(processor_time().saturating_sub(self.start.1));
        self.calls += self.latest.calls;
        self.draws += self.latest.draws;
        for (reason, count) in self.latest.breaks() {
            *self.breaks.entry(reason).or_default() += count;
        }
    }

    /// The latest frames, in brief, with the commonest reason for which a batch ended.
    pub fn recent(&self) -> String {
        let recent = &self.elapsed[self.elapsed.len().saturating_sub(RECENT_FRAMES)..];
        let mut text = format!("{:.1} ms, {} calls", median_ms(recent), self.latest.calls);
        if self.knows_draws {
            text += &format!(", {} draws", self.latest.draws);
        }
        if let Some((reason, count)) = self.latest.breaks().min_by_key(|(_, n)| Reverse(*n)) {
            text += &format!(" ({reason}: {count})");
        }
        text
    }

    /// The whole run: a line of times, and a line for the mean of each count.
    pub fn summary(&self) -> String {
        let frames = self.elapsed.len();
        let mut text = format!(
            "{:.3} ms elapsed, {:.3} ms processor time (median of {frames} frames)",
            median_ms(&self.elapsed),
            median_ms(&self.processor),
        );
        let mut add = |sum: u64, what: &str| {
            text += &format!("\n{:12.1} {what}", sum as f64 / frames.max(1) as f64);
        };
        add(self.calls, "legacy calls a frame");
        if self.knows_draws {
            add(self.draws, "real draws a frame");
        }
        let mut breaks = Vec::from_iter(&self.breaks);
        breaks.sort_by_key(|(_, sum)| Reverse(**sum));
        for (reason, sum) in breaks {
            add(*sum, &format!("batches ended by: {reason}"));
        }
        text
    }
}

fn median_ms(times: &[Duration]) -> f64 {
    let mut times = times.to_vec();
    times.sort_unstable();
    times.get(times.len() / 2).map_or(0.0, |time| time.as_secs_f64() * 1000.0)
}
