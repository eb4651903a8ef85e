//! The sky box. Colour depends only on direction, so the faces meet without seams.

use engine::image::Image;
use glam::{DVec3, Vec3Swizzles, dvec2, dvec3};

use crate::fractal::Fractal;
use crate::paint::{Colour, ease, gradient, hex, paint};
use crate::surfaces::SEA;

const SIDE: u32 = 512;
const HAZE: u32 = 0xd3e5f0;
const TOWARDS_SUN: DVec3 = dvec3(0.45, 0.3, -0.84);

/// One face, with its directions as seen from inside.
pub struct Face {
    pub file: &'static str,
    centre: DVec3,
    right: DVec3,
    up: DVec3,
}

pub const FACES: [Face; 6] = [
    Face { file: "sky_top.tga", centre: DVec3::Y, right: DVec3::NEG_X, up: DVec3::NEG_Z },
    Face { file: "sky_bottom.tga", centre: DVec3::NEG_Y, right: DVec3::X, up: DVec3::NEG_Z },
    Face { file: "sky_front.tga", centre: DVec3::NEG_Z, right: DVec3::X, up: DVec3::Y },
    Face { file: "sky_back.tga", centre: DVec3::Z, right: DVec3::NEG_X, up: DVec3::Y },
    Face { file: "sky_right.tga", centre: DVec3::X, right: DVec3::Z, up: DVec3::Y },
    Face { file: "sky_left.tga", centre: DVec3::NEG_X, right: DVec3::NEG_Z, up: DVec3::Y },
];

impl Face {
    pub fn paint(&self) -> Image {
        let sky = Sky {
            clouds: Fractal::new(40, 0.9, 6).roughness(0.52),
            coast: Fractal::new(41, 2.6, 5),
            swell: Fractal::new(42, 2.5, 3),
        };
        self.paint_with(SIDE, |direction| sky.colour(direction))
    }

    /// The face at `side` pixels a side, from the `colour` in each direction.
    pub fn paint_with(&self, side: u32, colour: impl Fn(DVec3) -> Colour) -> Image {
        // The outermost texels lie on the cube's edges, so neighbouring faces share them.
        let stretch = f64::from(side) / f64::from(side - 1);
        paint(side, side, |at| {
            let on_face = (at * 2.0 - 1.0) * stretch;
            colour((self.centre + self.right * on_face.x - self.up * on_face.y).normalize())
        })
    }
}

struct Sky {
    clouds: Fractal,
    coast: Fractal,
    swell: Fractal,
}

impl Sky {
    fn colour(&self, direction: DVec3) -> Colour {
        let sea = self.sea(direction);
        if direction.y < -0.004 {
            return sea;
        }
        let above = self.with_far_coasts(self.with_clouds(air(direction), direction), direction);
        sea.lerp(above, ease(-0.004, 0.002, direction.y))
    }

    fn sea(&self, direction: DVec3) -> Colour {
        let dip = -direction.y;
        let calm = gradient(&[(0.0, 0x8fbbd8), (0.025, 0x4c90bd), (0.09, SEA)], dip);
        if dip < 0.05 {
            return calm;
        }
        let swell = self.swell.at(direction.xz() / dip * dvec2(1.0, 3.0)) * ease(0.05, 0.5, dip);
        // A few shades give long runs, and so small files.
        calm * (1.0 + 0.025 * (swell * 5.0).round())
    }

    fn with_clouds(&self, air: Colour, direction: DVec3) -> Colour {
        // On a layer that curves down to the horizon.
        let at = direction.xz() / (direction.y + 0.16) * 1.3;
        let density = self.clouds.at(at);
        let nearer_sun = self.clouds.at(at + TOWARDS_SUN.xz() * 0.07);
        let light = 0.85 + 2.2 * (density - nearer_sun) - 0.9 * (density - 0.15).max(0.0);
        let cloud = hex(0xa9bad3).lerp(hex(0xfffdf8), light.clamp(0.0, 1.0));
        let cover = ease(0.03, 0.3, density) * ease(0.01, 0.14, direction.y);
        air.lerp(cloud, 0.95 * cover).lerp(hex(0xfffbe8), sun(direction, 700.0).min(1.0))
    }

    fn with_far_coasts(&self, sky: Colour, direction: DVec3) -> Colour {
        if direction.y > 0.15 {
            return sky;
        }
        let bearing = direction.xz().normalize();
        [(0.0, 0.11, 0xa8c2da), (5.0, 0.07, 0x86a8c6)].into_iter().fold(
            sky,
            |behind, (offset, height, tint)| {
                let skyline = height * (self.coast.at(bearing + offset) + 0.08);
                let land = hex(tint).lerp(hex(HAZE), 0.35 * ease(0.03, 0.0, direction.y));
                behind.lerp(land, ease(0.002, -0.002, direction.y - skyline))
            },
        )
    }
}

fn air(direction: DVec3) -> Colour {
    const BLUES: [(f64, u32); 4] =
        [(0.0, HAZE), (0.12, 0x9cc6ec), (0.4, 0x5596dc), (1.0, 0x2a62b8)];
    gradient(&BLUES, direction.y).lerp(hex(0xfffaf0), 0.4 * sun(direction, 45.0))
}

/// A glow round the sun that narrows as `focus` grows.
fn sun(direction: DVec3, focus: f64) -> f64 {
    1.5 * (focus * (direction.dot(TOWARDS_SUN.normalize()) - 1.0)).exp()
}
