//! The repeatable clock, which also ends the turns. `docs/glcompare.md` gives the rules.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use compat_gl_protocol::{FRAME, QUIET};

use crate::link;

const TICK: Duration = Duration::from_millis(1);
/// So many reads in a row are a busy wait.
const BUSY_READS: u32 = 1000;
/// A vain look for events counts as so many reads.
const READS_IN_POLL: u32 = 10;

struct Clock {
    now: Duration,
    /// When the turn ends without a frame. There are no turns before the first frame.
    quiet_at: Option<Duration>,
    reads: u32,
    /// The vain looks for events, in this turn and before it.
    polls: u32,
    has_polled: bool,
}

fn clock() -> MutexGuard<'static, Clock> {
    static CLOCK: Mutex<Clock> = Mutex::new(Clock {
        now: Duration::ZERO,
        quiet_at: None,
        reads: 0,
        polls: 0,
        has_polled: false,
    });
    CLOCK.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Clock {
    fn advance_to(&mut self, time: Duration) {
        while let Some(end) = self.quiet_at.filter(|end| *end <= time) {
            link::end_turn(end, None, &[]);
            self.start_turn(end);
        }
        (self.now, self.reads) = (self.now.max(time), 0);
    }

    fn start_turn(&mut self, now: Duration) {
        let has_polled = self.has_polled || self.polls > 0;
        *self = Self { now, quiet_at: Some(now + QUIET), reads: 0, polls: 0, has_polled };
    }

    fn count(&mut self, reads: u32) {
        self.reads += reads;
        if self.reads > BUSY_READS {
            self.advance_to(self.now + TICK);
        }
    }
}

pub fn read() -> Duration {
    let mut clock = clock();
    clock.count(1);
    clock.now
}

/// Takes no real time.
pub fn sleep(time: Duration) {
    let mut clock = clock();
    if !time.is_zero() {
        let end = clock.now.saturating_add(time);
        clock.advance_to(end);
    }
}

/// Lets time pass until `is_ready`, which it asks once in each turn, or for at most `limit`.
pub fn wait(limit: Option<Duration>, mut is_ready: impl FnMut() -> bool) -> bool {
    let end = limit.map_or(Duration::MAX, |limit| clock().now.saturating_add(limit));
    while !is_ready() {
        let mut clock = clock();
        if clock.now >= end {
            return false;
        }
        let next = clock.quiet_at.unwrap_or(clock.now + QUIET);
        clock.advance_to(next.min(end));
    }
    true
}

/// The program has looked for events, and found none.
pub fn note_vain_poll() {
    let mut clock = clock();
    clock.polls = clock.polls.saturating_add(1);
    clock.count(READS_IN_POLL);
}

/// Whether the program has not yet looked for events again and again in this turn.
pub fn is_turn_young() -> bool {
    clock().polls < 16
}

pub fn has_drawn() -> bool {
    clock().quiet_at.is_some()
}

/// Whether the program has reached its loop, or drawn a frame without one.
pub fn has_started() -> bool {
    let clock = clock();
    clock.polls > 0 || clock.quiet_at.is_some()
}

/// Whether it has taken the events of its new window, and ended a turn since.
pub fn has_settled() -> bool {
    clock().has_polled
}

/// `report` takes the time after the frame.
pub fn end_frame(report: impl FnOnce(Duration)) {
    let mut clock = clock();
    let now = clock.now + FRAME;
    report(now);
    clock.start_turn(now);
}
