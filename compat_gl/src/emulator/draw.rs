//! Sends geometry to the driver, through the software path where the driver alone cannot draw it.

use glam::Vec4;

use super::Emulator;
use super::diagonals::{Cutter, Diagonals};
use crate::backend::{Buffer, Pipeline};
use crate::error::Outcome;
use crate::geometry::{Class, Format, Geometry, Mesh, Primitive};
use crate::numbers::padded;
use crate::shader::Shape;
use crate::slot;
use crate::software::{Assembler, Rasterizer, Shader, Sink, Vertex};
use crate::state::{Change, State, whole_width};
use crate::statistics::Break;
use crate::types::*;

/// Strips at least this long on average are cheaper to draw one by one than through indices.
const LONG_STRIP: u32 = 32;
const BITMAP_ROW_WORDS: usize = 256;

/// Working room that is kept between draws.
#[derive(Default)]
pub struct Scratch {
    pub indices: Vec<u32>,
    vertices: Vec<Vertex>,
    corners: [Vec<Vertex>; 2],
}

impl Emulator {
    /// Draws whatever is queued.
    #[inline]
    pub fn submit(&mut self) {
        self.submit_for(Break::Flush);
    }

    #[inline]
    pub(super) fn submit_for(&mut self, reason: Break) {
        if !self.batch.is_empty() {
            self.statistics.count(reason);
            self.draw_batch();
        } else if !self.window.runs.is_empty() {
            self.statistics.count(reason);
            self.draw_window(None);
        }
    }

    fn draw_batch(&mut self) {
        // Only a swap can come in the middle of a primitive, and that cannot be cut.
        if self.batch.open_count() != 0 {
            return;
        }
        let (class, geometry) = (self.batch_class, self.batch.geometry());
        if !self.sprites.is_empty() {
            self.draw_sprites();
        } else if self.earlier_materials.is_empty()
            && self.driver_can_draw(class, || self.hides_edges(geometry))
        {
            self.refresh();
            self.stream_batch();
        } else {
            self.refresh();
            self.draw_in_software(class, None);
        }
        self.batch.restart();
        self.earlier_materials.clear();
        self.derived.shrink_palette();
    }

    fn stream_batch(&mut self) {
        let (geometry, indices) = (self.batch.geometry(), &mut self.scratch.indices);
        let Geometry { format: &format, vertices, primitives, .. } = geometry;
        let (mode, count) = (primitives[0].mode, self.batch.closed_count());
        let diagonals = Diagonals::new(&self.state, &self.backend.limits);
        let cutter = Cutter::new(diagonals, geometry, &self.derived.uniforms.transforms);
        let is_uniform = primitives.iter().all(|primitive| primitive.mode == mode);
        let is_whole = is_uniform && Primitive::is_joinable(mode);
        let quads = if is_whole && mode == GL_QUADS { cutter.common_topology() } else { None };
        let is_direct = quads.is_some()
            || (Primitive::exists_in_core(mode)
                && (is_whole || (is_uniform && count / LONG_STRIP + 1 >= primitives.len() as u32)));
        indices.clear();
        if !is_direct {
            cutter.append_indices(primitives, indices);
        }
        let (stride, mut offsets) = (4 * format.stride, [0; 2]);
        let parts = [bytemuck::cast_slice(vertices), bytemuck::cast_slice(indices)];
        let parts = &parts[..if is_direct { 1 } else { 2 }];
        let Some(buffer) = self.backend.stream(stride, parts, &mut offsets) else { return };

        self.prepare_format(self.batch_class, &format, buffer);
        let (whole, base) = (Primitive { mode, first: 0, count }, offsets[0] / stride);
        match quads {
            Some(topology) => self.backend.draw_quads(whole, topology, base),
            None if is_direct && is_whole => self.backend.draw_arrays(&[whole], base),
            None if is_direct => self.backend.draw_arrays(self.batch.geometry().primitives, base),
            None => self.backend.draw_elements(
                self.batch_class.core_mode(),
                self.scratch.indices.len(),
                (buffer, offsets[1], GL_UNSIGNED_INT),
                base as i32,
            ),
        }
    }

    pub(super) fn prepare_format(&mut self, class: Class, format: &Format, buffer: Buffer) {
        let slots = self.prepare(self.object_shape(class, |slot| format.size(slot)));
        self.backend.set_interleaved_inputs(slots, buffer, format, |slot| self.batch.current(slot));
    }

    /// Readies a draw that does not go through the batch.
    pub(super) fn start_separate_draw(&mut self) {
        self.submit_for(Break::SeparateDraw);
        self.check_drawing();
        self.update_transform();
        self.refresh();
    }

    pub(super) fn draw_mesh(&mut self, mesh: &Mesh) {
        self.start_separate_draw();
        if self.driver_can_draw(mesh.class, || self.hides_edges(mesh.geometry())) {
            self.prepare_format(mesh.class, &mesh.format, mesh.buffer);
            let indices = (mesh.buffer, mesh.index_offset(), GL_UNSIGNED_INT);
            self.backend.draw_elements(mesh.class.core_mode(), mesh.index_count, indices, 0);
        } else {
            self.draw_in_software(mesh.class, Some(mesh));
        }
    }

    /// `hides_edges` tells if the polygons have edges that must not show in outline.
    pub(super) fn driver_can_draw(&self, class: Class, hides_edges: impl FnOnce() -> bool) -> bool {
        let state @ State { enabled, line, .. } = &self.state;
        let has_plain_lines = || {
            let width =
                if enabled.line_smooth { line.width.max(1.0) } else { whole_width(line.width) };
            width == 1.0 && !state.stipples_lines()
        };
        // Mesa's core points reach a row past the scissor box.
        let leaks_points = enabled.scissor_test;
        self.feedback.is_rendering()
            && match class {
                Class::Points => {
                    !(enabled.point_smooth || state.point.is_attenuated() || leaks_points)
                }
                Class::Lines => has_plain_lines(),
                Class::Polygons => match state.common_face_mode() {
                    Some(GL_FILL) => true,
                    Some(GL_LINE) => has_plain_lines() && !hides_edges(),
                    _ => false,
                },
            }
    }

    fn hides_edges(&self, geometry: Geometry) -> bool {
        let (format, flag) = (geometry.format, geometry.format.range(slot::EDGE_FLAG).start);
        let has_false_flag = match format.has(slot::EDGE_FLAG) {
            true => geometry.vertices.chunks_exact(format.stride).any(|vertex| vertex[flag] == 0.0),
            false => self.batch.current(slot::EDGE_FLAG)[0] == 0.0,
        };
        has_false_flag
            || geometry
                .primitives
                .iter()
                .any(|primitive| !Primitive::exists_in_core(primitive.mode))
    }

    /// Draws a mesh, or else the batch.
    fn draw_in_software(&mut self, class: Class, mesh: Option<&Mesh>) {
        let Self { state, matrices, batch, derived, window, feedback, earlier_materials, .. } =
            self;
        let geometry = mesh.map_or(batch.geometry(), Mesh::geometry);
        let (format, constants) = (geometry.format, batch.all_current());
        let shader =
            Shader::new(state, matrices, derived.key.units() | u8::from(!feedback.is_rendering()));
        let Scratch { vertices, corners, .. } = &mut self.scratch;
        vertices.clear();
        vertices.extend(geometry.vertices.chunks_exact(format.stride).zip(0..).map(
            |(floats, number)| {
                let given = |slot| {
                    Vec4::from(if format.has(slot) {
                        padded(&floats[format.range(slot)])
                    } else {
                        constants[slot]
                    })
                };
                let earlier = earlier_materials
                    .get(earlier_materials.partition_point(|(end, _)| *end <= number));
                let materials =
                    earlier.map_or(&state.lighting.materials, |(_, materials)| materials);
                shader.shade(
                    &derived.uniforms.transforms[given(slot::MATRIX).x as usize],
                    materials,
                    given,
                )
            },
        ));

        fn assemble(
            mut assembler: Assembler<impl Sink>,
            class: Class,
            geometry: Geometry,
            vertices: &[Vertex],
        ) {
            let vertex = |number: u32| {
                &vertices[geometry.order.map_or(number, |order| order[number as usize]) as usize]
            };
            assembler.assemble(class, geometry.primitives, vertex);
        }
        if feedback.is_rendering() {
            window.start(&derived.key, self.backend.window_viewport());
            let sink = &mut Rasterizer { state, batch: window, stipple_counter: 0 };
            assemble(Assembler { state, sink, corners }, class, geometry, vertices);
            self.draw_window(None);
        } else {
            assemble(Assembler { state, sink: feedback, corners }, class, geometry, vertices);
        }
    }

    /// `stencil` turns the draw into a write of a value to some stencil bits.
    pub(super) fn draw_window(&mut self, stencil: Option<(i32, GLuint)>) {
        let words = &mut self.window.bitmap_words;
        if !words.is_empty() {
            words.resize(words.len().next_multiple_of(BITMAP_ROW_WORDS), 0);
            self.backend.stage_bitmap(words, BITMAP_ROW_WORDS);
        }
        let (format, mut offset) = (self.window.format, [0]);
        let (stride, vertices) = (4 * format.stride, bytemuck::cast_slice(&self.window.vertices));
        let Some(buffer) = self.backend.stream(stride, &[vertices], &mut offset) else {
            return self.window.clear();
        };
        let base = offset[0] / stride;
        for run in 0..self.window.runs.len() {
            let (shape, primitive) = self.window.runs[run];
            let slots = self.prepare(shape);
            if let Some((value, bits)) = stencil {
                self.backend.set_pipeline(&Pipeline::writing_stencil(self.pipeline(), value, bits));
                self.derived.invalidate(Change::Fragments);
            }
            self.backend.set_interleaved_inputs(slots, buffer, &format, |_| [0.0; 4]);
            self.backend.draw_arrays(&[primitive], base);
        }
        self.window.clear();
    }

    /// Leaves the driver with the state that the core profile has, and none of our objects bound.
    pub fn lend_driver(&mut self) {
        self.submit();
        let pipeline = Pipeline::new(&self.state, Shape::default(), self.backend.window_viewport());
        self.backend.lend(pipeline);
    }

    pub fn reclaim_driver(&mut self) {
        self.backend.reclaim();
        self.derived.invalidate(Change::Everything);
    }

    /// Draws whatever is queued, where the driver is about to flush.
    pub fn hand_over(&mut self) {
        self.submit();
        self.backend.fence_stream();
    }

    pub fn flush_driver(&mut self) -> Outcome {
        self.hand_over();
        self.backend.flush();
        Ok(())
    }

    pub fn finish(&mut self) -> Outcome {
        self.hand_over();
        self.backend.finish();
        Ok(())
    }
}
