//! Land without a sea, smooth enough for its lighting to show.

use glam::{DVec2, dvec2};
use image::{GrayImage, Luma};

use crate::fractal::Fractal;
use crate::paint::ease;

const SIDE: u32 = 256;

/// A winding valley between ridges. Its floor is low at the centre, where the demo has its axes.
pub fn valley() -> GrayImage {
    let (ridges, detail) = (Fractal::new(41, 1.7, 2), Fractal::new(42, 4.0, 3));
    let height = |at: DVec2| {
        let from_floor = (at.y - 0.25 * (3.2 * at.x).sin()).abs();
        let upland = ease(0.05, 0.7, from_floor);
        let crest = 1.0 - 1.1 * ridges.at(at).hypot(0.06);
        0.1 + 0.88 * upland * crest + (0.04 + 0.08 * upland) * detail.at(at)
    };
    GrayImage::from_fn(SIDE, SIDE, |x, y| {
        let at = dvec2(x.into(), y.into()) / f64::from(SIDE - 1) * 2.0 - 1.0;
        Luma([(height(at) * 255.0).round() as u8])
    })
}
