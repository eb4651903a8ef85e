//! Sleeping moves the clock. Once a frame is drawn, so does waiting for input.

use std::ffi::{c_int, c_uint, c_void};
use std::sync::atomic::Ordering;
use std::time::Duration;

use libc::{clockid_t, fd_set, nfds_t, pollfd, timespec, timeval};

use crate::clock::{self, has_drawn};
use crate::events::X_CONNECTION;
use crate::hiding::{Caller, for_everyone, for_the_program, hidden};
use crate::sdl_timers;
use crate::time::SDL_SLEEP;

/// Other threads wait for work, at a pace that would not repeat.
pub fn is_main_thread() -> bool {
    // SAFETY: neither call takes an argument.
    unsafe { libc::syscall(libc::SYS_gettid) == libc::syscall(libc::SYS_getpid) }
}

fn pass(time: Duration, caller: Caller) -> Option<c_int> {
    is_main_thread().then(|| match caller {
        Caller::Program => clock::sleep(time),
        Caller::Sdl => _ = SDL_SLEEP.fetch_add(time.as_nanos() as u64, Ordering::Relaxed),
    })?;
    Some(0)
}

fn length(time: &timespec) -> Option<Duration> {
    Some(Duration::new(time.tv_sec.try_into().ok()?, time.tv_nsec.try_into().ok()?))
}

/// Waits until `look` finds a file ready. Before the first frame, that is a real wait for the window.
fn wait_for_files(limit: Option<Duration>, mut look: impl FnMut() -> c_int) -> Option<c_int> {
    let mut ready = 0;
    (has_drawn() && is_main_thread()).then(|| {
        clock::wait(limit, || {
            ready = look();
            ready != 0
        });
        ready
    })
}

/// # Safety
/// As for `poll`.
unsafe fn wait_for_display(
    files: *mut pollfd,
    count: nfds_t,
    limit: Option<Duration>,
) -> Option<c_int> {
    let (display, at_once) = (X_CONNECTION.load(Ordering::Relaxed), 0);
    // SAFETY: the caller's promise.
    unsafe {
        (0..count as usize).find(|i| (*files.add(*i)).fd == display)?;
        wait_for_files(
            limit,
            || hidden!(poll(files: *mut pollfd, count: nfds_t, at_once: c_int) -> c_int),
        )
    }
}

for_the_program! {
    fn sleep(seconds: c_uint) from caller -> c_int {
        pass(Duration::from_secs(seconds.into()), caller)
    }

    fn usleep(micros: c_uint) from caller -> c_int {
        pass(Duration::from_micros(micros.into()), caller)
    }

    fn nanosleep(time: *const timespec, left: *mut timespec) from caller -> c_int {
        pass(length(time.as_ref()?)?, caller)
    }

    fn clock_nanosleep(kind: clockid_t, flags: c_int, time: *const timespec, left: *mut timespec) from caller -> c_int {
        pass(length(time.as_ref().filter(|_| flags == 0)?)?, caller)
    }

    fn select(files: c_int, input: *mut fd_set, output: *mut fd_set, errors: *mut fd_set, time: *mut timeval) from caller -> c_int {
        let limit = time.as_ref().and_then(|it| length(&timespec { tv_sec: it.tv_sec, tv_nsec: it.tv_usec * 1000 }));
        if files == 0 {
            return pass(limit?, caller);
        }
        let sets = [input, output, errors].map(|set| (set, set.as_ref().copied()));
        wait_for_files(limit, || {
            sets.iter().for_each(|(set, given)| given.iter().for_each(|given| set.write(*given)));
            let at_once = &mut timeval { tv_sec: 0, tv_usec: 0 };
            hidden!(select(files: c_int, input: *mut fd_set, output: *mut fd_set, errors: *mut fd_set, at_once: &mut timeval) -> c_int)
        })
    }

    fn poll(files: *mut pollfd, count: nfds_t, millis: c_int) -> c_int {
        wait_for_display(files, count, millis.try_into().ok().map(Duration::from_millis))
    }

    fn ppoll(files: *mut pollfd, count: nfds_t, time: *const timespec, signals: *const c_void) -> c_int {
        wait_for_display(files, count, time.as_ref().and_then(length))
    }
}

for_everyone! {
    fn SDL_Delay(millis: u32) {
        let time = Duration::from_millis(millis.into());
        if is_main_thread() { _ = sdl_timers::wait(Some(time), || false) } else { hidden!(SDL_Delay(millis: u32)) }
    }
}
