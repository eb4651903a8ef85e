//! The GLU and GLUT calls that are under way. The outermost stands for the commands inside it.
//!
//! Libraries differ in how they send a sphere, and a user wants to read the call that they wrote.

use std::cell::{Cell, RefCell};
use std::panic::Location;

use super::Caller;
use crate::calls::LibraryCall;

thread_local! {
    static OUTERMOST: RefCell<Option<(LibraryCall, Caller)>> = const { RefCell::new(None) };
    static PRINCIPAL: Cell<Caller> = const { Cell::new(None) };
}

pub fn outermost() -> Option<(LibraryCall, Caller)> {
    OUTERMOST.try_with(|call| call.borrow().clone()).unwrap_or_default()
}

pub fn is_inside() -> bool {
    OUTERMOST.try_with(|call| call.borrow().is_some()).unwrap_or_default()
}

/// Ends the outermost call when it is dropped.
pub struct Open(());

pub fn open(call: LibraryCall, caller: Caller) -> Open {
    _ = OUTERMOST.try_with(|outermost| outermost.replace(Some((call, caller))));
    Open(())
}

impl Drop for Open {
    fn drop(&mut self) {
        _ = OUTERMOST.try_with(RefCell::take);
    }
}

/// Runs the body of a GLU function whose commands are the same in every library. They are observed
/// one by one, but on the line of the function's caller.
#[track_caller]
pub fn for_caller<R>(body: impl FnOnce() -> R) -> R {
    struct Restore(Caller);
    impl Drop for Restore {
        fn drop(&mut self) {
            PRINCIPAL.set(self.0);
        }
    }
    let _earlier = Restore(PRINCIPAL.replace(Some(Location::caller())));
    body()
}

/// The caller of [`for_caller`], while that runs.
pub fn principal() -> Caller {
    PRINCIPAL.get()
}
