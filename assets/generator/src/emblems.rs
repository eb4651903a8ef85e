//! Textures drawn from simple shapes.

use std::f64::consts::TAU;

use engine::image::Image;
use glam::{DVec2, dvec2};

use crate::paint::{Colour, ease, gradient, hex, paint, paint_smooth};

const IVORY: Colour = hex(0xf8f2e2);
const GOLD: Colour = hex(0xffc233);
const NAVY: Colour = hex(0x16356e);

/// Three peaks before a rising sun, above the sea.
pub fn flag() -> Image {
    // The cloth is 35 units by 19.
    const HALF_WIDTH: f64 = 35.0 / 19.0 / 2.0;
    paint_smooth(512, 256, |at| {
        let at = dvec2((at.x * 2.0 - 1.0) * HALF_WIDTH, 1.0 - at.y);
        let inset = (HALF_WIDTH - at.x.abs()).min(0.5 - (at.y - 0.5).abs());
        if inset < 0.025 {
            return IVORY;
        }
        flag_sea(at).or_else(|| flag_peaks(at)).unwrap_or_else(|| flag_sun(at))
    })
}

fn flag_sea(at: DVec2) -> Option<Colour> {
    const STRIPES: [Colour; 4] = [IVORY, hex(0x2f8fd0), IVORY, hex(0x1d5fae)];
    let depth = 0.27 + 0.014 * (at.x * TAU * 4.0).cos() - at.y;
    let stripe = [0.025, 0.1, 0.125, 1.0].iter().position(|&bottom| depth < bottom)?;
    (depth > 0.0).then_some(STRIPES[stripe])
}

fn flag_peaks(at: DVec2) -> Option<Colour> {
    [dvec2(0.0, 0.68), dvec2(-0.33, 0.54), dvec2(0.35, 0.5)].into_iter().find_map(|summit| {
        let below = summit - at;
        let is_snow = below.y < 0.1 + 0.05 * ((below.x * 14.0).rem_euclid(1.0) - 0.5).abs();
        let colour = if is_snow { IVORY } else { NAVY * 1.35 };
        let shade = if below.x < 0.0 { 0.75 } else { 1.0 };
        (below.y > below.x.abs()).then_some(colour * shade)
    })
}

fn flag_sun(at: DVec2) -> Colour {
    match at.distance(dvec2(0.0, 0.52)) {
        ..0.29 => GOLD,
        ..0.41 => hex(0xff9a3c),
        ..0.56 => hex(0xf2694b),
        ..0.74 => hex(0xc4456a),
        _ => hex(0x7c3580),
    }
}

pub fn chequer() -> Image {
    paint(256, 256, |at| {
        let square = (at * 8.0).as_uvec2();
        if square.element_sum().is_multiple_of(2) { IVORY } else { hex(0x2f7fd8) }
    })
}

pub fn light_spot() -> Image {
    const GLOW: [(f64, u32); 3] = [(0.0, 0x2c2c40), (0.55, 0xd0a878), (1.0, 0xffffff)];
    paint(256, 256, |at| {
        let brightness = ease(0.52, 0.12, at.distance(DVec2::splat(0.5)));
        // In as many steps as a palette holds.
        gradient(&GLOW, (brightness * 255.0).round() / 255.0)
    })
}
