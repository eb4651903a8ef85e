//! Streams a batch to the device, with indices only where its primitives need them.

use super::Painter;
use super::diagonals::Cutter;
use super::geometry::{Batch, Class, Geometry, Primitive, Topology};
use crate::device::{Buffer, Device, Role};
use crate::error::Outcome;
use crate::state::State;
use crate::types::*;

/// Strips at least this long on average are cheaper to draw one by one than through indices.
const LONG_STRIP: u32 = 32;
/// As many corners of quads as 16-bit indices reach. In WebGL, the greatest restarts the primitive.
pub const MAX_CORNERS: u32 = (1 << 16) - 4;

#[derive(Default)]
pub struct Streamer {
    /// Working room that is kept between draws.
    pub indices: Vec<u32>,
    /// Quads all need the same indices: for each topology, and for strips. They are made when first needed.
    pub quad_indices: [Option<Buffer>; 3],
}

impl Streamer {
    #[inline]
    pub fn draw(
        &mut self,
        to: &mut Painter,
        state: &State,
        class: Class,
        batch: &Batch,
    ) -> Outcome {
        let geometry @ Geometry { format, vertices, primitives, .. } = batch.geometry();
        let (mode, count) = (primitives[0].mode, batch.closed_count());
        let cutter = Cutter::new(to, state, geometry);
        let is_uniform = primitives.iter().all(|primitive| primitive.mode == mode);
        let is_whole = is_uniform && Primitive::is_joinable(mode);
        let quads = if is_whole && mode == GL_QUADS { cutter.common_topology() } else { None };
        let is_direct = quads.is_some()
            || (Primitive::exists_in_core(mode)
                && (is_whole || (is_uniform && count / LONG_STRIP + 1 >= primitives.len() as u32)));
        self.indices.clear();
        if !is_direct {
            cutter.append_indices(primitives, &mut self.indices)?;
        }
        let (buffer, base) = to.device.stream_vertices(format.stride, vertices)?;
        to.prepare_vertices(state, class, batch, (buffer, format))?;
        let device = &mut to.device;
        match quads {
            Some(topology) => self.draw_quads(device, (mode, topology), base, count),
            None if !is_direct => self.draw_indices(device, class, base)?,
            None if is_whole || primitives.len() == 1 => device.draw_arrays(mode, base, count),
            None => draw_strips(device, primitives, base),
        }
        Ok(())
    }

    /// Draws a batch of lines and polygons, a run of one class at a time where their order shows.
    pub fn draw_mixed(&mut self, to: &mut Painter, state: &State, batch: &Batch) -> Outcome {
        let geometry @ Geometry { format, vertices, primitives, .. } = batch.geometry();
        let (buffer, base) = to.device.stream_vertices(format.stride, vertices)?;
        to.prepare_vertices(state, Class::Polygons, batch, (buffer, format))?;
        let is_alike = |a: &Primitive, b: &Primitive| a.class() == b.class();
        if state.only_adds() {
            return [Class::Lines, Class::Polygons].into_iter().try_for_each(|class| {
                let cutter = Cutter::new(to, state, geometry);
                self.indices.clear();
                for run in primitives.chunk_by(is_alike).filter(|run| run[0].class() == class) {
                    cutter.append_indices(run, &mut self.indices)?;
                }
                self.draw_indices(&mut to.device, class, base)
            });
        }
        for run in primitives.chunk_by(is_alike) {
            match *run {
                [Primitive { mode, first, count, .. }] if Primitive::exists_in_core(mode) => {
                    to.device.draw_arrays(mode, base + first as usize, count)
                }
                _ => {
                    self.indices.clear();
                    Cutter::new(to, state, geometry).append_indices(run, &mut self.indices)?;
                    self.draw_indices(&mut to.device, run[0].class(), base)?;
                }
            }
        }
        Ok(())
    }

    /// Draws the polygons of a batch as lines or as points.
    pub fn draw_outline(
        &mut self,
        to: &mut Painter,
        state: &State,
        drawn: Class,
        batch: &Batch,
    ) -> Outcome {
        let geometry @ Geometry { format, vertices, .. } = batch.geometry();
        self.indices.clear();
        geometry.append_outline(drawn, batch.shows_edges(), &mut self.indices)?;
        let (buffer, base) = to.device.stream_vertices(format.stride, vertices)?;
        to.prepare_vertices(state, drawn, batch, (buffer, format))?;
        self.draw_indices(&mut to.device, drawn, base)
    }

    pub fn draw_indices(&self, device: &mut Device, class: Class, base: usize) -> Outcome {
        if !self.indices.is_empty() {
            let (buffer, offset) = device.stream_indices(bytemuck::cast_slice(&self.indices))?;
            let place = (buffer, offset, GL_UNSIGNED_INT);
            device.draw_elements(class.core_mode(), self.indices.len(), place, base as i32);
        }
        Ok(())
    }

    /// Separate ones, or a strip.
    pub fn draw_quads(
        &mut self,
        device: &mut Device,
        (mode, topology): (GLenum, Topology),
        base: usize,
        corners: u32,
    ) {
        if (mode, topology, corners) == (GL_QUADS, Topology::FromFirstCorner, 4) {
            return device.draw_arrays(GL_TRIANGLE_FAN, base, corners);
        }
        let (kind, shared, own) =
            if mode == GL_QUADS { (topology as usize, 0, 4) } else { (2, 2, 2) };
        let indices =
            *self.quad_indices[kind].get_or_insert_with(|| quad_indices(device, mode, topology));
        for first in (0..corners - shared).step_by((MAX_CORNERS - shared) as usize) {
            let count = ((corners - first).min(MAX_CORNERS) - shared) as usize / own * 6;
            let base = (base + first as usize) as i32;
            device.draw_elements(GL_TRIANGLES, count, (indices, 0, GL_UNSIGNED_SHORT), base);
        }
    }
}

fn draw_strips(device: &mut Device, strips: &[Primitive], base: usize) {
    const AT_ONCE: usize = 64;
    for some in strips.chunks(AT_ONCE) {
        let [mut firsts, mut counts] = [[0; AT_ONCE]; 2];
        for (i, strip) in some.iter().enumerate() {
            (firsts[i], counts[i]) = ((base + strip.first as usize) as i32, strip.count as i32);
        }
        device.multi_draw_arrays(some[0].mode, &firsts, &counts[..some.len()]);
    }
}

#[cold]
fn quad_indices(device: &mut Device, mode: GLenum, topology: Topology) -> Buffer {
    let (buffer, mut indices) = (device.create_buffer(Role::Indices), vec![]);
    Primitive::new(mode, 0, MAX_CORNERS)
        .for_each_triangle(topology, |corners, _| indices.extend(corners.map(|i| i as u16)));
    device.fill_buffer(buffer, bytemuck::cast_slice(&indices), GL_STATIC_DRAW);
    buffer
}
