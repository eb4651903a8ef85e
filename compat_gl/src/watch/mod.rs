//! What watches the calls go by: the trace, glcompare's capture, and the debug reports.

pub mod capture;
pub mod debug;
mod elements;
pub mod library;
pub mod trace;

use std::fmt::Display;
use std::panic::Location;

pub use elements::Elements;
use trace::Call;

use crate::api::front::Front;

/// Where a safe function was called. A call from C has none.
pub type Caller = Option<&'static Location<'static>>;

#[derive(Default)]
pub struct Watch {
    pub caller: Caller,
    pub window_size: [i32; 2],
    /// Whether a command has gone by since the last frame ended.
    has_drawn: bool,
    stacks: debug::Stacks,
}

impl Watch {
    pub fn new(window_size: [i32; 2]) -> Self {
        Self { window_size, ..Self::default() }
    }
}

impl Front {
    #[inline]
    pub fn is_observed(&self) -> bool {
        self.is_tracing | self.is_debugging
    }

    #[cold]
    pub fn observe(
        &mut self,
        name: &str,
        arguments: &[&dyn Display],
        result: Option<&dyn Display>,
    ) {
        let (call, caller) = (Call { name, arguments, result }, self.watch.caller.take());
        if self.is_debugging {
            self.report_complaints(&call, caller);
        }
        if self.is_tracing {
            match capture::folder() {
                Some(_) if library::is_inside() => {}
                Some(_) => capture::write(&call, caller),
                None => trace::write(&call),
            }
        }
        match name {
            // These end the frames of a single-buffered program.
            "glFlush" | "glFinish" => {
                if self.watch.has_drawn && self.draws_to_front() {
                    self.observe_frame();
                }
                trace::flush();
            }
            _ => self.watch.has_drawn |= !name.starts_with("glGet"),
        }
    }

    pub fn observe_swap(&mut self) {
        if self.is_tracing && capture::folder().is_none() {
            trace::write(&trace::SWAP);
        }
        if self.watch.has_drawn || !self.draws_to_front() {
            self.observe_frame();
        }
    }

    fn observe_frame(&mut self) {
        if self.is_debugging {
            self.check_stacks();
        }
        if let Some(folder) = capture::folder().filter(|_| self.is_tracing) {
            self.capture_frame(folder);
        }
        self.watch.has_drawn = false;
    }
}
