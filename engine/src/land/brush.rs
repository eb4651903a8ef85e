//! Works out the texels of a sheet: tint, light and shore.

use glam::{Vec3, Vec3A, Vec3Swizzles, uvec2};

use super::shadows::Shadows;
use super::sheet::Lattice;
use super::{Ground, shore};

/// The light and the colours of a [`Painting`](super::Painting).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Look {
    /// The direction towards the sun.
    pub sun: Vec3,
    /// The light on ground that faces the sun, without the ambient.
    pub sunlight: Vec3,
    /// The light in the shade.
    pub ambient: Vec3,
    /// Colours from the shore up to the summit. With none, the land is white.
    pub tints: Vec<Vec3>,
}

impl Look {
    /// White land under a warm sun and a blue sky. Level ground is fully lit once the sun is 30° high.
    pub fn under(sun: Vec3) -> Self {
        let (sunlight, ambient) = (Vec3::new(1.15, 1.08, 0.9), Vec3::new(0.42, 0.46, 0.56));
        let exposure = (ambient.y + sunlight.y * sun.normalize_or_zero().y).max(1.0).recip();
        Self { sun, sunlight: sunlight * exposure, ambient: ambient * exposure, tints: vec![] }
    }

    #[inline]
    pub(super) fn light(&self, normal: Vec3A, sunshine: f32) -> Vec3A {
        Vec3A::from(self.ambient)
            + Vec3A::from(self.sunlight) * (sunshine * normal.dot(self.sun.into()).max(0.0))
    }
}

pub struct Brush {
    pub look: Look,
    shadows: Shadows,
    // Working room.
    /// A row's columns, those to their west, and those to their east.
    columns: [Vec<u32>; 3],
    /// The heights there, and then those to the north and to the south.
    heights: [Vec<f32>; 5],
    lifts: Vec<f32>,
    distances: Vec<f32>,
    texels: Vec<[u8; 4]>,
}

impl Brush {
    pub fn new(ground: &Ground, mut look: Look) -> Self {
        look.sun = look.sun.normalize_or_zero();
        let (columns, heights, lifts, distances, texels) = Default::default();
        Self {
            shadows: Shadows::cast(ground, look.sun),
            look,
            columns,
            heights,
            lifts,
            distances,
            texels,
        }
    }

    pub fn paint(&mut self, ground: &Ground, lattice: Lattice) -> &[[u8; 4]] {
        let may_end = self.color(ground, lattice) <= ground.floor || ground.field.has_outside();
        if may_end {
            let (wide, cell) =
                (lattice.widened(2), lattice.step as f32 * ground.scale.xz().max_element());
            self.lifts.clear();
            for row in wide.along(ground, 1, 0) {
                self.lifts.extend(
                    wide.along(ground, 0, 0).map(|column| ground.lift(uvec2(column, row)) / cell),
                );
            }
            shore::mark(&self.lifts, wide.size.x as usize, &mut self.distances, &mut self.texels);
        }
        &self.texels
    }

    /// Gives the lowest height that it met.
    fn color(&mut self, ground @ Ground { field, scale, .. }: &Ground, lattice: Lattice) -> f32 {
        let (Self { look, shadows, columns, heights, texels, .. }, [low, high]) =
            (self, field.range());
        let shore = if ground.floor.is_finite() { ground.floor / scale.y } else { low };
        let last_tint = look.tints.len().saturating_sub(1);
        let per_height = last_tint as f32 / (high - shore).max(f32::MIN_POSITIVE.sqrt());
        // Slopes over a texel's whole width would wash the relief out.
        let reach = (lattice.step / 4).max(1);
        for (columns, by) in columns.iter_mut().zip([0, -reach, reach]) {
            columns.clear();
            columns.extend(lattice.along(ground, 0, by));
        }
        let ([rows, norths, souths], mut lowest) =
            ([0, -reach, reach].map(|by| lattice.along(ground, 1, by)), high);
        texels.clear();
        for (row, (north, south)) in rows.zip(norths.zip(souths)) {
            let places = [(row, 0), (row, 1), (row, 2), (north, 0), (south, 0)];
            for (heights, (row, which)) in heights.iter_mut().zip(places) {
                field.gather(row, &columns[which], heights);
            }
            let [own, west, east, above, below] = &*heights;
            texels.extend(columns[0].iter().enumerate().map(|(i, &column)| {
                let runs =
                    Vec3A::new((columns[2][i] - columns[1][i]) as f32, 1.0, (south - north) as f32);
                let falls = Vec3A::new(west[i] - east[i], 1.0, above[i] - below[i]);
                let normal = (falls * scale.y / (runs * Vec3A::from(*scale))).normalize();
                let light = look.light(normal, shadows.light(uvec2(column, row)));
                let tint = (((own[i] - shore) * per_height + 0.5) as u32 as usize).min(last_tint);
                lowest = if own[i] < lowest { own[i] } else { lowest };
                opaque(light * Vec3A::from(*look.tints.get(tint).unwrap_or(&Vec3::ONE)))
            }));
        }
        lowest * scale.y
    }
}

#[inline]
fn opaque(color: Vec3A) -> [u8; 4] {
    /// In a sum with this, a float's lowest bit counts 1. Casts would take as long as all the rest.
    const WHOLE: f32 = (1 << 23) as f32;
    let sums = color.clamp(Vec3A::ZERO, Vec3A::ONE) * 255.0 + WHOLE;
    let [red, green, blue] = sums.to_array().map(|sum| sum.to_bits() as u8);
    [red, green, blue, u8::MAX]
}
