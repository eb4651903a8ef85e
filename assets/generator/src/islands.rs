//! Landscapes: a few placed hills, made natural by noise.

use glam::{DVec2, dvec2};

use crate::fractal::Fractal;
use crate::paint::ease;

/// The height of the shore, of 1. The demos' water lies close to it.
pub const SEA_LEVEL: f64 = 0.07;

/// A bell-shaped rise: x, z, radius and height. The map spans -1 to 1.
type Hill = [f64; 4];

pub struct Landscape {
    hills: &'static [Hill],
    warp: [Fractal; 2],
    ridges: [Fractal; 3],
    detail: Fractal,
}

/// Seen from +Z: a sound between low headlands, leading to a range of peaks.
pub fn archipelago() -> Landscape {
    const HILLS: &[Hill] = &[
        [0.05, -0.12, 0.19, 1.0],
        [-0.27, -0.2, 0.15, 0.8],
        [0.4, -0.22, 0.14, 0.8],
        [-0.1, -0.55, 0.15, 0.6],
        [-0.33, 0.3, 0.11, 0.72],
        [-0.52, 0.08, 0.1, 0.45],
        [0.33, 0.3, 0.1, 0.6],
        [0.1, 0.54, 0.05, 0.26],
        [-0.12, 0.62, 0.035, 0.17],
        [0.55, -0.58, 0.1, 0.45],
        [-0.66, -0.42, 0.09, 0.5],
        [0.66, 0.15, 0.08, 0.4],
    ];
    Landscape::new(20, 4.5, HILLS)
}

/// Seen from the corner at +X and +Z: a bay between two arms, below three summits.
pub fn bay() -> Landscape {
    const HILLS: &[Hill] = &[
        [-0.16, -0.14, 0.22, 1.0],
        [0.16, -0.43, 0.17, 0.8],
        [-0.46, 0.1, 0.17, 0.7],
        [0.4, -0.04, 0.11, 0.36],
        [-0.08, 0.36, 0.11, 0.42],
        [0.39, 0.33, 0.055, 0.22],
        [0.19, 0.56, 0.04, 0.17],
        [-0.55, -0.5, 0.15, 0.5],
    ];
    Landscape::new(30, 4.2, HILLS)
}

impl Landscape {
    fn new(seed: u32, frequency: f64, hills: &'static [Hill]) -> Self {
        Self {
            hills,
            warp: [0, 1].map(|axis| Fractal::new(seed + axis, frequency, 4)),
            ridges: [0, 1, 2].map(|n| Fractal::new(seed + 2 + n, frequency * f64::from(1 << n), 1)),
            detail: Fractal::new(seed + 5, frequency * 1.5, 4),
        }
    }

    /// The height, from 0 to about 1, at a point between (-1, -1) and (1, 1).
    pub fn height(&self, at: DVec2) -> f64 {
        let warped = at + 0.11 * dvec2(self.warp[0].at(at), self.warp[1].at(at));
        let rise = |&[x, z, radius, height]: &Hill| {
            height * (-(warped.distance(dvec2(x, z)) / radius).powf(1.6)).exp()
        };
        // Between a sum and a maximum, so that hills join in saddles.
        let mass = self.hills.iter().map(|hill| rise(hill).powi(2)).sum::<f64>().sqrt();
        let creases = self.ridges.iter().zip([0.5, 0.28, 0.1]);
        let valleys: f64 = creases.map(|(ridge, depth)| depth * ridge.at(at).abs()).sum();
        let land =
            mass * (1.0 - valleys) + 0.07 * ease(0.0, 0.1, mass) * (0.5 + self.detail.at(at));
        // Open sea all round, where the cameras orbit.
        (land * ease(0.95, 0.8, at.length())).max(0.0)
    }

    /// A raw height map whose summit is 255.
    pub fn bytes(&self, side: u32) -> Vec<u8> {
        let position = |index: u32| f64::from(index) / f64::from(side - 1) * 2.0 - 1.0;
        let sample = |index| self.height(dvec2(position(index % side), position(index / side)));
        let heights: Vec<f64> = (0..side * side).map(sample).collect();
        let summit = heights.iter().copied().fold(0.0, f64::max);
        heights.iter().map(|height| (height / summit * 255.0).round() as u8).collect()
    }
}
