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
const MAX_CORNERS: u32 = (1 << 16) - 4;

#[derive(Default)]
pub struct Streamer {
    /// Working room that is kept between draws.
    pub indices: Vec<u32>,
    /// Separate quads all need the same indices. Those of a topology are made when first needed.
    pub quad_indices: [Option<Buffer>; 2],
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
            Some(topology) => self.draw_quads(device, topology, base, count),
            None if !is_direct => {
                let (buffer, offset) =
                    device.stream_indices(bytemuck::cast_slice(&self.indices))?;
                let place = (buffer, offset, GL_UNSIGNED_INT);
                device.draw_elements(class.core_mode(), self.indices.len(), place, base as i32);
            }
            None if is_whole || primitives.len() == 1 => device.draw_arrays(mode, base, count),
            None => draw_strips(device, primitives, base),
        }
        Ok(())
    }

    fn draw_quads(&mut self, device: &mut Device, topology: Topology, base: usize, corners: u32) {
        if corners == 4 && topology == Topology::FromFirstCorner {
            return device.draw_arrays(GL_TRIANGLE_FAN, base, corners);
        }
        let known = &mut self.quad_indices[topology as usize];
        let indices = *known.get_or_insert_with(|| quad_indices(device, topology));
        for first in (0..corners).step_by(MAX_CORNERS as usize) {
            let count = (corners - first).min(MAX_CORNERS) as usize / 4 * 6;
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
fn quad_indices(device: &mut Device, topology: Topology) -> Buffer {
    let (buffer, mut indices) = (device.create_buffer(Role::Indices), vec![]);
    Primitive { mode: GL_QUADS, first: 0, count: MAX_CORNERS }
        .for_each_triangle(topology, |corners, _| indices.extend(corners.map(|i| i as u16)));
    device.fill_buffer(buffer, &[bytemuck::cast_slice(&indices)]);
    buffer
}
