//! A buffer object. Its bytes live here, where lists and the software path can read them, and go to
//! the device when a draw needs them.

use std::cell::{Cell, OnceCell};
use std::ops::Range;

use super::Painter;
use super::shared::SharedBuffer;
use crate::device::{Buffer, Role};
use crate::state::BufferMode;

#[derive(Default)]
pub struct BufferObject {
    pub bytes: Vec<u8>,
    pub mode: BufferMode,
    /// For each role.
    twins: [Twin; 2],
}

#[derive(Default)]
struct Twin {
    buffer: OnceCell<SharedBuffer>,
    /// The bytes that it lacks.
    changed: Cell<Range<usize>>,
}

impl BufferObject {
    pub fn mark_changed(&mut self, new: Range<usize>) {
        for Twin { changed, .. } in &self.twins {
            let old = Some(changed.take()).filter(|old| !old.is_empty()).unwrap_or(new.clone());
            changed.set(old.start.min(new.start)..old.end.max(new.end).min(self.bytes.len()));
        }
    }

    pub(super) fn upload(&self, painter: &mut Painter, role: Role) -> Buffer {
        let Twin { buffer, changed } = &self.twins[role as usize];
        let twin = buffer.get_or_init(|| SharedBuffer::new(painter, role)).buffer;
        let device = &mut painter.device;
        match changed.take() {
            range if range.is_empty() => {}
            range if range.len() == self.bytes.len() => device.fill_buffer(twin, &[&self.bytes]),
            range => device.update_buffer(twin, range.start, &self.bytes[range]),
        }
        twin
    }
}
