//! Seeded noise at several scales, roughly from -1 to 1.

use std::f64::consts::TAU;

use glam::DVec2;
use noise::{Fbm, MultiFractal, NoiseFn, Perlin};

pub struct Fractal(Fbm<Perlin>);

impl Fractal {
    /// The coarsest of the `octaves` has about `frequency` features per unit.
    pub fn new(seed: u32, frequency: f64, octaves: usize) -> Self {
        // Each octave takes the next seed, so keep those of different fractals apart.
        Self(Fbm::new(seed * 100).set_frequency(frequency).set_octaves(octaves))
    }

    /// Sets the strength of each octave against the one before, from the usual 0.5.
    pub fn roughness(self, roughness: f64) -> Self {
        Self(self.0.set_persistence(roughness))
    }

    pub fn at(&self, point: DVec2) -> f64 {
        // Off the lattice, where every octave is zero.
        self.0.get([point.x + 7.31, point.y + 3.77, 0.43])
    }

    /// Repeats every unit both ways, by walking two circles in four dimensions.
    pub fn tiling(&self, point: DVec2) -> f64 {
        self.tiling_stretched(point, 1.0)
    }

    /// Like [`tiling`](Self::tiling), with features `stretch` times as wide as they are tall.
    pub fn tiling_stretched(&self, point: DVec2, stretch: f64) -> f64 {
        let across = DVec2::from_angle(point.x * TAU) / TAU / stretch + 1.37;
        let down = DVec2::from_angle(point.y * TAU) / TAU + 2.71;
        self.0.get([across.x, across.y, down.x, down.y])
    }
}
