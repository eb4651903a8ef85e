//! Draws what is already in window coordinates: the software path's output, bitmaps and pixels.

use glam::{Vec2, Vec4, Vec4Swizzles};

use super::Painter;
use super::linker::{BITMAP_UNIT, PIXELS_UNIT};
use super::settings::window_viewport;
use super::shader::Source;
use super::software::{Rasterizer, Vertex, WindowBatch};
use crate::device::{Device, Texture};
use crate::error::{Outcome, out_of_memory_if};
use crate::layout::{Layout, PixelStore};
use crate::pixels::{self, Converter};
use crate::state::State;
use crate::types::*;

const BITMAP_ROW_WORDS: usize = 256;
/// Bitmaps are queued up to this many words, which floats still number exactly enough.
const MAX_QUEUED_WORDS: usize = 1 << 16;
/// An image with sides up to this is queued with them, a word a pixel.
const SMALL_SIDE: usize = 64;

/// Where a bitmap or an image goes, and the values that all its fragments get.
#[derive(Clone, Copy)]
pub struct Placement<'a> {
    pub vertex: &'a Vertex,
    pub corner: Vec2,
    pub zoom: Vec2,
}

impl Placement<'_> {
    /// For the part that starts at that pixel.
    pub fn moved(self, x: usize, y: usize) -> Self {
        Self { corner: self.corner + Vec2::new(x as f32, y as f32) * self.zoom, ..self }
    }

    /// `first` is the place of its lower left corner, and places count pixels.
    #[inline]
    fn add_to(self, batch: &mut WindowBatch, source: Source, size: Vec2, first: Vec4) {
        self.add_between(batch, source, size, [first, first.with_xy(first.xy() + size)]);
    }

    #[inline]
    fn add_between(self, batch: &mut WindowBatch, source: Source, size: Vec2, places: [Vec4; 2]) {
        let corners = [self.corner, self.corner + size * self.zoom];
        batch.rectangle(source, (self.vertex, 1.0), corners, places);
    }
}

pub struct Window {
    pub batch: WindowBatch,
    /// For pixels and for bitmaps.
    pub textures: [Texture; 2],
}

impl Window {
    pub fn new(device: &mut Device) -> Self {
        let textures = [GL_TEXTURE_2D; 2].map(|target| device.create_texture(target));
        Self { batch: WindowBatch::default(), textures }
    }

    pub fn is_full(&self) -> bool {
        self.batch.bitmap_words.len() > MAX_QUEUED_WORDS
    }

    /// While anything is queued, the state cannot have changed.
    #[inline]
    fn start(&mut self, painter: &mut Painter, state: &State) {
        if self.batch.runs.is_empty() {
            painter.refresh(state);
            self.batch.start(&painter.key, window_viewport(&painter.device.capabilities));
        }
    }

    pub fn rasterizer<'a>(&'a mut self, painter: &mut Painter, state: &'a State) -> Rasterizer<'a> {
        self.start(painter, state);
        let is_multisampled = state.enabled.multisample && painter.device.is_multisampled();
        Rasterizer { state, batch: &mut self.batch, stipple_counter: 0, is_multisampled }
    }

    /// Empties the batch. `stencil` turns the draw into a write of a value to some stencil bits.
    pub fn draw(
        &mut self,
        to: &mut Painter,
        state: &State,
        stencil: Option<(i32, u32)>,
    ) -> Outcome {
        let outcome = self.stage_bitmaps(&mut to.device).and_then(|()| {
            let WindowBatch { format, vertices, runs, has_run_out, .. } = &mut self.batch;
            out_of_memory_if(std::mem::take(has_run_out))?;
            if runs.is_empty() {
                return Ok(());
            }
            let (buffer, base) = to.device.stream_vertices(format.stride, vertices)?;
            for (shape, run) in runs {
                let slots = to.prepare(state, *shape)?;
                stencil.inspect(|stencil| to.write_stencil_only(state, *stencil));
                to.feed(slots, buffer, format, |_| [0.0; 4]);
                to.device.draw_arrays(run.mode, base + run.first as usize, run.count);
            }
            Ok(())
        });
        self.batch.clear();
        outcome
    }

    fn stage_bitmaps(&mut self, device: &mut Device) -> Outcome {
        let words = &mut self.batch.bitmap_words;
        if !words.is_empty() {
            words.resize(words.len().next_multiple_of(BITMAP_ROW_WORDS), 0);
            let extent = [BITMAP_ROW_WORDS, words.len() / BITMAP_ROW_WORDS].map(|side| side as i32);
            let layout = Layout::new(PixelStore::TIGHT, &extent, GL_RED, GL_UNSIGNED_INT)?;
            device.stage(BITMAP_UNIT, self.textures[1], layout, bytemuck::cast_slice(words))?;
        }
        Ok(())
    }

    /// A run of text becomes one draw: a quad for each strip of 32 columns, over the queued words.
    pub fn queue_bitmap(
        &mut self,
        painter: &mut Painter,
        state: &State,
        at: Placement,
        (tile, bytes): (&Layout, &[u8]),
    ) {
        self.start(painter, state);
        for column in (0..tile.size[0]).step_by(32) {
            let word = Vec4::Y * self.batch.bitmap_words.len() as f32;
            pixels::pack_bits(tile, bytes, column, &mut self.batch.bitmap_words);
            let size = Vec2::new((tile.size[0] - column).min(32) as f32, tile.size[1] as f32);
            at.moved(column, 0).add_to(&mut self.batch, Source::Bitmap, size, word);
        }
    }

    pub fn can_queue(image: &Layout) -> bool {
        pixels::is_bytes(image)
            && image.size[..2].iter().all(|side| (1..=SMALL_SIDE).contains(side))
    }

    pub fn queue_image(
        &mut self,
        painter: &mut Painter,
        state: &State,
        at: Placement,
        (image, bytes): (&Layout, &[u8]),
    ) {
        self.start(painter, state);
        let (words, [width, height, _]) = (&mut self.batch.bitmap_words, image.size);
        let first = words.len();
        words.resize(first + width * height, 0);
        pixels::widen(image, bytes, &mut words[first..]);
        let place = Vec4::new(0.0, 0.0, first as f32, (width + 256 * height) as f32);
        at.add_to(
            &mut self.batch,
            Source::QueuedPixels,
            Vec2::new(width as f32, height as f32),
            place,
        );
    }

    /// Draws an image of at most one tile.
    pub fn draw_image(
        &mut self,
        painter: &mut Painter,
        state: &State,
        at: Placement,
        converter: Converter,
        (tile, bytes): (Layout, &[u8]),
    ) -> Outcome {
        let (source, format) = match tile.format {
            GL_DEPTH_COMPONENT => (Source::DepthPixels, GL_RED),
            GL_STENCIL_INDEX => (Source::StencilBit, GL_RED),
            _ => (Source::ColorPixels, GL_RGBA),
        };
        let mut stage = |layout, bytes: &[u8]| {
            painter.device.stage(PIXELS_UNIT, self.textures[0], layout, bytes)
        };
        match (pixels::is_core_color(tile.format) || pixels::is_bytes(&tile))
            && converter.can_upload(&tile)
        {
            true => stage(tile, bytes)?,
            false => converter.convert(pixels::decode(&tile, bytes)?, &tile, format, stage)?,
        }
        let area = (at, Vec2::new(tile.size[0] as f32, tile.size[1] as f32));
        let mut pass = |source, bit: u32, stencil| {
            self.draw_staged(painter, state, area, (source, bit as f32), stencil)
        };
        if source != Source::StencilBit {
            return pass(source, 0, None);
        }
        // A shader cannot write stencil values, so clear them and set one bit a pass.
        pass(Source::Plain, 0, Some((0, GLuint::MAX)))?;
        (0..8).try_for_each(|bit| pass(source, 1 << bit, Some((0xFF, 1 << bit))))
    }

    pub fn stage_copy(&mut self, device: &mut Device, area: [i32; 4]) -> Outcome {
        device.stage_copy(PIXELS_UNIT, self.textures[0], area)
    }

    /// Draws a rectangle of a source that is on the device, which gets a number of its own.
    pub fn draw_staged(
        &mut self,
        painter: &mut Painter,
        state: &State,
        (at, size): (Placement, Vec2),
        (source, number): (Source, f32),
        stencil: Option<(i32, u32)>,
    ) -> Outcome {
        self.start(painter, state);
        let places = [0.0, 1.0].map(|share| Vec4::new(share, share, number, 0.0));
        at.add_between(&mut self.batch, source, size, places);
        self.draw(painter, state, stencil)
    }
}
