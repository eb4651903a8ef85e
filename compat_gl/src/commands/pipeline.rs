//! The state together with the drawing that is queued under it, and the errors that arise.

use crate::error::*;
use crate::pixels::PixelMaps;
use crate::render::{Framebuffer, Renderer};
use crate::state::{Change, State};
use crate::statistics::Break;
use crate::types::*;

/// Sets a piece of state. Only a real change ends the batch.
macro_rules! set {
    ($gl:ident, $change:ident, $($field:ident $([$index:expr])?).+ = $value:expr) => {{
        let value = $value;
        if Change::$change != Change::Inert && $gl.state.$($field$([$index])?).+ != value {
            $gl.announce(Change::$change);
        }
        $gl.state.$($field$([$index])?).+ = value;
        Outcome::Ok(())
    }};
}
pub(crate) use set;

pub struct Pipeline {
    pub state: State,
    pub pixel_maps: PixelMaps,
    pub render: Renderer,
    pub errors: Errors,
}

impl Pipeline {
    #[inline]
    pub fn require_outside(&self) -> Outcome {
        require(!self.render.batch.is_open(), INSIDE_BEGIN)
    }

    /// To be called before the change is made, while what is queued can still be drawn without it.
    #[inline]
    pub fn announce(&mut self, change: Change) {
        if change != Change::Inert {
            self.render.announce(&self.state, change);
        }
    }

    /// Draws whatever is queued.
    pub fn submit(&mut self) {
        self.render.submit(&self.state, Break::Flush);
    }

    pub fn framebuffer(&mut self) -> Framebuffer<'_> {
        self.render.framebuffer(&self.state)
    }

    /// Raises what has gone wrong since commands were accepted.
    pub fn collect_faults(&mut self) {
        self.errors.settle(self.render.take_fault());
    }

    pub fn take_error(&mut self) -> Outcome<GLenum> {
        self.collect_faults();
        Ok(std::mem::take(&mut self.errors.code))
    }
}

#[derive(Default)]
pub struct Errors {
    /// The first since the last `glGetError`.
    code: GLenum,
    /// What the current call did wrong, if there are debug reports.
    pub complaints: Option<Vec<Error>>,
    /// Whether a command has raised an error since a capture last looked.
    pub has_failed: bool,
}

impl Errors {
    #[inline]
    pub fn settle<T: Default>(&mut self, outcome: Outcome<T>) -> T {
        outcome.unwrap_or_else(|error| {
            self.raise(error);
            T::default()
        })
    }

    #[cold]
    pub fn raise(&mut self, error: Error) {
        if let Some(complaints) = self.complaints.as_mut().filter(|all| !all.contains(&error)) {
            complaints.push(error);
        }
        self.has_failed |= error.code != GL_NO_ERROR;
        self.set(error.code);
    }

    pub fn set(&mut self, code: GLenum) {
        if self.code == GL_NO_ERROR {
            self.code = code;
        }
    }
}
