//! The raster position (section 2.13), and the bitmaps that are drawn at it (section 3.7).

use glam::{Vec2, Vec4, Vec4Swizzles};

use super::Emulator;
use crate::error::*;
use crate::layout::Pixels;
use crate::pixels;
use crate::shader::Source;
use crate::slot;
use crate::software::{Shader, Vertex};
use crate::types::*;

/// Bitmaps are queued up to this many words, which floats still number exactly enough.
const MAX_QUEUED_WORDS: usize = 1 << 14;

#[derive(Clone, Copy)]
pub struct RasterPosition {
    /// In window coordinates.
    pub vertex: Vertex,
    pub index: f32,
    pub is_valid: bool,
}

impl Default for RasterPosition {
    fn default() -> Self {
        Self { vertex: Vertex::default(), index: 1.0, is_valid: true }
    }
}

impl RasterPosition {
    /// The values that every fragment of a bitmap or pixel rectangle gets.
    pub fn flat_vertex(&self) -> Vertex {
        Vertex { position: self.vertex.position.with_w(1.0), ..self.vertex }
    }
}

impl Emulator {
    pub fn set_raster_position(&mut self, position: [f32; 4]) -> Outcome {
        let given = |slot| {
            Vec4::from(if slot == slot::POSITION { position } else { self.batch.current(slot) })
        };
        let shader = Shader::new(&self.state, &self.matrices, u8::MAX);
        let vertex = shader.shade(&self.current_transform(), &self.state.lighting.materials, given);
        self.raster.is_valid = vertex.outside == 0;
        if self.raster.is_valid {
            self.move_raster_position(vertex, vertex.eye.xyz().length());
        }
        Ok(())
    }

    pub fn set_window_position(&mut self, [x, y, z, _]: [f32; 4]) -> Outcome {
        let [near, far] = self.state.viewport.depth_range.map(|end| end as f32);
        let current = |slot| Vec4::from(self.batch.current(slot));
        let vertex = Vertex {
            position: Vec4::new(x, y, near + z.clamp(0.0, 1.0) * (far - near), 1.0),
            colors: [[slot::COLOR, slot::SECONDARY_COLOR]
                .map(|slot| current(slot).clamp(Vec4::ZERO, Vec4::ONE)); 2],
            coordinates: std::array::from_fn(|unit| current(slot::TEX_COORD + unit)),
            ..Vertex::default()
        };
        self.move_raster_position(vertex, 0.0);
        Ok(())
    }

    fn move_raster_position(&mut self, vertex: Vertex, distance: f32) {
        let fog = if self.state.fog.source == GL_FOG_COORD {
            self.batch.current(slot::FOG_COORD)[0]
        } else {
            distance
        };
        self.raster = RasterPosition {
            vertex: Vertex { fog, ..vertex },
            index: self.color_index,
            is_valid: true,
        };
        if self.feedback.is_selecting() {
            self.feedback.report(&[], &[&vertex]);
        }
    }

    /// Whether a command at the raster position is to draw. In feedback mode, it writes its token.
    pub(super) fn start_raster_command(&mut self, token: GLenum) -> bool {
        if self.raster.is_valid && !self.feedback.is_rendering() && !self.feedback.is_selecting() {
            self.submit();
            self.feedback.report(&[token], &[&self.raster.vertex]);
        }
        self.raster.is_valid && self.feedback.is_rendering()
    }

    pub fn bitmap(&mut self, origin: [f32; 2], step: [f32; 2], bitmap: &Pixels) -> Outcome {
        let layout = bitmap.layout?;
        if self.start_raster_command(GL_BITMAP_TOKEN) && !bitmap.bytes.is_empty() {
            // The nudge keeps a position that should be whole from falling a pixel short.
            let corner = (self.raster.vertex.position.xy() + 1e-4 - Vec2::from(origin)).floor();
            for ([x, y, _], tile) in pixels::tiles(layout) {
                self.queue_bitmap(
                    corner + Vec2::new(x as f32, y as f32),
                    tile.size,
                    pixels::bits(&tile, &bitmap.bytes),
                );
            }
        }
        if self.raster.is_valid {
            self.raster.vertex.position += Vec4::new(step[0], step[1], 0.0, 0.0);
        }
        Ok(())
    }

    /// A run of text becomes one draw: a quad for each strip of 32 columns, over the queued words.
    fn queue_bitmap(
        &mut self,
        corner: Vec2,
        [width, height, _]: [usize; 3],
        bits: impl Iterator<Item = bool>,
    ) {
        if !self.batch.is_empty() || self.window.bitmap_words.len() > MAX_QUEUED_WORDS {
            self.submit();
        }
        self.refresh();
        self.window.start(&self.derived.key, self.backend.window_viewport());
        let (words, strips) = (&mut self.window.bitmap_words, width.div_ceil(32));
        let first = words.len();
        words.resize(first + strips * height, 0);
        let (mut x, mut y) = (0, 0);
        for is_set in bits {
            words[first + x / 32 * height + y] |= u32::from(is_set) << (x % 32);
            (x, y) = if x + 1 == width { (0, y + 1) } else { (x + 1, y) };
        }
        for strip in 0..strips {
            let size = Vec2::new((width - 32 * strip).min(32) as f32, height as f32);
            let (at, word) =
                (corner + Vec2::X * (32 * strip) as f32, Vec2::Y * (first + strip * height) as f32);
            let places = [word, word + size].map(|place| place.extend(0.0).extend(0.0));
            self.window.rectangle(
                Source::Bitmap,
                &self.raster.flat_vertex(),
                [at, at + size],
                places,
            );
        }
    }
}
