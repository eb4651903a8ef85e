//! A buffer object. Its bytes live here, where lists and the software path can read them, and go to
//! the device when a draw needs them.

use std::cell::{Cell, OnceCell};
use std::ops::Range;

use super::Painter;
use super::shared::SharedBuffer;
use crate::device::Buffer;
use crate::state::BufferMode;

#[derive(Default)]
pub struct BufferObject {
    pub bytes: Vec<u8>,
    pub mode: BufferMode,
    twin: OnceCell<SharedBuffer>,
    /// The bytes that the twin lacks.
    changed: Cell<Range<usize>>,
}

impl BufferObject {
    pub fn mark_changed(&mut self, range: Range<usize>) {
        let old = Some(self.changed.take()).filter(|old| !old.is_empty()).unwrap_or(range.clone());
        self.changed.set(old.start.min(range.start)..old.end.max(range.end).min(self.bytes.len()));
    }

    pub(super) fn upload(&self, painter: &mut Painter) -> Buffer {
        let twin = self.twin.get_or_init(|| SharedBuffer::new(painter)).buffer;
        let device = &mut painter.device;
        match self.changed.take() {
            range if range.is_empty() => {}
            range if range.len() == self.bytes.len() => device.fill_buffer(twin, &[&self.bytes]),
            range => device.update_buffer(twin, range.start, &self.bytes[range]),
        }
        twin
    }
}
