//! Lets a batch of small, unlit shapes go on across changes of texture and blending.
//!
//! Each run of primitives remembers its look. When the batch is drawn, the runs of one look share a
//! draw wherever that reorders only shapes that do not overlap, so no pixel changes.

use std::ops::Range;

use glam::Vec2;

use super::Emulator;
use super::diagonals::{Cutter, Diagonals};
use crate::geometry::{Bounds, Class, Groups};
use crate::state::{Change, State};
use crate::statistics::Break;
use crate::types::*;

/// A larger run is worth a draw of its own, and not worth measuring.
const MAX_RUN_VERTICES: u32 = 32;
// These bound the searches.
const MAX_RUNS: usize = 1024;
const MAX_LOOKS: usize = 64;

/// The state that may differ between runs: blending, and the first texture unit's part in it.
#[derive(Clone, Copy, PartialEq)]
struct Look {
    bindings: [GLuint; 4],
    enabled: [bool; 4],
    mode: GLenum,
    /// None while blending is off.
    blend_factors: Option<[GLenum; 4]>,
}

impl Look {
    fn of(state: &State) -> Self {
        let unit = &state.texture.units[0];
        let blend_factors = state.enabled.blend.then_some(state.color.blend_factors);
        Self { bindings: unit.bindings, enabled: unit.enabled, mode: unit.mode, blend_factors }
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
    /// Each group's look and number of indices.
    draws: Vec<(u8, usize)>,
}

impl Sprites {
    pub fn is_empty(&self) -> bool {
        self.runs.is_empty()
    }
}

impl Emulator {
    /// Like `announce`, but only for what a look holds: blending, or else the active texture unit.
    #[inline]
    pub(super) fn announce_look(&mut self, change: Change) {
        let is_held = change == Change::Fragments || self.state.texture.active_unit == 0;
        if is_held && self.try_to_end_run() {
            self.derived.invalidate(change);
        } else {
            self.announce(change);
        }
    }

    /// Tells whether all queued vertices now have their look.
    #[inline]
    fn try_to_end_run(&mut self) -> bool {
        let Sprites { runs, looks, next_vertex, .. } = &self.sprites;
        let count = self.batch.closed_count() - next_vertex;
        if count == 0 {
            return !runs.is_empty();
        }
        let can_wait = count <= MAX_RUN_VERTICES
            && runs.len() < MAX_RUNS
            && looks.len() < MAX_LOOKS
            && !self.state.enabled.lighting
            && self.batch_class == Class::Polygons
            && self.state.common_face_mode() == Some(GL_FILL)
            && self.feedback.is_rendering();
        if can_wait {
            self.end_run();
        }
        can_wait
    }

    fn end_run(&mut self) {
        let Sprites { runs, looks, next_vertex, groups, .. } = &mut self.sprites;
        if runs.is_empty() {
            let [_, _, width, height] = self.state.viewport.rectangle;
            groups.start(Vec2::new(width as f32, height as f32));
        }
        let look = Look::of(&self.state);
        let look = looks.iter().position(|known| *known == look).unwrap_or_else(|| {
            looks.push(look);
            looks.len() - 1
        }) as u8;

        let (geometry, vertices) = (self.batch.geometry(), *next_vertex..self.batch.closed_count());
        let diagonals = Diagonals::new(&self.state, &self.backend.limits);
        let cutter = Cutter::new(diagonals, geometry, &self.derived.uniforms.transforms);
        let bounds = match vertices.len() <= MAX_RUN_VERTICES as usize {
            true => {
                vertices.clone().map(|i| cutter.clip(i)).fold(Bounds::NOTHING, Bounds::including)
            }
            false => Bounds::EVERYTHING,
        };
        let primitives = runs.last().map_or(0, |run| run.primitives.end)..geometry.primitives.len();
        runs.push(Run { primitives, look, group: groups.place(look, bounds) });
        *next_vertex = vertices.end;
        self.batch.keep_primitives_apart();
    }

    /// Draws a batch that has runs.
    pub(super) fn draw_sprites(&mut self) {
        if self.batch.closed_count() > self.sprites.next_vertex {
            self.end_run();
        }
        let (geometry, indices) = (self.batch.geometry(), &mut self.scratch.indices);
        let Sprites { runs, draws, .. } = &mut self.sprites;
        let diagonals = Diagonals::new(&self.state, &self.backend.limits);
        let cutter = Cutter::new(diagonals, geometry, &self.derived.uniforms.transforms);
        runs.sort_unstable_by_key(|run| (run.group, run.primitives.start));
        indices.clear();
        draws.clear();
        for group in runs.chunk_by(|a, b| a.group == b.group) {
            let start = indices.len();
            for run in group {
                cutter.append_indices(&geometry.primitives[run.primitives.clone()], indices);
            }
            draws.push((group[0].look, indices.len() - start));
        }

        let (format, mut offsets) = (*geometry.format, [0; 2]);
        let parts = [bytemuck::cast_slice(geometry.vertices), bytemuck::cast_slice(indices)];
        if let Some(buffer) = self.backend.stream(4 * format.stride, &parts, &mut offsets) {
            let (own, own_factors) = (Look::of(&self.state), self.state.color.blend_factors);
            let (base, mut offset) = ((offsets[0] / (4 * format.stride)) as i32, offsets[1]);
            for draw in 0..self.sprites.draws.len() {
                let (look, count) = self.sprites.draws[draw];
                let change = self.put_on(self.sprites.looks[usize::from(look)]);
                if draw > 0 {
                    self.statistics.count(Break::State(change));
                }
                self.refresh();
                self.prepare_format(Class::Polygons, &format, buffer);
                let place = (buffer, offset, GL_UNSIGNED_INT);
                self.backend.draw_elements(GL_TRIANGLES, count, place, base);
                offset += count * size_of::<u32>();
            }
            self.put_on(own);
            self.state.color.blend_factors = own_factors;
        }
        self.sprites.runs.clear();
        self.sprites.looks.clear();
        self.sprites.next_vertex = 0;
    }

    /// Gives the foremost change that this makes.
    fn put_on(&mut self, look: Look) -> Change {
        let (old, unit) = (Look::of(&self.state), &mut self.state.texture.units[0]);
        (unit.bindings, unit.enabled, unit.mode) = (look.bindings, look.enabled, look.mode);
        self.state.enabled.blend = look.blend_factors.is_some();
        self.state.color.blend_factors =
            look.blend_factors.unwrap_or(self.state.color.blend_factors);
        let mut foremost = Change::Inert;
        for (differs, change) in [
            (old.blend_factors != look.blend_factors, Change::Fragments),
            (old.mode != look.mode, Change::TextureEnvironment),
            ((old.bindings, old.enabled) != (look.bindings, look.enabled), Change::Texture),
        ] {
            if differs {
                self.derived.invalidate(change);
                foremost = change;
            }
        }
        foremost
    }
}
