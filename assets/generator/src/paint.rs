//! Turns functions of position into images.

use engine::image::Image;
use glam::{DVec2, DVec3, dvec2, dvec3};

/// Red, green and blue from 0 to 1.
pub type Colour = DVec3;

/// A colour from its `0xRRGGBB` spelling.
pub const fn hex(code: u32) -> Colour {
    let [_, red, green, blue] = code.to_be_bytes();
    dvec3(red as f64 / 255.0, green as f64 / 255.0, blue as f64 / 255.0)
}

/// Blends between the two colours whose positions enclose `at`.
pub fn gradient(stops: &[(f64, u32)], at: f64) -> Colour {
    let next = stops.partition_point(|stop| stop.0 < at).clamp(1, stops.len() - 1);
    let ((start, from), (end, to)) = (stops[next - 1], stops[next]);
    hex(from).lerp(hex(to), ((at - start) / (end - start)).clamp(0.0, 1.0))
}

/// Rises smoothly from 0 at `start` to 1 at `end`, which may be the smaller.
pub fn ease(start: f64, end: f64, at: f64) -> f64 {
    let t = ((at - start) / (end - start)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// Samples `colour` at each pixel's centre, from (0, 0) at top left to (1, 1) at bottom right.
pub fn paint(width: u32, height: u32, colour: impl Fn(DVec2) -> Colour) -> Image {
    let size = dvec2(width.into(), height.into());
    let pixel = |x: u32, y: u32| {
        let colour = colour((dvec2(x.into(), y.into()) + 0.5) / size).extend(1.0);
        (colour * 255.0).round().as_u8vec4().to_array()
    };
    let rgba = (0..height).flat_map(|y| (0..width).flat_map(move |x| pixel(x, y))).collect();
    Image { width, height, rgba }
}

/// Like [`paint`] with nine samples a pixel, for shapes with hard edges.
pub fn paint_smooth(width: u32, height: u32, colour: impl Fn(DVec2) -> Colour) -> Image {
    let step = 1.0 / 3.0 / dvec2(width.into(), height.into());
    paint(width, height, |at| {
        let offsets = (0..9).map(|i| dvec2((i % 3 - 1).into(), (i / 3 - 1).into()) * step);
        offsets.map(|offset| colour(at + offset)).sum::<Colour>() / 9.0
    })
}
