//! Paces fixed steps to real time.

use std::thread;
use std::time::{Duration, Instant};

/// Time lost beyond this is given up, so that a stall is not followed by a leap.
const MAX_CATCH_UP: Duration = Duration::from_millis(200);

pub(crate) struct Clock {
    step: Duration,
    next_step: Instant,
}

impl Clock {
    pub fn start(step: Duration) -> Self {
        Self { step, next_step: Instant::now() }
    }

    /// Sleeps until a step is due, and returns how many are.
    pub fn wait(&mut self) -> u32 {
        thread::sleep(self.next_step.saturating_duration_since(Instant::now()));
        self.next_step += self.next_step.elapsed().saturating_sub(MAX_CATCH_UP);
        let steps = 1 + self.next_step.elapsed().div_duration_f64(self.step) as u32;
        self.next_step += self.step * steps;
        steps
    }
}
