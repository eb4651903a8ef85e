//! Lets a batch of small, unlit shapes go on across changes of texture and blending.
//!
//! Each run of primitives remembers its look. When the batch is drawn, the runs of one look share a
//! draw wherever that reorders only shapes that do not overlap, so no pixel changes.

use std::ops::Range;

use glam::Vec2;

use super::Painter;
use super::diagonals::Cutter;
use super::geometry::{Batch, Bounds, Class, Groups};
use crate::error::Outcome;
use crate::state::{Change, KINDS, State};
use crate::statistics::{Break, Statistics};
use crate::types::*;

/// A larger run is worth a draw of its own, and not worth measuring.
const MAX_RUN_VERTICES: u32 = 32;
// These bound the searches.
const MAX_RUNS: usize = 1024;
const MAX_LOOKS: usize = 64;

/// The state that may differ between runs: blending, and the first texture unit's part in it.
#[derive(Clone, Copy, PartialEq)]
struct Look {
    bindings: [GLuint; KINDS],
    enabled: [bool; KINDS],
    mode: GLenum,
    /// None while blending is off.
    blend_factors: Option<[GLenum; 4]>,
}

impl Look {
    fn of(state: &State) -> Self {
        let (unit, bindings) = (&state.texture.units[0], state.texture.bindings[0]);
        let blend_factors = state.enabled.blend.then_some(state.color.blend_factors);
        Self { bindings, enabled: unit.enabled, mode: unit.mode, blend_factors }
    }

    /// Gives the foremost change that this makes.
    fn put_on(self, state: &mut State, painter: &mut Painter) -> Change {
        let (old, unit) = (Self::of(state), &mut state.texture.units[0]);
        (unit.enabled, unit.mode) = (self.enabled, self.mode);
        state.texture.bindings[0] = self.bindings;
        state.enabled.blend = self.blend_factors.is_some();
        state.color.blend_factors = self.blend_factors.unwrap_or(state.color.blend_factors);
        let mut foremost = Change::Inert;
        for (differs, change) in [
            (old.blend_factors != self.blend_factors, Change::Fragments),
            (old.mode != self.mode, Change::TextureEnvironment),
            ((old.bindings, old.enabled) != (self.bindings, self.enabled), Change::Texture),
        ] {
            if differs {
                painter.invalidate(change);
                foremost = change;
            }
        }
        foremost
    }
}

struct Run {
    primitives: Range<usize>,
    look: u8,
    group: u16,
}

#[derive(Default)]
pub struct Sprites {
    runs: Vec<Run>,
    looks: Vec<Look>,
    /// The first vertex that is in no run yet.
    next_vertex: u32,
    groups: Groups,
    indices: Vec<u32>,
    /// Each group's look and number of indices.
    draws: Vec<(u8, usize)>,
}

impl Sprites {
    pub fn is_empty(&self) -> bool {
        self.runs.is_empty()
    }

    pub fn clear(&mut self) {
        self.runs.clear();
        self.looks.clear();
        self.next_vertex = 0;
    }

    /// Tells whether all queued polygons now have their look.
    #[inline]
    pub fn try_to_end_run(&mut self, painter: &Painter, state: &State, batch: &mut Batch) -> bool {
        let count = batch.closed_count().saturating_sub(self.next_vertex);
        if count == 0 {
            return !self.runs.is_empty();
        }
        let can_wait = count <= MAX_RUN_VERTICES
            && self.runs.len() < MAX_RUNS
            && self.looks.len() < MAX_LOOKS
            && !state.enabled.lighting
            && state.common_face_mode() == Some(GL_FILL);
        if can_wait {
            self.end_run(painter, state, batch);
        }
        can_wait
    }

    fn end_run(&mut self, painter: &Painter, state: &State, batch: &mut Batch) {
        let Self { runs, looks, next_vertex, groups, .. } = self;
        if runs.is_empty() {
            let [_, _, width, height] = state.viewport.rectangle;
            groups.start(Vec2::new(width as f32, height as f32));
        }
        let look = Look::of(state);
        let look = looks.iter().position(|known| *known == look).unwrap_or_else(|| {
            looks.push(look);
            looks.len() - 1
        }) as u8;

        let (geometry, vertices) = (batch.geometry(), *next_vertex..batch.closed_count());
        let cutter = Cutter::new(painter, state, geometry);
        *next_vertex = vertices.end;
        let bounds = match vertices.len() <= MAX_RUN_VERTICES as usize {
            true => vertices.map(|i| cutter.clip(i)).fold(Bounds::NOTHING, Bounds::including),
            false => Bounds::EVERYTHING,
        };
        let primitives = runs.last().map_or(0, |run| run.primitives.end)..geometry.primitives.len();
        runs.push(Run { primitives, look, group: groups.place(look, bounds) });
        batch.keep_primitives_apart();
    }

    /// Draws a batch that has runs.
    pub fn draw(
        &mut self,
        painter: &mut Painter,
        state: &State,
        batch: &mut Batch,
        statistics: &mut Statistics,
    ) -> Outcome {
        if batch.closed_count() > self.next_vertex {
            self.end_run(painter, state, batch);
        }
        let (geometry, mut worn) = (batch.geometry(), *state);
        let outcome = self.sort(Cutter::new(painter, state, geometry), batch).and_then(|()| {
            let device = &mut painter.device;
            let (buffer, base) =
                device.stream_vertices(geometry.format.stride, geometry.vertices)?;
            let (indices, mut offset) =
                device.stream_indices(bytemuck::cast_slice(&self.indices))?;
            for (number, &(look, count)) in self.draws.iter().enumerate() {
                let change = self.looks[usize::from(look)].put_on(&mut worn, painter);
                if number > 0 {
                    statistics.count(Break::State(change));
                }
                let vertices = (buffer, geometry.format);
                painter.prepare_vertices(&worn, Class::Polygons, batch, vertices)?;
                let place = (indices, offset, GL_UNSIGNED_INT);
                painter.device.draw_elements(GL_TRIANGLES, count, place, base as i32);
                offset += count * size_of::<u32>();
            }
            Ok(())
        });
        Look::of(state).put_on(&mut worn, painter);
        self.clear();
        outcome
    }

    /// Fills the indices and the draws, group by group.
    fn sort(&mut self, cutter: Cutter, batch: &Batch) -> Outcome {
        let (Self { runs, indices, draws, .. }, primitives) = (self, batch.geometry().primitives);
        runs.sort_unstable_by_key(|run| u64::from(run.group) << 32 | run.primitives.start as u64);
        indices.clear();
        draws.clear();
        for group in runs.chunk_by(|a, b| a.group == b.group) {
            let start = indices.len();
            for run in group {
                cutter.append_indices(&primitives[run.primitives.clone()], indices)?;
            }
            draws.push((group[0].look, indices.len() - start));
        }
        Ok(())
    }
}
