//! This thread's current context.
//!
//! A call takes the context out of its slot and puts it back afterwards. So there is never a second
//! `&mut` to it, even if a command were reached from inside another.

use std::panic::{AssertUnwindSafe, Location, catch_unwind};
use std::ptr::null_mut;

use super::front::{Front, Path};
use super::tls::{self, Slots};
use crate::error::{Error, Outcome, invalid_operation, mistake};
use crate::watch::debug;

const NO_CONTEXT: Error = mistake("no context is current, so the call does nothing");

/// # Safety
/// `front` must be null, or stay valid and unused elsewhere until it is replaced or `forget` is called.
pub unsafe fn set(front: *mut Front) {
    tls::with(|slots| slots.switches.set(slots.switches.get() + 1));
    drop(Borrowed(front));
}

/// Makes sure that a context about to be dropped is not current.
pub fn forget(front: *mut Front) {
    tls::with(|slots| {
        slots.switches.set(slots.switches.get() + 1);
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
            Some(Front { path: Path::Emulated(gl), is_tracing: false, .. }) => gl.open_batch(),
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

/// Runs the user's code with no context current. Also tells if no context was switched or dropped.
pub fn suspended<R>(act: impl FnOnce() -> R) -> (R, bool) {
    let switches = || tls::with(|slots| slots.switches.get());
    let (front, before) = (tls::with(take), switches());
    let result = act();
    let is_unchanged = switches() == before;
    if is_unchanged {
        drop(Borrowed(front));
    }
    (result, is_unchanged)
}

#[inline(always)]
#[track_caller]
pub fn call<R: Default>(name: &'static str, act: impl FnOnce(&mut Front) -> Outcome<R>) -> R {
    let caller = Some(Location::caller());
    let outcome = with(|front| {
        front.watch.caller = caller;
        Some(act(front).inspect_err(|error| front.refuse(*error)))
    });
    outcome.unwrap_or(Err(NO_CONTEXT)).unwrap_or_else(|error| {
        debug::report_refusal(name, caller, error);
        R::default()
    })
}

#[inline(always)]
pub fn call_from_c<R: Default>(act: impl FnOnce(&mut Front) -> R) -> R {
    catch_unwind(AssertUnwindSafe(|| with(act))).unwrap_or_else(|_| {
        with(|front| front.refuse(invalid_operation("compat_gl failed internally")));
        R::default()
    })
}

/// The fast path of `glVertex`, `glColor` and their kin. If it declines, the full path must run.
#[inline(always)]
pub fn try_attribute<const N: usize>(slot: usize, value: [f32; N]) -> bool {
    // SAFETY: the pointer is null during every other borrow, and this one calls nothing.
    let batch = unsafe { tls::with(|slots| slots.batch.get()).as_mut() };
    batch.is_some_and(|batch| batch.try_attribute(slot, value))
}
