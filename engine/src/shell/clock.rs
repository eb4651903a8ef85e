//! Paces fixed steps to real time.

use std::time::Duration;

use super::platform::{now, sleep};

/// Time lost beyond this is given up, so that a stall is not followed by a leap.
const MAX_CATCH_UP: Duration = Duration::from_millis(200);

pub(crate) struct Clock {
    step: Duration,
    next_step: Duration,
}

impl Clock {
    pub fn start(step: Duration) -> Self {
        Self { step, next_step: now() }
    }

    /// Sleeps until a step is due, and returns how many are.
    pub fn wait(&mut self) -> u32 {
        sleep(self.next_step.saturating_sub(now()));
        self.next_step += self.delay().saturating_sub(MAX_CATCH_UP);
        let steps = 1 + self.delay().div_duration_f64(self.step) as u32;
        self.next_step += self.step * steps;
        steps
    }

    fn delay(&self) -> Duration {
        now().saturating_sub(self.next_step)
    }
}
