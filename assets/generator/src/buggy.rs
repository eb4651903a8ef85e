//! The front of the buggy as its driver sees it, on the black that the demo leaves out.

use engine::image::Image;
use glam::{DVec2, dvec2};

use crate::paint::{Colour, ease, hex, paint_smooth};

/// The shape of the picture on screen: the bottom 30% of 800x600.
const ASPECT: f64 = 800.0 / 180.0;

const RED: Colour = hex(0xe02018);
const STEEL: Colour = hex(0xb0b8c4);

pub fn bodywork() -> Image {
    paint_smooth(1024, 256, |at| {
        // The halves mirror each other. x runs from the middle and y down, in picture heights.
        let at = dvec2((at.x - 0.5).abs() * ASPECT, at.y);
        let nearest_first = [bonnet, lamp, bumper, spring, wishbones, tyre];
        nearest_first.iter().find_map(|part| part(at)).unwrap_or(Colour::ZERO)
    })
}

fn bonnet(at: DVec2) -> Option<Colour> {
    let across = at.x / (0.34 + 0.66 * at.y);
    let from_nose = at.y - 0.36 - 0.1 * across.powi(2) - 0.12 * across.powi(12);
    (across < 1.0 && from_nose > 0.0).then(|| {
        let paint = if (0.05..0.2).contains(&across) { hex(0xf4f0e4) } else { RED };
        let shade = (1.0 - 0.6 * across.powi(4)) * (0.6 + 0.4 * ease(0.0, 0.14, from_nose));
        paint * shade + 0.2 * ease(0.1, 0.0, (across - 0.62).abs())
    })
}

fn lamp(at: DVec2) -> Option<Colour> {
    let centre = dvec2(0.52, 0.16);
    tube(at, &[centre, centre + dvec2(0.0, 0.01)], 0.125, STEEL)
}

fn bumper(at: DVec2) -> Option<Colour> {
    let hoop = [(0.0, 0.25), (0.78, 0.27), (0.92, 0.32), (0.98, 0.43), (0.8, 0.8)];
    tube(at, &hoop.map(DVec2::from), 0.05, RED)
        .or_else(|| tube(at, &[dvec2(0.24, 0.26), dvec2(0.28, 0.5)], 0.03, RED * 0.7))
}

fn spring(at: DVec2) -> Option<Colour> {
    let (top, foot) = (dvec2(0.92, 0.5), dvec2(1.36, 0.78));
    let side = (foot - top).normalize().perp() * 0.06;
    let coil: [DVec2; 13] = std::array::from_fn(|turn| {
        top.lerp(foot, 0.12 + 0.06 * turn as f64) + if turn % 2 == 0 { side } else { -side }
    });
    tube(at, &coil, 0.017, hex(0xffc820)).or_else(|| tube(at, &[top, foot], 0.028, STEEL))
}

fn wishbones(at: DVec2) -> Option<Colour> {
    tube(at, &[dvec2(0.7, 0.76), dvec2(1.38, 0.82), dvec2(0.8, 1.02)], 0.035, STEEL * 0.55)
}

fn tyre(at: DVec2) -> Option<Colour> {
    // From -1 to 1 across the tread, and from the top of the wheel to its axle.
    let across = (at.x - 1.62 - 0.08 * at.y) / (0.28 + 0.08 * at.y);
    let up = (1.0 - at.y) / 0.9;
    let round = up.min(1.0).asin();
    let is_groove = (round * 7.0 - across.abs() * 0.9).rem_euclid(1.0) < 0.3 || across.abs() < 0.05;
    let edge = across.powi(6) + up.powi(4);
    (edge < if is_groove { 0.85 } else { 1.0 }).then(|| {
        let rubber = if is_groove { hex(0x1c1b1c) } else { hex(0x4c4846) };
        rubber * (0.65 + 0.55 * up) * (1.0 - 0.4 * across.powi(2))
    })
}

/// A glossy pipe along `path`, lit from above.
fn tube(at: DVec2, path: &[DVec2], radius: f64, paint: Colour) -> Option<Colour> {
    let offsets = path.windows(2).map(|ends| {
        let (from_start, along) = (at - ends[0], ends[1] - ends[0]);
        from_start - along * (from_start.dot(along) / along.length_squared()).clamp(0.0, 1.0)
    });
    let offset = offsets.min_by(|a, b| a.length().total_cmp(&b.length()))? / radius;
    (offset.length() < 1.0).then(|| {
        let light = (-0.6 * offset.y + 0.8 * (1.0 - offset.length_squared()).sqrt()).max(0.0);
        paint * (0.3 + 0.7 * light) + 0.4 * light.powi(30)
    })
}
