//! The accumulation buffer (section 4.2.4), which the core profile lacks. It lives in main memory.

use glam::{Vec2, Vec4};

use super::Emulator;
use crate::error::*;
use crate::pixels::{Pixel, float_layout};
use crate::shader::Source;
use crate::types::*;

#[derive(Default)]
pub struct Accumulation {
    /// The core profile does not tell the window's size, so this covers every viewport so far.
    wanted: [usize; 2],
    size: [usize; 2],
    pixels: Vec<Pixel>,
}

impl Accumulation {
    const MAX_SIDE: usize = 8192;

    pub fn new(viewport: [i32; 4]) -> Self {
        let mut buffer = Self::default();
        buffer.cover(viewport);
        buffer
    }

    pub fn cover(&mut self, [x, y, width, height]: [i32; 4]) {
        let ends =
            [x.saturating_add(width), y.saturating_add(height)].map(|end| end.max(0) as usize);
        self.wanted = [0, 1].map(|i| self.wanted[i].max(ends[i]).min(Self::MAX_SIDE));
    }

    fn grow(&mut self) -> Outcome {
        let [width, height] = self.wanted;
        if self.size != self.wanted {
            let old = std::mem::replace(&mut self.pixels, allocate(width * height)?);
            for (new, old) in
                self.pixels.chunks_mut(width.max(1)).zip(old.chunks(self.size[0].max(1)))
            {
                new[..old.len()].copy_from_slice(old);
            }
            self.size = self.wanted;
        }
        Ok(())
    }

    fn region(&mut self, [x, y, width, height]: [usize; 4]) -> impl Iterator<Item = &mut Pixel> {
        let rows = self.pixels.chunks_mut(self.size[0].max(1)).skip(y).take(height);
        rows.flat_map(move |row| &mut row[x..x + width])
    }
}

impl Emulator {
    pub fn set_clear_accum(&mut self, color: [f32; 4]) -> Outcome {
        self.state.accum_clear = color.map(|value| value.clamp(-1.0, 1.0));
        Ok(())
    }

    /// The part of the buffer that the scissor lets through.
    fn accumulation_area(&mut self) -> Outcome<[usize; 4]> {
        self.accumulation.grow()?;
        let [x, y, width, height] = if self.state.enabled.scissor_test {
            self.state.scissor
        } else {
            [0, 0, i32::MAX, i32::MAX]
        };
        let clip =
            |value: i32, axis: usize| (value.max(0) as usize).min(self.accumulation.size[axis]);
        let (left, bottom) = (clip(x, 0), clip(y, 1));
        Ok([
            left,
            bottom,
            clip(x.saturating_add(width), 0) - left,
            clip(y.saturating_add(height), 1) - bottom,
        ])
    }

    pub(super) fn clear_accumulation(&mut self) -> Outcome {
        let area = self.accumulation_area()?;
        self.accumulation.region(area).for_each(|pixel| *pixel = self.state.accum_clear);
        Ok(())
    }

    pub fn accumulate(&mut self, operation: GLenum, value: f32) -> Outcome {
        one_of(operation, &[GL_ACCUM, GL_LOAD, GL_RETURN, GL_MULT, GL_ADD])?;
        let area @ [x, y, width, height] = self.accumulation_area()?;
        if !self.feedback.is_rendering() {
            return Ok(());
        }
        if operation == GL_RETURN {
            let scaled: Vec<Vec4> =
                self.accumulation.region(area).map(|pixel| Vec4::from(*pixel) * value).collect();
            let (layout, corner) =
                (float_layout([width, height, 1], GL_RGBA)?, Vec2::new(x as f32, y as f32));
            return self.draw_image(
                Source::Copy,
                corner,
                Vec2::ONE,
                layout,
                bytemuck::cast_slice(&scaled),
            );
        }
        let colors = match operation {
            GL_ACCUM | GL_LOAD => {
                self.read_floats([x as i32, y as i32], [width, height], GL_RGBA)?
            }
            _ => vec![],
        };
        for (i, pixel) in self.accumulation.region(area).enumerate() {
            let old = Vec4::from(*pixel);
            *pixel = Pixel::from(match operation {
                GL_ACCUM => old + Vec4::from(colors[i]) * value,
                GL_LOAD => Vec4::from(colors[i]) * value,
                GL_MULT => old * value,
                _ => old + value,
            });
        }
        Ok(())
    }
}
