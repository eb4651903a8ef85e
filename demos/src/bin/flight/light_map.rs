//! The colour and sunlight of a whole map, as one picture.

use engine::{image::Image, random_terrain::WATER_LEVEL};
use glam::{FloatExt, IVec2, U8Vec3, Vec2, Vec3, vec2, vec3};

use crate::land::{CELL, Land};

const SIDE: u32 = 512;
/// To one side of the sun that is drawn, which would leave every slope ahead in shade.
const TOWARDS_LIGHT: Vec3 = vec3(0.7, 0.7, -0.14);
/// The height above the water at which the ramp ends.
const RAMP_HEIGHT: f32 = 22.0;
const SEA_BED: Vec3 = vec3(0.02, 0.36, 0.52);

/// Tints `land` by height from the top row of `ramp`. Texture coordinate 0 is its middle.
pub fn paint(land: &Land, ramp: &Image) -> Image {
    let texel = |n: u32| {
        let on_map = (vec2((n % SIDE) as f32, (SIDE - 1 - n / SIDE) as f32) + 0.5) / SIDE as f32;
        let at = on_map * land.cells.as_vec2();
        let colour = tint(height(land, at) - WATER_LEVEL, ramp) * sunlight(land, at);
        (colour.extend(1.0) * 255.0).as_u8vec4().to_array()
    };
    Image { width: SIDE, height: SIDE, rgba: (0..SIDE * SIDE).flat_map(texel).collect() }
}

fn tint(above_water: f32, ramp: &Image) -> Vec3 {
    let along = (above_water / RAMP_HEIGHT + 0.02).clamp(0.02, 1.0);
    let column = (along * (ramp.width - 1) as f32) as usize;
    let dry = U8Vec3::from_slice(&ramp.rgba[4 * column..]).as_vec3() / 255.0;
    dry.lerp(SEA_BED, (-above_water).clamp(0.0, 1.0).sqrt())
}

fn sunlight(land: &Land, at: Vec2) -> f32 {
    let fall = |step: Vec2| height(land, at - step / 2.0) - height(land, at + step / 2.0);
    let normal = vec3(fall(Vec2::X), CELL, fall(Vec2::Y)).normalize();
    0.4 + 0.75 * normal.dot(TOWARDS_LIGHT).max(0.0)
}

/// The height between corners.
fn height(land: &Land, at: Vec2) -> f32 {
    let (corner, within) = (at.floor().as_ivec2(), at - at.floor());
    let along = |start| land.height(start).lerp(land.height(start + IVec2::X), within.x);
    along(corner).lerp(along(corner + IVec2::Y), within.y)
}
