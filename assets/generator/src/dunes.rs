//! The island that the buggy drives on: its heights and its colours, from one shape.

use engine::image::Image;
use glam::{DVec2, dvec2};
use image::{GrayImage, Luma};

use crate::fractal::Fractal;
use crate::paint::{Colour, ease, gradient, hex, paint};

/// The samples along a side of the height map, as in the original program.
const SIDE: u32 = 40;

/// Bell-shaped rises and hollows: x, z, radius and height. The map spans -1 to 1, and the buggy
/// starts on the first, facing +Z: across a bay, with the peaks to its left.
const HILLS: [[f64; 4]; 9] = [
    [0.0, -0.25, 0.36, 0.3],
    [-0.36, 0.42, 0.22, 0.72],
    [-0.08, 0.62, 0.15, 0.36],
    [-0.55, 0.02, 0.22, 0.36],
    [-0.42, -0.5, 0.22, 0.26],
    [0.45, -0.48, 0.22, 0.42],
    [0.64, -0.08, 0.16, 0.16],
    [0.48, 0.6, 0.13, 0.36],
    [0.2, 0.24, 0.22, -0.1],
];

/// Colours by altitude. They are bright, because level ground gets only a dim ambient light, under
/// which the deep sea matches the backdrop.
const BANDS: [(f64, u32); 9] = [
    (-0.045, 0x4080ff),
    (-0.02, 0x48c0ff),
    (-0.004, 0x90f4f4),
    (0.0, 0xffffff),
    (0.006, 0xffe8a8),
    (0.05, 0xffdc8c),
    (0.075, 0xb8e860),
    (0.2, 0x80d048),
    (0.4, 0x70a848),
];

pub struct Island {
    warp: [Fractal; 2],
    bumps: Fractal,
    patches: Fractal,
    grain: Fractal,
}

impl Island {
    pub fn new() -> Self {
        Self {
            warp: [60, 61].map(|seed| Fractal::new(seed, 3.0, 3)),
            bumps: Fractal::new(62, 6.0, 2),
            patches: Fractal::new(63, 12.0, 4).roughness(0.65),
            grain: Fractal::new(64, 90.0, 2).roughness(0.9),
        }
    }

    /// Heights as grey levels, which an 8-bit BMP stores as the same palette indices.
    pub fn heights(&self) -> GrayImage {
        GrayImage::from_fn(SIDE, SIDE, |column, row| {
            let at = dvec2(column.into(), row.into()) / f64::from(SIDE - 1) * 2.0 - 1.0;
            Luma([(self.altitude(at).max(0.0) * 255.0).round() as u8])
        })
    }

    pub fn colours(&self) -> Image {
        paint(512, 512, |at| self.colour(at * 2.0 - 1.0))
    }

    /// The height above the sea, of 1. It is negative under water.
    fn altitude(&self, at: DVec2) -> f64 {
        let warped = at + 0.09 * dvec2(self.warp[0].at(at), self.warp[1].at(at));
        let rise = |[x, z, radius, height]: [f64; 4]| {
            height * (-(warped.distance(dvec2(x, z)) / radius).powi(2)).exp()
        };
        let land = HILLS.map(rise).iter().sum::<f64>() * (1.0 + 0.25 * self.bumps.at(at));
        land * ease(0.98, 0.78, at.abs().max_element()) - 0.045
    }

    fn colour(&self, at: DVec2) -> Colour {
        let (altitude, patch) = (self.altitude(at), self.patches.at(at));
        let dry = ease(0.0, 0.03, altitude);
        let cover = gradient(&BANDS, altitude + 0.035 * dry * patch);
        let scrub = ease(0.15, 0.3, patch) * ease(0.08, 0.14, altitude);
        let rock = ease(0.3, 0.38, altitude - 0.15 * patch);
        let stone = hex(0xe0ccb4) * (0.9 + 0.35 * patch);
        let ground = cover.lerp(hex(0x489838), 0.7 * scrub).lerp(stone, rock);
        ground * (1.0 + (0.01 + 0.11 * dry) * self.grain.at(at))
    }
}
