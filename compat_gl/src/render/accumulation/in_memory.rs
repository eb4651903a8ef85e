//! An accumulation buffer in main memory. A plain loop is three times as fast as a software
//! rasteriser's shaders.

use std::ops::Range;

use glam::IVec2;

use crate::device::{Blend, Device};
use crate::error::{Outcome, allocate};
use crate::layout::{Layout, PixelStore};
use crate::types::*;

/// Components are in the order of `GL_BGRA`, which windows usually have.
pub struct Sums {
    pub size: IVec2,
    values: Vec<[f32; 4]>,
    /// Working room for the colours of an area.
    pixels: Vec<[u8; 4]>,
}

impl Sums {
    /// In pixels. A buffer that starts larger than a screen is left to the driver.
    pub const MAX_FIRST: i32 = 1 << 23;

    pub fn new(size: IVec2) -> Outcome<Self> {
        let len = size.x as usize * size.y as usize;
        Ok(Self { size, values: allocate(len)?, pixels: allocate(len)? })
    }

    /// Takes the sums of one that is no larger.
    pub fn copy_from(&mut self, other: &Self) {
        let rows = other.values.chunks(other.size.x as usize);
        for (to, from) in self.values.chunks_mut(self.size.x as usize).zip(rows) {
            to[..from.len()].copy_from_slice(from);
        }
    }

    pub fn blend(&mut self, device: &mut Device, area: [i32; 4], blend: &Blend) -> Outcome {
        if blend.color != 0.0 {
            let bytes = self.pixels.as_flattened_mut();
            device.read_pixels([area[0], area[1]], &layout(area)?, bytes)?;
        }
        for (sums, pixels) in self.rows(area) {
            blend_row(&mut self.values[sums], &self.pixels[pixels], blend);
        }
        Ok(())
    }

    pub fn colors(&mut self, area: [i32; 4], factor: f32) -> Outcome<(Layout, &[u8])> {
        for (sums, pixels) in self.rows(area) {
            round_row(
                self.values[sums].as_flattened(),
                self.pixels[pixels].as_flattened_mut(),
                255.0 * factor,
            );
        }
        Ok((layout(area)?, self.pixels.as_flattened()))
    }

    /// Where each row of an area is among the sums, and among the pixels.
    fn rows(&self, area: [i32; 4]) -> impl Iterator<Item = (Range<usize>, Range<usize>)> + use<> {
        let ([x, y, width, height], stride) =
            (area.map(|it| it.max(0) as usize), self.size.x as usize);
        let from = move |start| start..start + width;
        (0..height).map(move |row| (from((y + row) * stride + x), from(row * width)))
    }
}

fn layout([.., width, height]: [i32; 4]) -> Outcome<Layout> {
    Layout::new(PixelStore::TIGHT, &[width, height], GL_BGRA, GL_UNSIGNED_BYTE)
}

#[multiversion::multiversion(targets("x86_64+avx2"))]
fn blend_row(sums: &mut [[f32; 4]], pixels: &[[u8; 4]], blend: &Blend) {
    let Blend { old, color, addend: [red, green, blue, alpha] } = *blend;
    if old == 0.0 {
        // Even an infinite sum goes.
        sums.fill([0.0; 4]);
    }
    if color != 0.0 {
        let pairs = sums.as_flattened_mut().iter_mut().zip(pixels.as_flattened());
        pairs.for_each(|(sum, byte)| *sum += f32::from(*byte) * (color / 255.0));
    } else {
        let addend = glam::Vec4::new(blue, green, red, alpha);
        sums.iter_mut().for_each(|sum| *sum = (glam::Vec4::from(*sum) * old + addend).into());
    }
}

#[multiversion::multiversion(targets("x86_64+avx2"))]
fn round_row(sums: &[f32], bytes: &mut [u8], factor: f32) {
    /// In a sum with this, a float's lowest bit counts 1. A cast would not become vector instructions.
    const WHOLE: f32 = (1 << 23) as f32;
    for (byte, sum) in bytes.iter_mut().zip(sums) {
        *byte = ((sum * factor).clamp(0.0, 255.0) + WHOLE).to_bits() as u8;
    }
}
