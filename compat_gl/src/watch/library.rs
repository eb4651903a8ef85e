//! GLU and GLUT calls that stand for the GL calls inside them, in a capture and in debug reports.
//!
//! Libraries differ in how they send a sphere, and a user wants to read the call that they wrote.

use std::cell::RefCell;
use std::fmt::Display;
use std::panic::Location;

use super::trace::Call;
use super::{Caller, capture, debug};
use crate::api::current;

thread_local! {
    /// The calls under way, outermost first.
    static OPEN: RefCell<Vec<(String, Caller)>> = const { RefCell::new(vec![]) };
}

pub fn is_inside() -> bool {
    OPEN.try_with(|open| !open.borrow().is_empty()).unwrap_or_default()
}

pub fn outermost() -> Option<(String, Caller)> {
    OPEN.try_with(|open| open.borrow().first().cloned()).unwrap_or_default()
}

/// An empty `text` hides the inner calls, and stands for nothing.
pub fn enter(text: String, caller: Caller) {
    let is_tracing = current::with(|front| front.is_tracing);
    if is_tracing && capture::folder().is_some() && !text.is_empty() && !is_inside() {
        capture::write(&text, caller);
    }
    _ = OPEN.try_with(|open| open.borrow_mut().push((text, caller)));
}

/// Ends the call that was entered last.
pub fn leave() {
    _ = OPEN.try_with(|open| open.borrow_mut().pop());
}

/// Ends a call when it is dropped.
pub struct Open(());

impl Drop for Open {
    fn drop(&mut self) {
        leave();
    }
}

#[track_caller]
pub fn open(name: &str, arguments: &[&dyn Display]) -> Option<Open> {
    if capture::folder().is_none() && !debug::is_on() {
        return None;
    }
    enter(Call { name, arguments, result: None }.to_string(), Some(Location::caller()));
    Some(Open(()))
}

/// Makes the rest of the function that it stands in one call, of that name and those arguments.
macro_rules! library_call {
    ($name:ident($($argument:expr),*)) => {
        let _call = $crate::watch::library::open(stringify!($name), &[$(&$argument),*]);
    };
}
pub(crate) use library_call;
