//! What programs read the time from, and seed their random numbers with.

use std::ffi::{c_int, c_void};
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use libc::{clock_t, clockid_t, pid_t, time_t, timespec, timeval};

use crate::clock::read;
use crate::hiding::{Caller, for_everyone, for_the_program};

pub const DATE: Duration = Duration::from_secs(1_000_000_000);
/// In the past, so that a deadline handed to the kernel cannot block.
pub const UPTIME: Duration = Duration::from_secs(1);
/// Above Linux's largest, so that it never names a real process.
const PROCESS_ID: pid_t = 5_000_000;

/// The nanoseconds that SDL has slept of its own accord, such as for a window manager. Only SDL
/// sees them, since they vary and other toolkits do without.
pub static SDL_SLEEP: AtomicU64 = AtomicU64::new(0);

fn read_as(caller: Caller) -> Duration {
    let own = if caller == Caller::Sdl { SDL_SLEEP.load(Ordering::Relaxed) } else { 0 };
    read() + Duration::from_nanos(own)
}

for_everyone! {
    fn SDL_GetTicks() -> u32 {
        read().as_millis() as u32
    }

    fn SDL_GetTicks64() -> u64 {
        read().as_millis() as u64
    }
}

for_the_program! {
    fn clock_gettime(kind: clockid_t, out: *mut timespec) from caller -> c_int {
        let is_date = matches!(kind, libc::CLOCK_REALTIME | libc::CLOCK_REALTIME_COARSE);
        let now = read_as(caller) + if is_date { DATE } else { UPTIME };
        *out.as_mut()? = timespec { tv_sec: now.as_secs() as _, tv_nsec: now.subsec_nanos().into() };
        Some(0)
    }

    fn gettimeofday(out: *mut timeval, zone: *mut c_void) from caller -> c_int {
        let now = read_as(caller) + DATE;
        *out.as_mut()? = timeval { tv_sec: now.as_secs() as _, tv_usec: now.subsec_micros().into() };
        Some(0)
    }

    fn time(out: *mut time_t) -> time_t {
        let seconds = (read() + DATE).as_secs() as time_t;
        if let Some(out) = out.as_mut() {
            *out = seconds;
        }
        Some(seconds)
    }

    fn clock() -> clock_t {
        Some(read().as_micros() as clock_t)
    }

    fn getpid() -> pid_t {
        Some(PROCESS_ID)
    }
}
