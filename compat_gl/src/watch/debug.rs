//! The reports of `COMPAT_GL_DEBUG`: each error or mistake once, with its place, call and reason.

use std::collections::HashSet;
use std::fmt::Display;
use std::sync::{LazyLock, Mutex, PoisonError};

use super::trace::Call;
use super::{Caller, library};
use crate::api::front::{Front, Path};
use crate::api::show;
use crate::emulator::STACK_NAMES;
use crate::error::{Error, Outcome, mistake};
use crate::layout::Layout;
use crate::types::*;

/// One frame may well leave something on a stack for good.
const SUSPECT_FRAMES: u8 = 2;

pub fn is_on() -> bool {
    static IS_ON: LazyLock<bool> = LazyLock::new(|| match std::env::var("COMPAT_GL_DEBUG") {
        Ok(value) if !value.is_empty() => value != "0",
        _ => cfg!(debug_assertions),
    });
    *IS_ON
}

/// `name` tells calls from C apart, which have no caller.
#[cold]
pub fn report(name: &str, call: &dyn Display, caller: Caller, error: Error) {
    static REPORTED: LazyLock<Mutex<HashSet<(String, Error)>>> = LazyLock::new(Mutex::default);
    if !is_on() {
        return;
    }
    let outer = library::outermost().filter(|(text, _)| !text.is_empty());
    let (call, caller) = outer.as_ref().map_or((call, caller), |(text, caller)| (text, *caller));
    let place = caller.map(|at| format!("{}:{}: ", at.file(), at.line()));
    let key = (place.clone().unwrap_or_else(|| name.to_owned()), error);
    if REPORTED.lock().unwrap_or_else(PoisonError::into_inner).insert(key) {
        let kind: &dyn Display = match error.code {
            GL_NO_ERROR => &"warning",
            _ => &show::Error(error.code),
        };
        eprintln!("compat_gl: {}{call}: {kind}: {}", place.unwrap_or_default(), error.reason);
    }
}

/// Reports a call that went no further than its checks.
pub fn report_refusal(name: &str, caller: Caller, error: Error) {
    report(name, &format_args!("{name}(..)"), caller, error);
}

#[derive(Default)]
pub struct Stacks([Stack; STACK_NAMES.len()]);

#[derive(Default)]
struct Stack {
    /// Who pushed each entry.
    pushers: Vec<Caller>,
    depth_after_frame: usize,
    growing_frames: u8,
}

impl Front {
    pub(super) fn report_complaints(&mut self, call: &Call, caller: Caller) {
        let Path::Emulated(gl) = &mut self.path else { return };
        for error in gl.complaints.iter_mut().flat_map(|complaints| complaints.drain(..)) {
            report(call.name, &Call { result: None, ..*call }, caller, error);
        }
        for (stack, depth) in self.watch.stacks.0.iter_mut().zip(gl.stack_depths()) {
            stack.pushers.resize(depth, caller);
        }
    }

    pub(super) fn check_stacks(&mut self) {
        for (stack, (push, reason)) in self.watch.stacks.0.iter_mut().zip(STACK_NAMES) {
            let depth = stack.pushers.len();
            let has_grown = depth > std::mem::replace(&mut stack.depth_after_frame, depth);
            stack.growing_frames = if has_grown { stack.growing_frames + 1 } else { 0 };
            if stack.growing_frames >= SUSPECT_FRAMES {
                report_refusal(push, stack.pushers[depth - 1], mistake(reason));
            }
        }
    }

    /// A C pointer has no length that would show whether the rows really are padded.
    #[cold]
    pub fn check_rows_from_c(&mut self, layout: Outcome<Layout>) {
        let is_suspect = layout.is_ok_and(|layout| {
            layout.pads_rows() && layout.type_ != GL_BITMAP && layout.store.alignment == 4
        });
        if let (Path::Emulated(gl), None, true) = (&mut self.path, self.watch.caller, is_suspect) {
            gl.complain(mistake(
                "the rows are no multiple of GL_UNPACK_ALIGNMENT, which is 4: unless they are \
                 padded, call glPixelStorei(GL_UNPACK_ALIGNMENT, 1)",
            ));
        }
    }
}
