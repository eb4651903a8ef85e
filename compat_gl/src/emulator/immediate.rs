//! `glBegin`, `glEnd` and what stands between them (sections 2.6 and 2.7).

use super::{Emulator, Node};
use crate::error::*;
use crate::geometry::Class;
use crate::numbers::padded;
use crate::slot::POSITION;
use crate::state::Change;
use crate::statistics::Break;
use crate::types::*;

impl Emulator {
    #[inline]
    pub(super) fn begin(&mut self, mode: GLenum) -> Outcome {
        self.require_outside()?;
        let class = Class::of(mode)?;
        if class != self.batch_class || self.batch.is_empty() {
            self.submit_for(Break::OtherPrimitive);
            self.batch_class = class;
        }
        self.check_drawing();
        self.update_transform();
        self.batch.begin(mode);
        Ok(())
    }

    #[inline]
    pub(super) fn end(&mut self) -> Outcome {
        require(self.batch.is_open(), invalid_operation("there was no glBegin"))?;
        self.batch.end();
        if self.batch.is_full() {
            self.submit_for(Break::FullBatch);
        }
        if !self.earlier_materials.is_empty() {
            self.submit_for(Break::State(Change::Lighting));
            self.earlier_materials.clear();
        }
        Ok(())
    }

    #[inline]
    pub fn perform_attribute<const N: usize>(&mut self, slot: usize, value: [f32; N]) -> Outcome {
        self.perform(Node::Attribute { slot: slot as u8, size: N as u8, value: padded(value) })
    }

    pub fn set_color_index(&mut self, [index]: [f32; 1]) -> Outcome {
        self.color_index = index;
        Ok(())
    }

    pub fn rect(&mut self, [x1, y1]: [f32; 2], [x2, y2]: [f32; 2]) -> Outcome {
        self.begin(GL_QUADS)?;
        for corner in [[x1, y1], [x2, y1], [x2, y2], [x1, y2]] {
            self.batch.attribute(POSITION, 2, padded(corner));
        }
        self.end()
    }
}
