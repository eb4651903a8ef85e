//! What is known of every chunk before it is drawn: its heights, and what is lost without it.

use glam::{UVec2, Vec3Swizzles, uvec2};

use super::Ground;
use super::chunk::{CELLS, Chunk};

/// Even a flat chunk counts as wrong by the first share of a cell, since fog is worked out at the
/// corners. One that is wrong by `TELLING` of the map's relief counts as the second at least: on
/// low land, tint and shores show what the skyline does not.
const LEAST_ERRORS: [f32; 2] = [0.125, 0.5];
const TELLING: f32 = 0.02;

/// Each covers the chunk's descendants and those next to them, because a chunk that is not fully
/// there holds back its neighbours' borders.
#[derive(Clone, Copy)]
pub struct Measures {
    pub low: f32,
    pub high: f32,
    /// No sample is further than this above or below the parent's surface.
    pub error: f32,
    /// What that counts as where the vertices carry the light, the tint and the shore.
    pub shaded_error: f32,
}

impl Measures {
    const NOTHING: Self =
        Self { low: f32::INFINITY, high: f32::NEG_INFINITY, error: 0.0, shaded_error: 0.0 };

    fn union(self, other: Self) -> Self {
        Self {
            low: lesser(self.low, other.low),
            high: greater(self.high, other.high),
            error: greater(self.error, other.error),
            shaded_error: greater(self.shaded_error, other.shaded_error),
        }
    }
}

struct Level {
    size: UVec2,
    chunks: Vec<Measures>,
}

impl Level {
    fn get(&self, at: UVec2) -> Option<Measures> {
        at.cmplt(self.size).all().then(|| self.chunks[(at.y * self.size.x + at.x) as usize])
    }

    /// The children of the chunk at `parent`, and the ring around them.
    fn around(&self, parent: UVec2) -> Measures {
        let block = (0..16).map(|i| (2 * parent + uvec2(i % 4, i / 4)).wrapping_sub(UVec2::ONE));
        block.filter_map(|at| self.get(at)).fold(Measures::NOTHING, Measures::union)
    }
}

/// From the finest level up to the one with a single chunk.
pub struct Tree(Vec<Level>);

impl Tree {
    pub fn measure(ground: &Ground) -> Self {
        let mut levels = vec![measure_level(ground, 0, None)];
        while let Some(finer) = levels.last().filter(|level| level.size != UVec2::ONE) {
            levels.push(measure_level(ground, levels.len(), Some(finer)));
        }
        Self(levels)
    }

    pub fn root(&self) -> Chunk {
        Chunk { level: self.0.len() - 1, at: UVec2::ZERO }
    }

    /// None off the map.
    pub fn get(&self, chunk: Chunk) -> Option<Measures> {
        self.0[chunk.level].get(chunk.at)
    }
}

fn measure_level(ground: &Ground, level: usize, finer: Option<&Level>) -> Level {
    let step = 1 << level;
    let size = ground.last.map(|cells| cells.div_ceil((CELLS * step) as u32));
    let ([low, high], [flat, telling]) = (ground.field.range(), LEAST_ERRORS);
    let cell = step as f32 * ground.scale.xz().max_element();
    let least_error =
        |error: f32| cell * (telling * error / (TELLING * (high - low))).max(flat).min(telling);
    let mut band = Band::new(size.x as usize * CELLS + 1);
    let mut chunks = Vec::with_capacity(size.element_product() as usize);
    for y in 0..size.y {
        band.scan(|row, heights| {
            ground.field.read_row((y as usize * CELLS + row) * step, step, heights)
        });
        chunks.extend((0..size.x).map(|x| {
            let own = band.chunk(x as usize);
            let below = finer.map_or(Measures::NOTHING, |finer| finer.around(uvec2(x, y)));
            let [low, high, error] = [own.low, own.high, own.error].map(|h| h * ground.scale.y);
            let shaded_error = (error + below.shaded_error).max(least_error(own.error));
            Measures { low, high, error: error + below.error, shaded_error }.union(below)
        }));
    }
    Level { size, chunks }
}

/// A row of chunks, measured column by column, since the processor can do several of those at once.
struct Band {
    rows: [Vec<f32>; 3],
    low: Vec<f32>,
    high: Vec<f32>,
    /// For the even and the odd columns. Each is worked out for all, and read where it applies.
    misses: [Vec<f32>; 2],
}

impl Band {
    fn new(points: usize) -> Self {
        let row = || vec![0.0; points];
        Self { rows: [row(), row(), row()], low: row(), high: row(), misses: [row(), row()] }
    }

    fn scan(&mut self, read: impl Fn(usize, &mut [f32])) {
        let Self { rows: [upper, middle, lower], low, high, misses: [even, odd] } = self;
        read(0, lower);
        low.copy_from_slice(lower);
        high.copy_from_slice(lower);
        even.fill(0.0);
        odd.fill(0.0);
        note_misses(&mut odd[1..], &lower[1..], lower, &lower[2..]);
        for row in (2..=CELLS).step_by(2) {
            std::mem::swap(upper, lower);
            read(row - 1, middle);
            read(row, lower);
            // The parent lacks the middles of its cells' sides, and of their diagonals.
            note_misses(even, middle, upper, lower);
            note_misses(&mut odd[1..], &lower[1..], lower, &lower[2..]);
            note_misses(&mut odd[1..], &middle[1..], upper, &lower[2..]);
            let heights = middle.iter().zip(&*lower);
            for ((low, high), (&a, &b)) in low.iter_mut().zip(&mut *high).zip(heights) {
                (*low, *high) = (lesser(*low, lesser(a, b)), greater(*high, greater(a, b)));
            }
        }
    }

    fn chunk(&self, x: usize) -> Measures {
        (x * CELLS..=(x + 1) * CELLS).fold(Measures::NOTHING, |all, column| {
            let (low, high) = (self.low[column], self.high[column]);
            all.union(Measures {
                low,
                high,
                error: self.misses[column % 2][column],
                shaded_error: 0.0,
            })
        })
    }
}

/// Raises each of `worst` to the distance of a height from the mean of two others.
fn note_misses(worst: &mut [f32], heights: &[f32], before: &[f32], after: &[f32]) {
    for ((worst, height), (a, b)) in worst.iter_mut().zip(heights).zip(before.iter().zip(after)) {
        *worst = greater(*worst, (height - (a + b) * 0.5).abs());
    }
}

// Unlike `f32::min` and `max`, these are one instruction each.
fn lesser(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

fn greater(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}
