//! The repeatable clock, and the end of the run. `docs/glcompare.md` gives the rules.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

const FRAME: Duration = Duration::from_millis(20);
const TICK: Duration = Duration::from_millis(1);
/// So many reads in a row are a busy wait.
const BUSY_READS: u32 = 1000;
/// A program that lets this much time pass without a frame has drawn its last.
pub const IDLE: Duration = Duration::from_secs(10);

struct Clock {
    now: Duration,
    last_frame: Duration,
    frames: u64,
    reads: u32,
}

fn clock() -> MutexGuard<'static, Clock> {
    static CLOCK: Mutex<Clock> =
        Mutex::new(Clock { now: Duration::ZERO, last_frame: Duration::ZERO, frames: 0, reads: 0 });
    CLOCK.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Clock {
    fn advance(&mut self, time: Duration) {
        (self.now, self.reads) = (self.now.saturating_add(time), 0);
        if self.frames > 0 && self.now - self.last_frame >= IDLE {
            end(0);
        }
    }
}

pub fn read() -> Duration {
    let mut clock = clock();
    clock.reads += 1;
    if clock.reads > BUSY_READS {
        clock.advance(TICK);
    }
    clock.now
}

/// Takes no real time.
pub fn sleep(time: Duration) {
    if !time.is_zero() {
        clock().advance(time);
    }
}

pub fn has_drawn() -> bool {
    clock().frames > 0
}

pub extern "C" fn frames() -> u64 {
    clock().frames
}

pub fn end_frame() {
    let mut clock = clock();
    clock.frames += 1;
    clock.last_frame = clock.now;
    clock.advance(FRAME);
}

/// Runs no exit handlers, which would tear the driver down in the middle of a call.
pub fn end(status: i32) -> ! {
    // SAFETY: null stands for all streams.
    unsafe {
        libc::fflush(std::ptr::null_mut());
        libc::_exit(status)
    }
}
