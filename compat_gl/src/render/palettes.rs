//! Lets a batch go on across changes of the modelview matrix and of the materials. Each vertex has
//! the number of its own in a palette.

use super::Renderer;
use crate::error::reserve;
use crate::slot;
use crate::state::{Change, State};
use crate::statistics::Break;

/// Whether a batch with so many entries and vertices should end rather than take another entry.
fn is_full(entries: usize, vertices: u32) -> bool {
    /// Few enough for the smallest table that a driver may have.
    const MAX_PALETTE: usize = 1024;
    /// Larger objects are worth a draw each, since a palette slows every vertex.
    const LARGE_OBJECT: u32 = 256;
    entries >= MAX_PALETTE || vertices > LARGE_OBJECT * entries as u32
}

impl Renderer {
    /// Like `announce`. The program's own stages have no palette.
    #[inline]
    pub fn announce_modelview(&mut self, state: &State) {
        if self.is_programmed(state) {
            self.submit(state, Break::Matrices);
        }
        self.painter.invalidate_modelview();
    }

    /// Makes a change of the materials, which can come within a primitive.
    #[inline]
    pub fn change_materials(&mut self, state: &mut State, change: impl FnOnce(&mut State)) {
        if self.is_programmed(state) && self.batch.open_count() == 0 {
            self.submit(state, Break::State(Change::Lighting));
        }
        change(state);
        self.painter.invalidate_materials();
        if self.batch.is_open() {
            self.update_palettes(state);
        }
    }

    /// Makes the vertices that follow use the current matrices and materials.
    #[inline]
    pub(super) fn update_palettes(&mut self, state: &State) {
        if self.painter.has_stale_palettes() {
            self.add_to_palettes(state);
        }
    }

    fn add_to_palettes(&mut self, state: &State) {
        if let Some(transform) = self.painter.take_new_transform(state) {
            let place = self.painter.uniforms.transforms.len();
            if is_full(place, self.batch.vertex_count()) {
                self.submit(state, Break::Matrices);
            }
            if !self.batch.is_empty() {
                self.batch.keep_primitives_apart();
                self.batch.attribute(slot::MATRIX, 1, [place as f32, 0.0, 0.0, 1.0]);
            }
            self.painter.uniforms.add_transform(transform, self.batch.is_empty());
        }
        if self.painter.take_new_materials(state) {
            self.add_materials(state);
        }
    }

    fn add_materials(&mut self, state: &State) {
        if is_full(self.painter.uniforms.materials.len(), self.batch.vertex_count()) {
            match self.batch.is_open() {
                true => self.cut(state, Break::State(Change::Lighting)),
                false => self.submit(state, Break::State(Change::Lighting)),
            }
        }
        let (uniforms, vertices) = (&mut self.painter.uniforms, self.batch.vertex_count());
        if let Err(error) = reserve(&mut uniforms.materials, 1) {
            return self.fault = Err(error);
        }
        // A material takes several calls to set.
        let is_unused =
            self.batch.is_open() && self.batch.materials_start.replace(vertices) == Some(vertices);
        let place =
            if vertices == 0 { 0 } else { uniforms.materials.len() - usize::from(is_unused) };
        uniforms.add_materials(&state.lighting.materials, place);
        if place != 0 || self.batch.format().has(slot::MATERIAL) {
            self.batch.repeat_attribute(slot::MATERIAL, 1, [place as i32 as f32, 0.0, 0.0, 1.0]);
        }
    }
}
