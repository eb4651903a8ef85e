//! Works out the texels of a sheet: tint, light and shore.

use glam::{UVec3, Vec3, Vec3A};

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
    /// White land under a warm sun and a blue sky. Level ground is fully lit with the sun 30° high.
    pub fn under(sun: Vec3) -> Self {
        Self {
            sun,
            sunlight: Vec3::new(1.15, 1.08, 0.9),
            ambient: Vec3::new(0.42, 0.46, 0.56),
            tints: vec![],
        }
    }

    #[inline]
    pub(super) fn light(&self, normal: Vec3, sunshine: f32) -> Vec3A {
        Vec3A::from(self.ambient)
            + Vec3A::from(self.sunlight) * (sunshine * normal.dot(self.sun).max(0.0))
    }
}

pub struct Brush {
    pub look: Look,
    shadows: Shadows,
    // Working room.
    lifts: Vec<f32>,
    distances: Vec<f32>,
    texels: Vec<[u8; 4]>,
}

impl Brush {
    pub fn new(ground: &Ground, mut look: Look) -> Self {
        look.sun = look.sun.normalize_or_zero();
        let (lifts, distances, texels) = Default::default();
        Self { shadows: Shadows::cast(ground, look.sun), look, lifts, distances, texels }
    }

    pub fn paint(&mut self, ground: &Ground, lattice: Lattice) -> &[[u8; 4]] {
        let may_end = self.color(ground, lattice) <= ground.floor || ground.field.has_outside();
        if may_end {
            let wide = lattice.widened(2);
            self.lifts.clear();
            wide.samples(ground).for_each(|sample| self.lifts.push(ground.lift(sample)));
            shore::mark(&self.lifts, wide.size.x as usize, &mut self.distances, &mut self.texels);
        }
        &self.texels
    }

    /// Gives the lowest height that it met.
    fn color(&mut self, ground: &Ground, lattice: Lattice) -> f32 {
        let (Self { look, shadows, texels, .. }, [low, high]) = (self, ground.bounds());
        let shore = if ground.floor.is_finite() { ground.floor } else { low.y };
        let last_tint = look.tints.len().saturating_sub(1);
        let per_height = last_tint as f32 / (high.y - shore).max(0.001);
        // Slopes over a texel's whole width would wash the relief out.
        let reach = (lattice.step as u32 / 4).max(1);
        texels.clear();
        lattice.samples(ground).fold(f32::INFINITY, |lowest, sample| {
            let (height, light) = (
                ground.height(sample),
                look.light(ground.normal(sample, reach), shadows.light(sample)),
            );
            let tint = look
                .tints
                .get((((height - shore) * per_height + 0.5) as u32 as usize).min(last_tint));
            let color = (light * Vec3A::from(*tint.unwrap_or(&Vec3::ONE)) * 255.0 + 0.5)
                .as_uvec3()
                .min(UVec3::splat(255));
            texels.push([color.x as u8, color.y as u8, color.z as u8, u8::MAX]);
            lowest.min(height)
        })
    }
}
