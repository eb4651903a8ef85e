//! What GLU's image functions do with their arguments and errors.

use super::{GLU_INVALID_ENUM, GLU_INVALID_OPERATION, GLU_INVALID_VALUE, GLU_OUT_OF_MEMORY};
use crate::api::arguments::Source;
use crate::error::{Outcome, invalid_value};
use crate::glGetIntegerv;
use crate::layout::{Direction, Layout, PixelStore};
use crate::types::*;

pub fn pixel_store(direction: Direction) -> PixelStore {
    let mut store = PixelStore::INITIAL;
    for (name, value) in store.fields(direction) {
        glGetIntegerv(name, std::slice::from_mut(value));
    }
    store
}

pub fn image_bytes<'a>(data: Source<'a>, layout: &Layout) -> Outcome<&'a [u8]> {
    match data {
        Source::Bytes(bytes) if !layout.is_empty() && bytes.len() >= layout.len() => Ok(bytes),
        _ => Err(invalid_value("the image is empty, or longer than its data")),
    }
}

/// What a GLU function returns.
pub fn status(outcome: Outcome) -> GLint {
    match outcome.map_err(|error| error.code) {
        Ok(()) => 0,
        Err(GL_INVALID_ENUM) => GLU_INVALID_ENUM,
        Err(GL_INVALID_VALUE) => GLU_INVALID_VALUE,
        Err(GL_OUT_OF_MEMORY) => GLU_OUT_OF_MEMORY,
        Err(_) => GLU_INVALID_OPERATION,
    }
}
