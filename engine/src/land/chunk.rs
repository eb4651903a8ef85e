//! The squares of the quadtree, and the grid of vertices that each has.

use glam::{IVec2, UVec2, Vec2, Vec3Swizzles, Vec4, uvec2};

use super::{Ground, above};

/// Along a chunk's side. Fewer follow the view more closely, and cost more in borders.
pub const CELLS: usize = 16;
pub const POINTS: usize = CELLS + 1;
pub const QUARTERS: [UVec2; 4] = [uvec2(0, 0), uvec2(1, 0), uvec2(0, 1), uvec2(1, 1)];

/// Rows of points, each with its normal and then its height.
pub type Grid = [[Vec4; POINTS]; POINTS];

#[derive(Clone, Copy, PartialEq)]
pub struct Chunk {
    /// 0 has every sample, and each further level every other one.
    pub level: usize,
    /// Among the chunks of its level.
    pub at: UVec2,
}

impl Chunk {
    /// Samples from one point to the next.
    pub fn step(self) -> u32 {
        1 << self.level
    }

    pub fn sample(self, column: usize, row: usize) -> UVec2 {
        (self.at * CELLS as u32 + uvec2(column as u32, row as u32)) * self.step()
    }

    pub fn child(self, quarter: UVec2) -> Option<Self> {
        Some(Self { level: self.level.checked_sub(1)?, at: 2 * self.at + quarter })
    }

    /// One before the first wraps round, to where no map reaches.
    pub fn neighbour(self, offset: IVec2) -> Self {
        Self { at: self.at.wrapping_add_signed(offset), ..self }
    }

    pub fn is_at_rim(self, ground: &Ground) -> bool {
        [0, CELLS].into_iter().any(|corner| ground.is_outermost(self.sample(corner, corner)))
    }

    /// Its own shape. Slopes are taken over its step, so they are as smooth as its cells are large.
    pub fn read(self, ground: &Ground, grid: &mut Grid) {
        for (row, points) in grid.iter_mut().enumerate() {
            for (column, point) in points.iter_mut().enumerate() {
                let sample = self.sample(column, row).min(ground.last);
                let slope = |axis: UVec2| {
                    let before = sample.saturating_sub(axis * self.step());
                    let after = (sample + axis * self.step()).min(ground.last);
                    (ground.height(after) - ground.height(before))
                        / (after - before).dot(axis) as f32
                };
                let slopes = Vec2::new(slope(UVec2::X), slope(UVec2::Y)) / ground.scale.xz();
                *point = above(-slopes, 1.0).normalize().extend(ground.height(sample));
            }
        }
    }
}

/// The same surface as a quarter of `parent`, with twice the points.
pub fn subdivide(parent: &Grid, quarter: UVec2) -> Grid {
    let [left, top] = quarter.to_array().map(|half| half as usize * CELLS / 2);
    std::array::from_fn(|row| {
        let (upper, lower) = (&parent[top + row / 2], &parent[top + row.div_ceil(2)]);
        std::array::from_fn(|column| {
            (upper[left + column / 2] + lower[left + column.div_ceil(2)]) * 0.5
        })
    })
}
