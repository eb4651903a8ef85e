//! The squares of the map that have a texture each.

use glam::{IVec2, UVec2, Vec3Swizzles, Vec4};

use super::Ground;
use super::chunk::{CELLS, Chunk};

/// A sheet holds a chunk of so many levels above its own.
pub const CHUNK_LEVELS: usize = 5;
pub const MIPMAPS: usize = 4;
const TEXELS: u32 = (CELLS as u32) << CHUNK_LEVELS;
/// It repeats so many of its neighbours' texels, which is one in its last mipmap.
const MARGIN: u32 = 1 << (MIPMAPS - 1);

#[derive(Clone, Copy, PartialEq, Default)]
pub struct Sheet {
    /// 0 has a texel for every sample, and each further level half as many each way.
    pub level: usize,
    at: UVec2,
}

/// Every `step`th sample of a rectangle, which may reach past the map.
#[derive(Clone, Copy)]
pub struct Lattice {
    pub first: IVec2,
    pub step: i32,
    pub size: UVec2,
}

impl Sheet {
    /// The finest one, from `level` up, that holds the chunk.
    pub fn around(chunk: Chunk, level: usize) -> Self {
        let level = level.max(chunk.level.saturating_sub(CHUNK_LEVELS));
        Self { level, at: (chunk.sample(0, 0) / TEXELS) >> level as u32 }
    }

    /// The samples of a mipmap's texels. They are those of the coarser sheet, so no change of sheet shows.
    pub fn lattice(self, ground: &Ground, mipmap: usize) -> Lattice {
        let (level, step) = (self.level as u32, 1 << (self.level + mipmap));
        let texels = ((ground.last >> level) + 1 - self.at * TEXELS).min(UVec2::splat(TEXELS));
        let size = texels.map(|texels| texels.next_multiple_of(MARGIN)) + 2 * MARGIN;
        let corner = ((self.at * TEXELS).as_ivec2() - MARGIN as i32) << level;
        Lattice { first: corner + step / 2, step, size: size >> mipmap as u32 }
    }

    /// The planes that give a place its s and its t.
    pub fn planes(self, ground: &Ground) -> [Vec4; 2] {
        let Lattice { first, step, size } = self.lattice(ground, 0);
        let samples = (size * step as u32).as_vec2();
        let slope = (ground.scale.xz() * samples).recip();
        let middle = (ground.last.as_vec2() / 2.0 + 0.5 - (first - step / 2).as_vec2()) / samples;
        [Vec4::new(slope.x, 0.0, 0.0, middle.x), Vec4::new(0.0, 0.0, slope.y, middle.y)]
    }
}

impl Lattice {
    /// With so many more samples on every side.
    pub fn widened(self, by: u32) -> Self {
        Self { first: self.first - by as i32 * self.step, size: self.size + 2 * by, ..self }
    }

    /// Its columns or its rows, moved by some samples. One past the map is the nearest on it.
    pub fn along(self, ground: &Ground, axis: usize, by: i32) -> impl Iterator<Item = u32> + use<> {
        let (first, last) = (self.first[axis], ground.last[axis] as i32);
        (0..self.size[axis] as i32)
            .map(move |i| ((first + i * self.step).clamp(0, last) + by).clamp(0, last) as u32)
    }
}
