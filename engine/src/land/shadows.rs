//! How much of the sun reaches each place.

use glam::{UVec2, Vec2, Vec3, Vec3Swizzles};

use super::Ground;

/// A larger map's shadows come from every second or fourth sample.
const MAX_CELLS: u32 = 4096;
/// A place is dark at this depth within a shadow, in cells.
const PENUMBRA: f32 = 0.3;

pub struct Shadows {
    /// It has every 2^`level`th sample, and one more past the map.
    level: u32,
    columns: usize,
    light: Vec<u8>,
}

impl Shadows {
    /// One sweep away from the sun, which carries the shadows' upper edge from sample to sample.
    pub fn cast(ground: &Ground, sun: Vec3) -> Self {
        let level = ground.last.max_element().div_ceil(MAX_CELLS).next_power_of_two().ilog2();
        let (step, [columns, rows]) =
            (1 << level, ((ground.last >> level) + 2).to_array().map(|it| it as usize));
        let mut light = vec![if sun.y > 0.0 { u8::MAX } else { 0 }; columns * rows];
        // Towards the sun, as far as the next column or row.
        let cell = ground.scale * Vec3::new(step as f32, 1.0, step as f32);
        let ray = sun / cell / (sun / cell).xz().abs().max_element();
        if sun.y <= 0.0 || !ray.is_finite() {
            return Self { level, columns, light };
        }
        let (slant, is_along_rows) = (ray.xz().abs().min_element(), ray.x.abs() > ray.z.abs());
        let (fading, lowest) =
            (255.0 * cell.y / (PENUMBRA * cell.xz().max_element()), ground.field.range()[0]);
        let [mut before, mut edges] = [(); 2].map(|()| vec![lowest; columns]);
        for turn in 0..rows {
            let row = if ray.z > 0.0 { rows - 1 - turn } else { turn };
            let light = &mut light[row * columns..][..columns];
            ground.field.read_row(row * step, step, &mut edges);
            if ray.x > 0.0 {
                edges.reverse();
            }
            let (mut beside, mut diagonal) = (lowest, lowest);
            for ((edge, &above), light) in edges.iter_mut().zip(&before).zip(&mut *light) {
                let straight = if is_along_rows { beside } else { above };
                let shadow = straight * (1.0 - slant) + (diagonal * slant - ray.y);
                *light = (255.0 - (shadow - *edge) * fading) as u8;
                *edge = if shadow > *edge { shadow } else { *edge };
                (beside, diagonal) = (*edge, above);
            }
            if ray.x > 0.0 {
                light.reverse();
            }
            std::mem::swap(&mut before, &mut edges);
        }
        Self { level, columns, light }
    }

    /// From 0 to 1.
    #[inline(always)]
    pub fn light(&self, sample: UVec2) -> f32 {
        let near = sample >> self.level;
        let at = |x, y| {
            let index = (near.y + y) as usize * self.columns + (near.x + x) as usize;
            self.light.get(index).map_or(1.0, |light| f32::from(*light) * (1.0 / 255.0))
        };
        let past = sample - (near << self.level);
        if past == UVec2::ZERO {
            return at(0, 0);
        }
        let share = past.as_vec2() / (1 << self.level) as f32;
        let [left, right] =
            Vec2::new(at(0, 0), at(1, 0)).lerp(Vec2::new(at(0, 1), at(1, 1)), share.y).into();
        left + (right - left) * share.x
    }
}

#[cfg(test)]
mod tests {
    use glam::{uvec2, vec3};

    use super::*;
    use crate::{heightfield::HeightField, land::Land};

    #[test]
    fn a_tower_shades_as_far_as_it_is_high_under_a_sun_at_45_degrees() {
        for (side, scale) in [(101, Vec3::ONE), (101, vec3(0.5, 1.0, 1.0)), (4200, Vec3::ONE)] {
            let tower = |x: usize, y: usize| {
                if x.abs_diff(50).max(y.abs_diff(50)) < 5 { 16.0 } else { 0.0 }
            };
            let Land { ground, .. } = Land::new(HeightField::from_fn(side, 101, tower), scale);
            for degrees in (0..360).step_by(25) {
                let way = Vec2::from_angle((degrees as f32).to_radians());
                let shadows = Shadows::cast(&ground, vec3(way.x, 1.0, way.y).normalize());
                let light = |distance: f32| {
                    shadows.light((50.0 + way * distance / scale.xz()).round().as_uvec2())
                };
                assert_eq!(
                    [-10.0, -24.5, 10.0].map(light),
                    [0.0, 1.0, 1.0],
                    "{side} {scale} {degrees}"
                );
            }
            let light = |sun| Shadows::cast(&ground, sun).light(uvec2(44, 50));
            assert_eq!([Vec3::Y, vec3(1.0, -0.1, 0.0)].map(light), [1.0, 0.0]);
        }
    }
}
