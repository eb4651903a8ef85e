//! Sleeping moves the clock. Once a frame is drawn so does waiting for input, of which none comes.

use std::ffi::{c_int, c_uint, c_void};
use std::time::Duration;

use libc::{clockid_t, fd_set, timespec, timeval};

use crate::clock::{self, IDLE, has_drawn};
use crate::hiding::for_the_program;

/// Other threads wait for work, at a pace that would not repeat.
fn pass(time: Duration) -> Option<c_int> {
    // SAFETY: neither call takes an argument.
    let is_main = unsafe { libc::syscall(libc::SYS_gettid) == libc::syscall(libc::SYS_getpid) };
    is_main.then(|| clock::sleep(time)).map(|()| 0)
}

fn length(time: &timespec) -> Option<Duration> {
    Some(Duration::new(time.tv_sec.try_into().ok()?, time.tv_nsec.try_into().ok()?))
}

for_the_program! {
    fn sleep(seconds: c_uint) -> c_int {
        pass(Duration::from_secs(seconds.into()))
    }

    fn usleep(micros: c_uint) -> c_int {
        pass(Duration::from_micros(micros.into()))
    }

    fn nanosleep(time: *const timespec, left: *mut timespec) -> c_int {
        pass(length(time.as_ref()?)?)
    }

    fn clock_nanosleep(kind: clockid_t, flags: c_int, time: *const timespec, left: *mut timespec) -> c_int {
        pass(length(time.as_ref().filter(|_| flags == 0)?)?)
    }

    fn select(files: c_int, input: *mut fd_set, output: *mut fd_set, errors: *mut fd_set, time: *mut timeval) -> c_int {
        // Before the first frame, a wait for input is a wait for the window.
        if files != 0 && !has_drawn() {
            return None;
        }
        let passed = pass(match time.as_ref() {
            Some(time) => length(&timespec { tv_sec: time.tv_sec, tv_nsec: time.tv_usec * 1000 })?,
            None => IDLE,
        })?;
        [input, output, errors].into_iter().filter(|set| !set.is_null()).for_each(|set| libc::FD_ZERO(set));
        Some(passed)
    }

    fn XPending(display: *mut c_void) -> c_int {
        has_drawn().then_some(0)
    }

    fn SDL_WaitEvent(event: *mut c_void) -> c_int {
        has_drawn().then_some(IDLE).and_then(pass)
    }

    fn XNextEvent(display: *mut c_void, event: *mut c_void) -> c_int {
        has_drawn().then_some(IDLE).and_then(pass)
    }
}
