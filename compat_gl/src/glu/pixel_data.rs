//! What GLU's image functions do with their arguments and errors.

use std::panic::Location;

use super::{GLU_INVALID_ENUM, GLU_INVALID_OPERATION, GLU_INVALID_VALUE, GLU_OUT_OF_MEMORY};
use crate::api::arguments::Source;
use crate::error::{Outcome, invalid_value};
use crate::glGetIntegerv;
use crate::layout::{Direction, Layout, PixelStore};
use crate::observers::debug::report_refusal;
use crate::types::*;

pub fn pixel_store(direction: Direction) -> PixelStore {
    let mut store = PixelStore::INITIAL;
    for (name, value) in store.fields(direction) {
        glGetIntegerv(name, std::slice::from_mut(value));
    }
    store
}

pub fn image_bytes<'a>(data: Source<'a>, layout: &Layout) -> Outcome<&'a [u8]> {
    layout.check_padding(data.len()).map_err(|error| invalid_value(error.reason))?;
    match data {
        Source::Bytes(bytes) if !layout.is_empty() && bytes.len() >= layout.len() => Ok(bytes),
        _ => Err(invalid_value("the image is empty, or longer than its data")),
    }
}

/// What a GLU function returns.
#[track_caller]
pub fn status(name: &str, outcome: Outcome) -> GLint {
    if let Err(error) = outcome {
        report_refusal(name, Some(Location::caller()), error);
    }
    match outcome.map_err(|error| error.code) {
        Ok(()) => 0,
        Err(GL_INVALID_ENUM) => GLU_INVALID_ENUM,
        Err(GL_INVALID_VALUE) => GLU_INVALID_VALUE,
        Err(GL_OUT_OF_MEMORY) => GLU_OUT_OF_MEMORY,
        Err(_) => GLU_INVALID_OPERATION,
    }
}
