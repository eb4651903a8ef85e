//! Reads the picture as it stands, whatever the program has done to the pixel state.

use super::dispatch;
use super::front::Front;
use crate::layout::{Direction, PixelStore};
use crate::types::*;

const NEUTRAL_TRANSFER: [(GLenum, f32); 9] = [
    (GL_MAP_COLOR, 0.0),
    (GL_RED_SCALE, 1.0),
    (GL_GREEN_SCALE, 1.0),
    (GL_BLUE_SCALE, 1.0),
    (GL_ALPHA_SCALE, 1.0),
    (GL_RED_BIAS, 0.0),
    (GL_GREEN_BIAS, 0.0),
    (GL_BLUE_BIAS, 0.0),
    (GL_ALPHA_BIAS, 0.0),
];

impl Front {
    pub fn draws_to_front(&mut self) -> bool {
        matches!(self.path.integer(GL_DRAW_BUFFER) as GLenum, GL_FRONT | GL_FRONT_LEFT)
    }

    /// Fills `rgba`, if it has that size, from the buffer that is being drawn to.
    pub fn read_frame(&mut self, [width, height]: [GLsizei; 2], rgba: &mut [u8]) {
        let Ok(mut packing) = self.path.pixel_store(Direction::Pack) else { return };
        let len = 4 * u128::from(width as u32) * u128::from(height as u32);
        if rgba.len() as u128 != len || len > i32::MAX as u128 {
            return;
        }
        let read_buffer = self.path.integer(GL_READ_BUFFER) as GLenum;
        let drawn = match self.path.integer(GL_DRAW_BUFFER) as GLenum {
            drawn @ (GL_FRONT | GL_BACK | GL_FRONT_LEFT | GL_BACK_LEFT) => drawn,
            _ => read_buffer,
        };
        let (was_tracing, calls) = (std::mem::take(&mut self.is_tracing), self.calls);
        // SAFETY: each query has one value, and under tight packing the pixels fill `rgba` exactly.
        unsafe {
            let transfer = NEUTRAL_TRANSFER.map(|(name, _)| {
                let mut value = 0.0_f32;
                dispatch::glGetFloatv(self, name, (&raw mut value).cast());
                (name, value)
            });
            let set = |front: &mut Self, store: &mut PixelStore, transfer: [_; 9], buffer| {
                for (name, value) in store.fields(Direction::Pack) {
                    dispatch::glPixelStorei(front, name, *value);
                }
                for (name, value) in transfer {
                    dispatch::glPixelTransferf(front, name, value);
                }
                if drawn != read_buffer {
                    dispatch::glReadBuffer(front, buffer);
                }
            };
            set(self, &mut { PixelStore::TIGHT }, NEUTRAL_TRANSFER, drawn);
            let pixels = rgba.as_mut_ptr().cast();
            dispatch::glReadPixels(self, 0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
            set(self, &mut packing, transfer, read_buffer);
        }
        (self.is_tracing, self.calls) = (was_tracing, calls);
    }
}
