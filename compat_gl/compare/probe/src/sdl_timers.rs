//! SDL's timers, on the repeatable clock. They run when the main thread looks for events or sleeps.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crate::clock;
use crate::hiding::for_everyone;

/// Takes its interval and the program's pointer, and gives the next interval or 0.
type Callback = unsafe extern "C" fn(u32, usize) -> u32;

#[derive(Clone, Copy)]
struct Timer {
    due: Duration,
    millis: u32,
    callback: Callback,
    data: usize,
}

/// A timer's id is its place, counted from 1.
fn timers() -> MutexGuard<'static, Vec<Option<Timer>>> {
    static TIMERS: Mutex<Vec<Option<Timer>>> = Mutex::new(Vec::new());
    TIMERS.lock().unwrap_or_else(PoisonError::into_inner)
}

fn next() -> Option<(usize, Timer)> {
    let timers = timers();
    timers
        .iter()
        .enumerate()
        .filter_map(|(i, timer)| Some((i, (*timer)?)))
        .min_by_key(|it| it.1.due)
}

pub fn run_those_due() {
    while let Some((index, timer)) = next().filter(|(_, timer)| timer.due <= clock::read()) {
        // SAFETY: the program gave the function and its pointer.
        let millis = unsafe { (timer.callback)(timer.millis, timer.data) };
        let due = timer.due + Duration::from_millis(millis.into());
        let slot = &mut timers()[index];
        *slot = slot.filter(|_| millis > 0).map(|_| Timer { due, millis, ..timer });
    }
}

/// Like `clock::wait`, but it also looks whenever a timer has run.
pub fn wait(limit: Option<Duration>, mut is_ready: impl FnMut() -> bool) -> bool {
    let mut left = limit;
    loop {
        let to_timer = next().map(|(_, timer)| timer.due.saturating_sub(clock::read()));
        let part = left.into_iter().chain(to_timer).min();
        let is_done = clock::wait(part, || {
            run_those_due();
            is_ready()
        });
        left = left.zip(part).map(|(left, part)| left - part);
        if is_done || left == Some(Duration::ZERO) {
            return is_done;
        }
    }
}

for_everyone! {
    fn SDL_AddTimer(millis: u32, callback: Option<Callback>, data: usize) -> usize {
        let due = clock::read() + Duration::from_millis(millis.into());
        let mut timers = timers();
        timers.push(callback.map(|callback| Timer { due, millis, callback, data }));
        timers.len()
    }

    fn SDL_RemoveTimer(id: u32) -> i32 {
        timers().get_mut(id.wrapping_sub(1) as usize).and_then(Option::take).is_some().into()
    }
}
