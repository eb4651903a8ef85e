//! Textures for land and sea. The demos have no lighting, so relief is painted in.

use engine::image::Image;
use glam::{DVec2, dvec2};

use crate::fractal::Fractal;
use crate::paint::{Colour, ease, gradient, hex, paint};

/// The sea's mean colour, which the sky box continues to the horizon.
pub const SEA: u32 = 0x1f6fa6;

/// How much brighter than level ground a tiling surface is, when lit from one corner.
fn relief(surface: &Fractal, at: DVec2, step: f64) -> f64 {
    surface.tiling(at + step) - surface.tiling(at - step)
}

/// Bright, because the terrain demo darkens low ground by half.
pub fn grass() -> Image {
    const MEADOW: [(f64, u32); 4] =
        [(-0.5, 0x62a63e), (-0.1, 0x86c24a), (0.2, 0xa6d05a), (0.55, 0xd2d67e)];
    let patches = Fractal::new(1, 4.0, 5).roughness(0.65);
    let hummocks = Fractal::new(2, 9.0, 4);
    let bushes = Fractal::new(3, 34.0, 3);
    let blades = Fractal::new(4, 150.0, 2);
    paint(512, 512, |at| {
        let dryness = patches.tiling(at);
        let bush = ease(0.22, 0.42, bushes.tiling(at) - 0.45 * dryness);
        let colour = gradient(&MEADOW, dryness).lerp(hex(0x3f8238), 0.7 * bush);
        colour * (1.0 + 0.7 * relief(&hummocks, at, 0.003) + 0.2 * blades.tiling(at))
    })
}

pub fn ground() -> Image {
    let stones = Fractal::new(5, 6.0, 5).roughness(0.6);
    let grit = Fractal::new(6, 80.0, 2);
    paint(256, 256, |at| {
        let shade = 0.36 * relief(&stones, at, 0.006) + 0.08 * stones.tiling(at);
        Colour::splat(0.89 + shade + 0.06 * grit.tiling(at))
    })
}

pub fn water() -> Image {
    const RIPPLES: [(f64, u32); 4] =
        [(-0.6, 0x175c94), (0.0, SEA), (0.35, 0x2f86b8), (0.7, 0x62aed4)];
    let waves = Fractal::new(7, 15.0, 3).roughness(0.6);
    let swirl = Fractal::new(8, 3.0, 2);
    paint(256, 256, |at| {
        gradient(&RIPPLES, waves.tiling_stretched(at + dvec2(0.0, 0.06 * swirl.tiling(at)), 2.2))
    })
}

/// The demo reads no further than 0.92. Faint bands act as contours and show the land's shape.
pub fn height_ramp() -> Image {
    const ZONES: [(f64, u32); 11] = [
        (0.0, 0xb8d8c0),
        (0.015, 0xfcecb6),
        (0.035, 0xf2dc9c),
        (0.06, 0x9ccb58),
        (0.19, 0x5fa844),
        (0.33, 0x35793c),
        (0.43, 0x6f7c4a),
        (0.51, 0x94806a),
        (0.59, 0x7d7674),
        (0.65, 0xe4eaf6),
        (0.78, 0xffffff),
    ];
    let strata = Fractal::new(9, 28.0, 2);
    paint(256, 1, |at| {
        gradient(&ZONES, at.x) * (1.0 + 0.14 * ease(0.68, 0.55, at.x) * strata.at(at))
    })
}
