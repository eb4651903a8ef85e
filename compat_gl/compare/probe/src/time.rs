//! What programs read the time from, and seed their random numbers with.

use std::ffi::{c_int, c_void};
use std::time::Duration;

use libc::{clock_t, clockid_t, pid_t, time_t, timespec, timeval};

use crate::clock::read;
use crate::hiding::for_the_program;

const DATE: Duration = Duration::from_secs(1_000_000_000);
/// In the past, so that a deadline handed to the kernel cannot block.
const UPTIME: Duration = Duration::from_secs(1);
/// Above Linux's largest, so that it never names a real process.
const PROCESS_ID: pid_t = 5_000_000;

for_the_program! {
    fn clock_gettime(kind: clockid_t, out: *mut timespec) -> c_int {
        let is_date = matches!(kind, libc::CLOCK_REALTIME | libc::CLOCK_REALTIME_COARSE);
        let now = read() + if is_date { DATE } else { UPTIME };
        *out.as_mut()? = timespec { tv_sec: now.as_secs() as _, tv_nsec: now.subsec_nanos().into() };
        Some(0)
    }

    fn gettimeofday(out: *mut timeval, zone: *mut c_void) -> c_int {
        let now = read() + DATE;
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
