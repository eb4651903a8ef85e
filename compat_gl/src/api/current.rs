//! This thread's current context.
//!
//! A call takes the context out of its slot and puts it back afterwards. So there is never a second
//! `&mut` to it, even if a command were reached from inside another.

use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, Location, catch_unwind};
use std::ptr::null_mut;
use std::sync::{Arc, Mutex};

use super::front::{Front, Path};
use super::tls::{self, Slots};
use crate::error::{Error, Outcome, invalid_operation, mistake};
use crate::observers::debug;
use crate::render::Batch;

const NO_CONTEXT: Error = mistake("no context is current, so the call does nothing");

thread_local! {
    /// The contexts to return to after the user's closures, or null where that is no longer right.
    static SUSPENDED: RefCell<Vec<*mut Front>> = const { RefCell::new(vec![]) };
}

fn never_resume(is_meant: impl Fn(*mut Front) -> bool) {
    _ = SUSPENDED.try_with(|all| {
        all.borrow_mut().iter_mut().filter(|it| is_meant(**it)).for_each(|it| *it = null_mut());
    });
}

/// # Safety
/// `front` must be null, or stay valid and unused elsewhere until it is replaced or `forget` is called.
pub unsafe fn set(front: *mut Front) {
    never_resume(|_| true);
    drop(Borrowed(front));
}

/// Makes sure that a context about to be dropped is not current.
pub fn forget(front: *mut Front) {
    never_resume(|suspended| suspended == front);
    tls::with(|slots| {
        if slots.front.get() == front {
            take(slots);
        }
    });
}

#[inline(always)]
fn take(slots: &Slots) -> *mut Front {
    slots.batch.set(null_mut());
    slots.front.replace(null_mut())
}

/// Puts the context back when it goes out of scope.
struct Borrowed(*mut Front);

impl Drop for Borrowed {
    #[inline(always)]
    fn drop(&mut self) {
        // SAFETY: the promise of `set`, and the borrow that `with` made has ended.
        let batch = match unsafe { self.0.as_mut() } {
            Some(Front { path: Path::Emulated(all), is_tracing: false, .. }) => {
                all.gl.render.batch.repeatable = None;
                all.recorder.batch(&mut all.gl)
            }
            _ => None,
        };
        tls::with(|slots| {
            slots.front.set(self.0);
            slots.batch.set(batch.map_or(null_mut(), std::ptr::from_mut));
        });
    }
}

#[inline(always)]
pub fn is_none() -> bool {
    tls::with(|slots| slots.front.get().is_null())
}

/// Runs `act`, which must not reach the user's code, on the current context if there is one.
#[inline(always)]
pub fn with<R: Default>(act: impl FnOnce(&mut Front) -> R) -> R {
    let borrowed = Borrowed(tls::with(take));
    // SAFETY: the promise of `set`, and the slot is empty until `borrowed` is dropped.
    unsafe { borrowed.0.as_mut() }.map(act).unwrap_or_default()
}

/// Runs the user's code with no context current. Also tells whether the same one is current after
/// it, which it is unless that one was dropped or another was made current.
pub fn suspended<R>(act: impl FnOnce() -> R) -> (R, bool) {
    struct Resume<'a>(&'a mut bool);
    impl Drop for Resume<'_> {
        fn drop(&mut self) {
            let front = SUSPENDED.try_with(|all| all.borrow_mut().pop()).unwrap_or_default();
            *self.0 = front.filter(|front| !front.is_null()).map(Borrowed).is_some();
        }
    }
    let (front, mut has_resumed) = (tls::with(take), false);
    _ = SUSPENDED.try_with(|all| all.borrow_mut().push(front));
    let resume = Resume(&mut has_resumed);
    let result = act();
    drop(resume);
    (result, has_resumed)
}

#[inline(always)]
#[track_caller]
pub fn call<R: Default>(name: &'static str, act: impl FnOnce(&mut Front) -> Outcome<R>) -> R {
    let caller = Some(Location::caller());
    let outcome = with(|front| {
        front.watch.caller = caller;
        Some(act(front).inspect_err(|error| front.refuse_safe_call(name, *error)))
    });
    outcome.unwrap_or(Err(NO_CONTEXT)).unwrap_or_else(|error| {
        debug::report_refusal(name, caller, error);
        R::default()
    })
}

/// Like [`call`], but no other thread can change an object between `act`'s checks and its command.
#[inline(always)]
#[track_caller]
pub fn call_alone<R: Default>(name: &'static str, act: impl FnOnce(&mut Front) -> Outcome<R>) -> R {
    static TURN: Mutex<()> = Mutex::new(());
    call(name, |front| {
        // A driver's contexts can share their objects without a `ShareGroup`.
        let alone = matches!(&front.path, Path::Emulated(it) if Arc::strong_count(&it.shared) == 1);
        let _turn = (!alone).then(|| TURN.lock());
        act(front)
    })
}

#[inline(always)]
pub fn call_from_c<R: Default>(act: impl FnOnce(&mut Front) -> R) -> R {
    catch_unwind(AssertUnwindSafe(|| with(act))).unwrap_or_else(|_| {
        with(|front| front.refuse(invalid_operation("compat_gl failed internally")));
        R::default()
    })
}

/// The fast path of `glVertex`, `glBegin` and their kin. If it declines, the full path must run.
/// `act` must not reach the user's code, not even the allocator.
#[inline(always)]
pub fn attempt(act: impl FnOnce(&mut Batch) -> bool) -> bool {
    // SAFETY: the pointer is null during every other borrow, and none starts during this one.
    unsafe { tls::batch().as_mut() }.is_some_and(act)
}
