//! What both paths share: the fork between them and refused calls.

use std::borrow::Cow;
use std::ffi::c_void;

use super::guards::KeptArrays;
use super::manual::KeptResults;
use super::native::Native;
use super::watch::Watch;
use crate::client::{Arrays, Indices};
use crate::commands::{Emulator, arrays, buffers, get, texture_images};
use crate::error::{Error, NEGATIVE_SIZE, Outcome, allocate, invalid_operation};
use crate::layout::{Direction, PixelStore};
use crate::numbers::Answer;
use crate::observers::{debug, outside, trace};
use crate::statistics::Statistics;
use crate::types::*;

pub const NOT_IN_DRIVER: Error = invalid_operation("the driver lacks this command");

// A context holds one of these, behind its own box.
#[allow(clippy::large_enum_variant)]
pub enum Path {
    Emulated(Emulator),
    Native(Native),
}

pub struct Front {
    pub path: Path,
    pub is_tracing: bool,
    pub is_debugging: bool,
    pub watch: Watch,
    /// Without those that took the batch's fast path.
    pub calls: u64,
    pub(super) kept_arrays: KeptArrays,
    pub(super) kept_results: KeptResults,
    /// The error of a safe call that never reached the driver.
    refusal: Option<GLenum>,
    /// Whether others may have used the driver since the emulation last did.
    is_lent: bool,
}

impl Front {
    pub fn new(mut path: Path) -> std::io::Result<Self> {
        let [_, _, width, height] = match &mut path {
            Path::Emulated(Emulator { gl, .. }) => {
                gl.errors.complaints = debug::is_on().then(Vec::new);
                gl.state.viewport.rectangle
            }
            Path::Native(native) => native.viewport(),
        };
        let mut watch = Watch::default();
        watch.window_size = [width, height];
        Ok(Self {
            path,
            is_debugging: debug::is_on(),
            calls: 0,
            watch,
            is_tracing: trace::open()? | outside::start(),
            kept_arrays: KeptArrays::default(),
            kept_results: KeptResults::default(),
            refusal: None,
            is_lent: false,
        })
    }

    pub fn refuse(&mut self, error: Error) {
        match &mut self.path {
            Path::Emulated(all) => all.gl.errors.set(error.code),
            Path::Native(native) => {
                let earlier = self.refusal.or_else(|| native.take_error());
                self.refusal = earlier.or(Some(error.code));
            }
        }
    }

    pub fn take_refusal(&mut self, driver_error: GLenum) -> GLenum {
        self.refusal.take().unwrap_or(driver_error)
    }

    /// The length to check a slice against. The emulator reports bad arguments itself, but a
    /// driver might make sense of them, and read more than we checked.
    #[inline]
    pub fn known(&self, len: Outcome<usize>) -> Outcome<usize> {
        match self.path {
            Path::Native(_) if len != Err(NEGATIVE_SIZE) => len,
            _ => Ok(len.unwrap_or(0)),
        }
    }

    pub fn flush(&mut self) {
        if let Path::Emulated(all) = &mut self.path {
            all.gl.framebuffer().hand_over();
        }
        if self.is_tracing {
            trace::flush();
        }
    }

    pub fn lend(&mut self) {
        if let Path::Emulated(all) = &mut self.path {
            all.gl.framebuffer().lend();
            self.is_lent = true;
        }
    }

    pub fn reclaim(&mut self) {
        if let (Path::Emulated(all), true) = (&mut self.path, std::mem::take(&mut self.is_lent)) {
            all.gl.framebuffer().reclaim();
        }
    }

    pub fn take_statistics(&mut self) -> Statistics {
        let mut statistics = match &mut self.path {
            Path::Emulated(all) => all.gl.render.take_statistics(),
            Path::Native(_) => Statistics::default(),
        };
        statistics.calls += std::mem::take(&mut self.calls);
        statistics
    }

    pub fn end_frame(&mut self) {
        if self.is_observed() {
            self.observe_swap();
        }
        self.flush();
    }
}

fn first_integer(answer: Outcome<Answer>) -> i32 {
    let mut value = [0];
    answer.inspect(|answer| answer.write(&mut value)).ok();
    value[0]
}

/// Queries that leave no mark in the trace or the error flag of a correct program.
impl Path {
    pub fn integer(&mut self, pname: GLenum) -> i32 {
        match self {
            Self::Emulated(all) => first_integer(get::value(all, pname)),
            Self::Native(native) => native.integer(pname),
        }
    }

    pub fn pointer(&mut self, pname: GLenum) -> *mut c_void {
        match self {
            Self::Emulated(all) => {
                arrays::pointer(&all.client.arrays, &all.gl.render.feedback, pname)
                    .unwrap_or_default()
            }
            Self::Native(native) => native.pointer(pname),
        }
    }

    pub fn level_parameter(&mut self, target: GLenum, level: i32, pname: GLenum) -> i32 {
        match self {
            Self::Emulated(all) => first_integer(texture_images::parameter(
                &mut all.gl,
                &all.proxies,
                (target, level),
                pname,
            )),
            Self::Native(native) => native.level_parameter(target, level, pname),
        }
    }

    pub fn map_orders(&mut self, target: GLenum) -> [i32; 2] {
        match self {
            Self::Emulated(all) => all.maps.orders(target),
            Self::Native(native) => native.map_orders(target),
        }
    }

    pub fn pixel_store(&self, direction: Direction) -> Outcome<PixelStore> {
        match (self, direction) {
            (Self::Emulated(all), Direction::Pack) => Ok(all.client.pack),
            (Self::Emulated(all), Direction::Unpack) => Ok(all.client.unpack),
            (Self::Native(native), _) => native.pixel_store(direction),
        }
    }

    pub fn arrays(&self) -> Outcome<Cow<'_, Arrays>> {
        match self {
            Self::Emulated(all) => Ok(Cow::Borrowed(&all.client.arrays)),
            Self::Native(native) => native.arrays().map(Cow::Owned),
        }
    }

    pub fn bound_buffer_size(&mut self, target: GLenum) -> usize {
        let size = match self {
            Self::Emulated(all) => first_integer(
                buffers::bound(&mut all.client, &all.shared, target).parameter(GL_BUFFER_SIZE),
            ),
            Self::Native(native) => native.buffer_parameter(target, GL_BUFFER_SIZE),
        };
        size.try_into().unwrap_or(0)
    }

    pub fn buffer_size(&self, name: GLuint) -> usize {
        match self {
            Self::Emulated(all) => {
                all.shared.buffers.lock().peek(name).map_or(0, |it| it.bytes.len())
            }
            Self::Native(native) => native.buffer_size(name),
        }
    }

    /// The greatest of the indices in a range of the element buffer, which the caller has checked.
    pub fn greatest_buffered_index(
        &self,
        offset: usize,
        len: usize,
        type_: GLenum,
    ) -> Outcome<Option<u32>> {
        let bounds = match self {
            Self::Emulated(all) => {
                let buffers = all.shared.buffers.lock();
                let buffer = buffers.peek(all.client.arrays.element_buffer);
                let bytes = buffer.and_then(|buffer| buffer.bytes.get(offset..offset + len));
                bytes.and_then(|bytes| Indices { bytes, type_ }.bounds())
            }
            Self::Native(native) => {
                let mut bytes = allocate(len)?;
                native.read_element_buffer(offset, &mut bytes);
                Indices { bytes: &bytes, type_ }.bounds()
            }
        };
        Ok(bounds.map(|[_, greatest]| greatest))
    }
}

impl Drop for Front {
    fn drop(&mut self) {
        trace::flush();
    }
}
