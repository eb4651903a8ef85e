//! The GLU and GLUT calls that are under way. The outermost stands for the commands inside it.
//!
//! Libraries differ in how they send a sphere, and a user wants to read the call that they wrote.

use std::cell::RefCell;

use super::Caller;
use crate::calls::LibraryCall;

thread_local! {
    static OUTERMOST: RefCell<Option<(LibraryCall, Caller)>> = const { RefCell::new(None) };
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
