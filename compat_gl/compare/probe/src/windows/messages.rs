//! A Windows program's message queue and timers, on the repeatable clock.

use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;

use super::{modules, replacements};
use crate::clock;

type Window = usize;

const WM_QUIT: u32 = 0x12;
const WM_TIMER: u32 = 0x113;
const PM_REMOVE: u32 = 1;
const SHORTEST_TIMER: u32 = 10;

#[derive(Default)]
#[repr(C)]
struct Message {
    window: Window,
    kind: u32,
    word: usize,
    long: usize,
    time_and_point: [u32; 3],
}

struct Timer {
    window: Window,
    id: usize,
    callback: usize,
    period: Duration,
    due: Duration,
}

fn timers() -> MutexGuard<'static, Vec<Timer>> {
    static TIMERS: Mutex<Vec<Timer>> = Mutex::new(Vec::new());
    TIMERS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Which messages to look at: those of a window, from one kind to another. Zeroes stand for all.
#[derive(Clone, Copy, Default)]
struct Filter(Window, u32, u32);

/// `PeekMessageA` or `PeekMessageW`, with our timers after the real messages.
///
/// # Safety
/// `message` must have room for one.
unsafe fn peek(is_wide: bool, message: *mut Message, filter: Filter, flags: u32) -> bool {
    type Peek = unsafe extern "win64" fn(*mut Message, Window, u32, u32, u32) -> i32;
    static REAL: OnceLock<[Option<usize>; 2]> = OnceLock::new();
    let real = REAL.get_or_init(|| ["PeekMessageA", "PeekMessageW"].map(modules::user32));
    let real = real[usize::from(is_wide)].expect("the program links to user32.dll");
    let Filter(window, first, last) = filter;
    // SAFETY: the caller's promise, and that is the function's signature.
    if unsafe { std::mem::transmute::<usize, Peek>(real)(message, window, first, last, flags) } != 0
    {
        return true;
    }
    clock::note_vain_poll();
    let (now, mut timers) = (clock::read(), timers());
    let wants_timers = last == 0 || (first..=last).contains(&WM_TIMER);
    let is_due =
        |it: &&mut Timer| wants_timers && it.due <= now && [0, it.window].contains(&window);
    let Some(timer) = timers.iter_mut().find(is_due) else { return false };
    if flags & PM_REMOVE != 0 {
        timer.due = now + timer.period;
    }
    let Timer { window, id: word, callback: long, .. } = *timer;
    // SAFETY: the caller's promise.
    unsafe { message.write(Message { window, kind: WM_TIMER, word, long, ..Message::default() }) };
    true
}

/// # Safety
/// As for `peek`.
unsafe fn wait(is_wide: bool, message: *mut Message, filter: Filter, flags: u32) -> i32 {
    loop {
        let next_timer = timers().iter().map(|timer| timer.due).min();
        let limit = next_timer.map(|due| due.saturating_sub(clock::read()));
        // SAFETY: the caller's promise.
        let look = || unsafe { peek(is_wide, message, filter, flags) };
        let is_real = limit.is_none() && !clock::has_drawn();
        if if is_real { look() } else { clock::wait(limit, look) } {
            // SAFETY: `peek` has filled it.
            return (unsafe { (*message).kind } != WM_QUIT).into();
        }
        if is_real {
            std::thread::sleep(Duration::from_millis(1));
        }
    }
}

replacements! {
    fn PeekMessageA(message: *mut Message, window: Window, first: u32, last: u32, flags: u32) -> i32 {
        peek(false, message, Filter(window, first, last), flags).into()
    }

    fn PeekMessageW(message: *mut Message, window: Window, first: u32, last: u32, flags: u32) -> i32 {
        peek(true, message, Filter(window, first, last), flags).into()
    }

    fn GetMessageA(message: *mut Message, window: Window, first: u32, last: u32) -> i32 {
        wait(false, message, Filter(window, first, last), PM_REMOVE)
    }

    fn GetMessageW(message: *mut Message, window: Window, first: u32, last: u32) -> i32 {
        wait(true, message, Filter(window, first, last), PM_REMOVE)
    }

    fn WaitMessage() -> i32 {
        wait(true, &mut Message::default(), Filter::default(), 0);
        1
    }

    fn SetTimer(window: Window, id: usize, millis: u32, callback: usize) -> usize {
        let period = Duration::from_millis(millis.max(SHORTEST_TIMER).into());
        let (due, mut timers) = (clock::read() + period, timers());
        let is_known = timers.iter().any(|timer| (timer.window, timer.id) == (window, id));
        let unused = timers.iter().map(|timer| timer.id).max().unwrap_or(0) + 1;
        let id = if window == 0 && !is_known { unused } else { id };
        timers.retain(|timer| (timer.window, timer.id) != (window, id));
        timers.push(Timer { window, id, callback, period, due });
        id.max(1)
    }

    fn KillTimer(window: Window, id: usize) -> i32 {
        timers().retain(|timer| (timer.window, timer.id) != (window, id));
        1
    }
}
