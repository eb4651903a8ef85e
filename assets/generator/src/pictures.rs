//! Pictures for the PCX viewer.

use engine::image::Image;
use glam::{DVec2, dvec2};

use crate::fractal::Fractal;
use crate::islands::{SEA_LEVEL, archipelago};
use crate::paint::{Colour, ease, gradient, hex, paint, paint_smooth};

/// Mountains mirrored in a lake. The odd width makes PCX pad each line.
pub fn sunset() -> Image {
    const SHORE: f64 = 0.68;
    let (skyline, ripples) = (Fractal::new(50, 3.5, 6), Fractal::new(51, 1.0, 2));
    paint(533, 400, |at| {
        let depth = at.y - SHORE;
        if depth < 0.0 {
            return sunset_above_lake(at, &skyline);
        }
        let ripple = ripples.at(dvec2(at.x * 5.0, depth.sqrt() * 70.0)) * (0.01 + 0.14 * depth);
        let mirrored = dvec2(at.x + ripple, SHORE - 1.25 * depth + 0.4 * ripple);
        sunset_above_lake(mirrored, &skyline).lerp(hex(0x1c2450), 0.12 + 0.6 * depth)
    })
}

fn sunset_above_lake(at: DVec2, skyline: &Fractal) -> Colour {
    const DUSK: [(f64, u32); 4] =
        [(0.0, 0x28306e), (0.2, 0x8c4a88), (0.36, 0xee7a62), (0.5, 0xffd07a)];
    const RANGES: [(f64, u32); 4] =
        [(0.47, 0xc8687a), (0.54, 0x8c4a74), (0.6, 0x52325e), (0.655, 0x241d3e)];
    let from_sun = ((at - dvec2(0.6, 0.37)) * dvec2(4.0 / 3.0, 1.0)).length();
    let glow = ease(0.062, 0.057, from_sun).max(0.7 * (-9.0 * from_sun).exp());
    let sky = gradient(&DUSK, at.y).lerp(hex(0xfff4c8), glow);
    RANGES.into_iter().fold(sky, |behind, (level, tint)| {
        let crest = level + 0.7 * (0.72 - level) * skyline.at(dvec2(at.x, level * 20.0));
        let misty = hex(tint).lerp(hex(0xf09478), 0.3 * ease(0.0, 0.14, at.y - crest));
        behind.lerp(misty, ease(-0.002, 0.002, at.y - crest))
    })
}

/// A shaded map of the terrain demo's islands, in fewer than 256 colours and at an odd width.
pub fn chart() -> Image {
    const DEPTHS: [(f64, u32); 2] = [(0.0, 0x2b6a9e), (1.0, 0xa6dce4)];
    const HEIGHTS: [(f64, u32); 5] =
        [(0.0, 0xe6dca6), (0.1, 0x8cbc68), (0.35, 0x5c9450), (0.6, 0xa8906c), (0.85, 0xf4f4f4)];
    let steps = |value: f64, count: f64| (value.clamp(0.0, 1.0) * count).floor() / count;
    let islands = archipelago();
    paint(533, 400, |at| {
        let at = (at * 2.0 - 1.0) * dvec2(4.0 / 3.0, 1.0) * 0.88 - dvec2(0.0, 0.06);
        let height = islands.height(at);
        if height < SEA_LEVEL {
            let is_grid = (at * 4.0).fract_gl().min_element() < 0.0176;
            let sea = gradient(&DEPTHS, steps((height / SEA_LEVEL).sqrt(), 7.0));
            return sea.lerp(Colour::ONE, if is_grid { 0.15 } else { 0.0 });
        }
        let light = 0.6 + 22.0 * (islands.height(at + 0.003) - height);
        gradient(&HEIGHTS, steps(height - SEA_LEVEL, 14.0)) * (0.55 + 0.6 * steps(light, 14.0))
    })
}

/// A Julia set. Its black margins make runs that cross from one row to the next.
pub fn julia() -> Image {
    const CONSTANT: DVec2 = dvec2(-0.8, 0.156);
    const FIRE: [(f64, u32); 6] = [
        (0.17, 0),
        (0.27, 0x14246e),
        (0.4, 0x2a9ad0),
        (0.52, 0xf4f4e4),
        (0.7, 0xffa424),
        (1.0, 0x701c30),
    ];
    const ROUNDS: u32 = 300;
    paint_smooth(532, 400, |at| {
        let mut z = DVec2::from_angle(0.35).rotate((at - 0.5) * dvec2(3.2, 2.4));
        for round in 0..ROUNDS {
            if z.length_squared() > 256.0 {
                let smooth_round = f64::from(round) + 1.0 - z.length().log2().log2();
                return gradient(&FIRE, (smooth_round.max(0.0) / f64::from(ROUNDS)).sqrt() + 0.06);
            }
            // Rotating a vector by itself squares it as a complex number.
            z = z.rotate(z) + CONSTANT;
        }
        gradient(&FIRE, 1.0)
    })
}
