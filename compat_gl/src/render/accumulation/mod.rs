//! The accumulation buffer (section 4.2.4), which the core profile lacks. It is made when first used.

mod in_memory;

use glam::{IVec2, Vec2};

use super::linker::{PIXELS_UNIT, SUMS_UNIT};
use super::shader::Source;
use super::{Framebuffer, Placement, Vertex};
use crate::device::{Accumulation, Blend, Object};
use crate::error::Outcome;
use crate::types::*;
use in_memory::Sums;

#[derive(Default)]
pub struct Accumulator {
    /// What the viewports have covered. It stands in for the window's size if that is not known.
    reach: IVec2,
    buffer: Option<Buffer>,
    /// What a buffer that is yet to be made holds.
    cleared_to: [f32; 4],
}

enum Buffer {
    OnDevice(Accumulation),
    InMemory(Sums),
}

impl Buffer {
    fn size(&self) -> IVec2 {
        match self {
            Self::OnDevice(it) => it.size.into(),
            Self::InMemory(it) => it.size,
        }
    }

    fn objects(&self) -> impl Iterator<Item = Object> + use<> {
        let objects = if let Self::OnDevice(it) = self { Some(it.objects()) } else { None };
        objects.into_iter().flatten()
    }
}

impl Accumulator {
    const MAX_REACH: i32 = 4096;

    pub fn cover(&mut self, [x, y, width, height]: [i32; 4]) {
        let ends = IVec2::new(x, y).saturating_add(IVec2::new(width, height));
        self.reach = self.reach.max(ends).min(IVec2::splat(Self::MAX_REACH));
    }

    pub(super) fn objects(&self) -> impl Iterator<Item = Object> {
        self.buffer.iter().flat_map(Buffer::objects)
    }
}

impl Framebuffer<'_> {
    pub fn clear_sums(mut self) -> Outcome {
        // Many programs clear it, and never use it.
        if self.accumulator.buffer.is_none() && !self.state.enabled.scissor_test {
            self.accumulator.cleared_to = self.state.accum_clear;
            return Ok(());
        }
        let area = self.sums_area()?;
        self.blend(area, Blend { old: 0.0, color: 0.0, addend: self.state.accum_clear })
    }

    pub fn accumulate(mut self, operation: GLenum, value: f32) -> Outcome {
        let area @ [.., width, height] = self.sums_area()?;
        let (old, color, addend) = match operation {
            _ if width <= 0 || height <= 0 => return Ok(()),
            GL_RETURN => return self.return_sums(area, value),
            GL_ACCUM => (1.0, value, 0.0),
            GL_LOAD => (0.0, value, 0.0),
            GL_MULT => (value, 0.0, 0.0),
            _ => (1.0, 0.0, value),
        };
        self.blend(area, Blend { old, color, addend: [addend; 4] })
    }

    fn return_sums(self, area @ [x, y, width, height]: [i32; 4], factor: f32) -> Outcome {
        let device = &mut self.painter.device;
        let source = match &mut self.accumulator.buffer {
            None => return Ok(()),
            Some(Buffer::OnDevice(buffer)) => {
                device.bind_texture(SUMS_UNIT, buffer.sums);
                Source::Sums
            }
            Some(Buffer::InMemory(sums)) => {
                let (layout, bytes) = sums.colors(area, factor)?;
                device.stage(PIXELS_UNIT, self.window.textures[0], layout, bytes)?;
                Source::SummedPixels
            }
        };
        let [corner, size] = [(x, y), (width, height)].map(|it| IVec2::from(it).as_vec2());
        let at = Placement { vertex: &Vertex::default(), corner, zoom: Vec2::ONE };
        self.window.draw_staged(self.painter, self.state, (at, size), (source, factor), None)
    }

    fn blend(&mut self, area: [i32; 4], blend: Blend) -> Outcome {
        match &mut self.accumulator.buffer {
            None => Ok(()),
            Some(Buffer::InMemory(sums)) => sums.blend(&mut self.painter.device, area, &blend),
            Some(Buffer::OnDevice(buffer)) => {
                if blend.color != 0.0 {
                    self.window.stage_copy(&mut self.painter.device, area)?;
                }
                self.painter.forget_draw();
                self.painter.device.accumulate(buffer, area, blend)
            }
        }
    }

    /// Replaces the buffer by a larger one, which has its sums in the corner.
    fn enlarge_sums(&mut self, size: IVec2) -> Outcome {
        let device = &mut self.painter.device;
        let is_in_memory = match &self.accumulator.buffer {
            Some(old) => matches!(old, Buffer::InMemory(_)),
            None => device.workarounds.sums_in_memory && size.element_product() <= Sums::MAX_FIRST,
        };
        let new = match is_in_memory {
            true => Buffer::InMemory(Sums::new(size)?),
            false => {
                Buffer::OnDevice(device.create_accumulation(size.into(), [SUMS_UNIT, PIXELS_UNIT])?)
            }
        };
        let old = self.accumulator.buffer.replace(new);
        let addend = std::mem::take(&mut self.accumulator.cleared_to);
        let mut outcome =
            self.blend([0, 0, size.x, size.y], Blend { old: 0.0, color: 0.0, addend });
        let device = &mut self.painter.device;
        match (&old, &mut self.accumulator.buffer) {
            (Some(Buffer::OnDevice(old)), Some(Buffer::OnDevice(new))) => {
                outcome = outcome.and(device.copy_sums(old, new))
            }
            (Some(Buffer::InMemory(old)), Some(Buffer::InMemory(new))) => new.copy_from(old),
            _ => {}
        }
        old.iter().flat_map(Buffer::objects).for_each(|it| device.delete(it));
        outcome
    }

    /// Makes the buffer large enough, and gives the part that the scissor lets through.
    fn sums_area(&mut self) -> Outcome<[i32; 4]> {
        let (Accumulator { reach, buffer, .. }, device) =
            (&*self.accumulator, &self.painter.device);
        let limit = IVec2::splat(device.capabilities.texture_sides[1]);
        let size = device.window_size().map_or(*reach, IVec2::from).min(limit).max(IVec2::ONE);
        let known = buffer.as_ref().map_or(IVec2::ZERO, Buffer::size);
        if size.cmpgt(known).any() {
            self.enlarge_sums(size.max(known))?;
        }
        let [x, y, width, height] = if self.state.enabled.scissor_test {
            self.state.scissor
        } else {
            [0, 0, size.x, size.y]
        };
        let corner = IVec2::new(x, y);
        let [low, high] = [corner, corner.saturating_add(IVec2::new(width, height))]
            .map(|it| it.clamp(IVec2::ZERO, size));
        Ok([low.x, low.y, high.x - low.x, high.y - low.y])
    }
}
