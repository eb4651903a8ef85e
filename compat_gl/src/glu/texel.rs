//! Reads and writes a pixel's components as plain numbers, neither scaled nor reordered.

use glam::DVec4;

use crate::error::{Outcome, invalid_enum, require};
use crate::layout::{Layout, component_count, packed_fields, type_size};
use crate::types::*;

/// How the pixels of one image are stored.
pub struct Codec {
    type_: GLenum,
    /// The bytes of one component, or of a whole packed pixel.
    element_size: usize,
    is_little_endian: bool,
    /// The shift and mask of each component, if the type is packed.
    fields: Vec<(u32, u32)>,
}

impl Codec {
    pub fn new(layout: &Layout) -> Outcome<Self> {
        component_count(layout.format)?;
        require(layout.type_ != GL_BITMAP, invalid_enum("bits cannot be averaged"))?;
        let (widths, is_first_lowest) = packed_fields(layout.type_).unwrap_or_default();
        let field = |i: usize| {
            let below = if is_first_lowest { &widths[..i] } else { &widths[i + 1..] };
            (below.iter().sum(), (1 << widths[i]) - 1)
        };
        Ok(Self {
            type_: layout.type_,
            element_size: type_size(layout.type_).unwrap_or(layout.bits_per_pixel / 8),
            is_little_endian: cfg!(target_endian = "little") == (layout.store.swap_bytes == 0),
            fields: (0..widths.len()).map(field).collect(),
        })
    }

    /// The value of each component that stands for 1.
    pub fn full_scale(&self) -> DVec4 {
        let mut scale = DVec4::splat(self.plain_range().1);
        for (i, &(_, mask)) in self.fields.iter().enumerate() {
            scale[i] = mask.into();
        }
        scale
    }

    fn plain_range(&self) -> (f64, f64) {
        let count = (1u64 << (8 * self.element_size)) as f64;
        match self.type_ {
            GL_FLOAT => (0.0, 1.0),
            GL_BYTE | GL_SHORT | GL_INT => (-count / 2.0, count / 2.0 - 1.0),
            _ => (0.0, count - 1.0),
        }
    }

    pub fn read(&self, pixel: &[u8]) -> DVec4 {
        let mut components = DVec4::ZERO;
        if self.fields.is_empty() {
            for (i, element) in pixel.chunks(self.element_size).enumerate() {
                let bits = self.load(element);
                components[i] = match self.type_ {
                    GL_BYTE => (bits as i8).into(),
                    GL_SHORT => (bits as i16).into(),
                    GL_INT => (bits as i32).into(),
                    GL_FLOAT => f32::from_bits(bits).into(),
                    _ => bits.into(),
                };
            }
        }
        for (i, (shift, mask)) in self.fields.iter().enumerate() {
            components[i] = (self.load(pixel) >> shift & mask).into();
        }
        components
    }

    /// Plain integers are truncated after adding `bias`. Packed ones are always rounded.
    pub fn write(&self, components: DVec4, bias: f64, pixel: &mut [u8]) {
        if !self.fields.is_empty() {
            let fields = self.fields.iter().zip(components.to_array());
            let bits =
                fields.map(|(&(shift, mask), value)| mask.min(value.round() as u32) << shift);
            return self.store(bits.sum(), pixel);
        }
        let (least, greatest) = self.plain_range();
        for (element, value) in pixel.chunks_mut(self.element_size).zip(components.to_array()) {
            let bits = match self.type_ {
                GL_FLOAT => (value as f32).to_bits(),
                _ => (value + bias).clamp(least, greatest) as i64 as u32,
            };
            self.store(bits, element);
        }
    }

    fn load(&self, element: &[u8]) -> u32 {
        let append = |bits, &byte| bits << 8 | u32::from(byte);
        if self.is_little_endian {
            element.iter().rfold(0, append)
        } else {
            element.iter().fold(0, append)
        }
    }

    fn store(&self, bits: u32, element: &mut [u8]) {
        for (byte, value) in element.iter_mut().zip(bits.to_le_bytes()) {
            *byte = value;
        }
        if !self.is_little_endian {
            element.reverse();
        }
    }
}
