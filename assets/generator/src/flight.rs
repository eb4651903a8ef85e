//! The flight demo's artwork: the aircraft's paint, a glow, two skies and mountain ridges.

use engine::image::Image;
use glam::{DVec2, DVec3, Vec3Swizzles, dvec2};

use crate::fractal::Fractal;
use crate::paint::{Colour, ease, gradient, hex, paint, paint_smooth};
use crate::sky::FACES;

/// The demo's fog, into which the land and both skies fade.
const HAZE: u32 = 0xd3edfe;

pub fn pictures() -> Vec<(&'static str, Image)> {
    let mut pictures = vec![
        ("livery.bmp", livery()),
        ("glow.bmp", glow()),
        ("clouds.bmp", clouds()),
        ("ridges.bmp", ridges()),
    ];
    let [top, _, front, back, right, left] = FACES;
    let cloud_layer = Fractal::new(63, 0.9, 5);
    for (name, face) in [
        ("haze_top.bmp", top),
        ("haze_front.bmp", front),
        ("haze_back.bmp", back),
        ("haze_right.bmp", right),
        ("haze_left.bmp", left),
    ] {
        pictures.push((name, face.paint_with(256, |towards| hazy_sky(&cloud_layer, towards))));
    }
    pictures
}

/// The aircraft from above, nose up, in a square of 6.4 of its units.
fn livery() -> Image {
    let [white, red, navy] = [0xf4f6f8, 0xe0322a, 0x1c3470].map(hex);
    paint_smooth(256, 256, |at| {
        let DVec2 { x, y: z } = (at - 0.5) * 6.4;
        let span = x.abs();
        let chevron = span + 0.35 * z;
        let colour = match dvec2(span, z).distance(dvec2(1.4, 1.0)) {
            ..0.11 => red,
            ..0.2 => white,
            ..0.3 => navy,
            _ if z < -2.65 || span < 0.11 => navy,
            _ if span < 0.2 || (z < 2.0 && chevron > 2.6) || (z > 2.0 && span > 1.4) => red,
            _ if z < 2.0 && (2.35..2.5).contains(&chevron) => navy,
            _ => white,
        };
        let is_joint = (z - 0.12 * span).rem_euclid(0.7) < 0.02 || span % 0.9 > 0.88;
        colour * if is_joint { 0.78 } else { 1.0 }
    })
}

fn glow() -> Image {
    paint(128, 128, |at| {
        let radius = (at * 2.0 - 1.0).length();
        Colour::splat((1.5 * (-5.0 * radius).exp()).min(1.0) * ease(1.0, 0.6, radius))
    })
}

fn clouds() -> Image {
    const COVER: [(f64, u32); 4] =
        [(-0.4, 0x2668c8), (0.02, 0x3a80d8), (0.2, 0xc4d8f0), (0.4, 0xffffff)];
    let density = Fractal::new(60, 6.0, 6).roughness(0.55);
    paint(512, 512, |at| gradient(&COVER, density.tiling(at)))
}

fn hazy_sky(cloud_layer: &Fractal, direction: DVec3) -> Colour {
    let air =
        gradient(&[(0.02, HAZE), (0.14, 0x8cbcee), (0.4, 0x4488dc), (1.0, 0x2660bc)], direction.y);
    let density = cloud_layer.at(direction.xz() / (direction.y.abs() + 0.2) * 1.4);
    air.lerp(Colour::ONE, 0.9 * ease(0.05, 0.4, density) * ease(0.03, 0.16, direction.y))
}

/// Ridges that tile, with a winding sound down the middle, where the flight begins.
fn ridges() -> Image {
    let ridges = Fractal::new(61, 5.0, 4).roughness(0.5);
    let bends = Fractal::new(62, 4.0, 2);
    paint(128, 128, |at| {
        let off_course = (at.x - 0.5 + 0.035 * bends.tiling(at)).abs();
        let crest = (1.0 - 2.4 * ridges.tiling(at * 2.0).abs()).max(0.0).powi(2);
        let mass = ease(0.0, 0.085, off_course) * (0.72 + 0.7 * bends.tiling(at + 0.3)).min(1.0);
        Colour::splat((132.0 + mass * (22.0 + 101.0 * crest) + 12.0 * crest * (1.0 - mass)) / 255.0)
    })
}
