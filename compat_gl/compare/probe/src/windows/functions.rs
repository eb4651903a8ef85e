//! Windows' clocks, and what would stop a program or change the screen.

use std::ffi::{CStr, c_char, c_void};
use std::time::Duration;

use super::replacements;
use crate::clock::{self, read};
use crate::time::{DATE, UPTIME};
use crate::waits::is_main_thread;

type Pointer = *const c_void;

/// Windows counts time in units of 100 ns, and dates from 1601.
const UNITS_IN_SECOND: u64 = 10_000_000;
const BEFORE_1970: Duration = Duration::from_secs(11_644_473_600);

fn units(time: Duration) -> u64 {
    (time.as_nanos() / 100) as u64
}

/// Prints a message box's text. A question, which asks for the full screen as a rule, gets a no.
fn answer(text: &str, style: u32) -> i32 {
    const YES_NO_CANCEL: u32 = 3;
    const YES_NO: u32 = 4;
    const OK: i32 = 1;
    const NO: i32 = 7;
    let is_question = matches!(style & 0xF, YES_NO | YES_NO_CANCEL);
    eprintln!("Message box: {text}{}", if is_question { " (answered with No)" } else { "" });
    if is_question { NO } else { OK }
}

replacements! {
    fn GetTickCount64 | GetTickCount | timeGetTime() -> u64 {
        (read() + UPTIME).as_millis() as u64
    }

    fn QueryPerformanceCounter(count: *mut u64) -> i32 {
        count.write_unaligned(units(read() + UPTIME));
        1
    }

    fn QueryPerformanceFrequency(rate: *mut u64) -> i32 {
        rate.write_unaligned(UNITS_IN_SECOND);
        1
    }

    fn GetSystemTimeAsFileTime | GetSystemTimePreciseAsFileTime(date: *mut u64) -> () {
        date.write_unaligned(units(read() + DATE + BEFORE_1970));
    }

    fn time | _time64(out: *mut u64) -> u64 {
        let seconds = (read() + DATE).as_secs();
        if let Some(out) = out.as_mut() {
            *out = seconds;
        }
        seconds
    }

    fn clock() -> u32 {
        read().as_millis() as u32
    }

    fn Sleep(millis: u32) -> () {
        let time = Duration::from_millis(millis.into());
        if is_main_thread() { clock::sleep(time) } else { std::thread::sleep(time) }
    }

    fn MessageBoxA(window: Pointer, text: *const c_char, title: Pointer, style: u32) -> i32 {
        answer(&if text.is_null() { c"" } else { CStr::from_ptr(text) }.to_string_lossy(), style)
    }

    fn MessageBoxW(window: Pointer, text: *const u16, title: Pointer, style: u32) -> i32 {
        let units = (0..).map_while(|i| text.as_ref().map(|_| *text.add(i)).filter(|it| *it != 0));
        answer(&String::from_utf16_lossy(&Vec::from_iter(units)), style)
    }

    fn ChangeDisplaySettingsA | ChangeDisplaySettingsW | ChangeDisplaySettingsExA | ChangeDisplaySettingsExW() -> i32 {
        const SUCCESSFUL: i32 = 0;
        SUCCESSFUL
    }
}
