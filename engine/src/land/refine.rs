//! Chooses the chunks for a view, and how far each has come in.

use std::array;

use glam::{Vec3, Vec3Swizzles, ivec2};

use super::cache::Cache;
use super::chunk::{CELLS, Chunk, Grid, QUARTERS, subdivide};
use super::patch::Patch;
use super::piece::Piece;
use super::sheet::{CHUNK_LEVELS, Sheet};
use super::tree::{Measures, Tree};
use super::view::View;
use super::{Ground, above};

/// A chunk starts to come in when its absence would cost this share of the tolerance.
const ONSET: f32 = 0.7;

/// For a chunk and the eight around it, by row and column: how far each has come in, from 0 to 1.
type Weights = [[f32; 3]; 3];

pub type Take<'a> = &'a mut dyn FnMut(&Ground, Sheet, &Patch);

pub struct Refiner<'a> {
    pub ground: &'a Ground,
    pub tree: &'a Tree,
    pub cache: &'a mut Cache,
    pub patch: &'a mut Patch,
    pub view: &'a View,
    /// Then each patch keeps to a sheet, whose texture has the shores.
    pub is_painted: bool,
    /// That of the patch.
    pub sheet: Sheet,
    pub take: Take<'a>,
}

impl Refiner<'_> {
    pub fn run(mut self) {
        let root = self.tree.root();
        let grid = *self.cache.grid(self.ground, root);
        self.visit(root, &grid, [[1.0; 3]; 3], None);
        self.hand_over();
    }

    fn visit(&mut self, chunk: Chunk, grid: &Grid, weights: Weights, sheet: Option<Sheet>) {
        let (mut own_quarters, sheet) = ([None; 4], sheet.or_else(|| self.sharp_sheet(chunk)));
        let middle = self.ground.place(chunk.sample(CELLS / 2, CELLS / 2));
        let nearest =
            usize::from(self.view.eye.x > middle.x) | usize::from(self.view.eye.z > middle.y) << 1;
        for (turn, own) in own_quarters.iter_mut().enumerate() {
            let quarter = QUARTERS[turn ^ nearest];
            match chunk.child(quarter) {
                Some(child) if !self.is_in_view(child) => {}
                Some(child) if self.weight(child) > 0.0 => {
                    let weights = self.weights_around(child);
                    let mut finer = subdivide(grid, quarter);
                    blend(&mut finer, self.cache.grid(self.ground, child), weights);
                    self.visit(child, &finer, weights, sheet);
                }
                _ => *own = Some(quarter),
            }
        }
        let borders = [weights[0][1], weights[1][2], weights[2][1], weights[1][0]];
        let meets_coarser = borders.map(|weight| weight == 0.0);
        if own_quarters == [None; 4] && meets_coarser == [false; 4] {
            return;
        }
        let sheet = sheet.unwrap_or(Sheet::around(chunk, 0));
        if self.is_painted && sheet != self.sheet {
            self.hand_over();
            self.sheet = sheet;
        }
        let floor = if self.is_painted { f32::NEG_INFINITY } else { self.ground.floor };
        Piece { chunk, grid, quarters: own_quarters, meets_coarser, floor }
            .add_to(self.patch, self.ground);
        if self.patch.is_full() {
            self.hand_over();
        }
    }

    /// One that holds the chunk, and is sharp enough, if there is one.
    fn sharp_sheet(&self, chunk: Chunk) -> Option<Sheet> {
        let bounds = self.bounds(chunk, self.tree.get(chunk)?);
        let cells = self.view.texel_at(bounds) / self.ground.scale.xz().max_element();
        let level = ((cells as u32).max(1).ilog2() as usize).min(self.tree.root().level);
        (chunk.level <= level + CHUNK_LEVELS).then(|| Sheet::around(chunk, level))
    }

    fn weights_around(&self, chunk: Chunk) -> Weights {
        [-1, 0, 1].map(|y| [-1, 0, 1].map(|x| self.weight(chunk.neighbour(ivec2(x, y)))))
    }

    /// Never more than the parent's, whose error and box are larger. Off the map nothing holds back.
    fn weight(&self, chunk: Chunk) -> f32 {
        let Some(measures) = self.tree.get(chunk) else { return 1.0 };
        // Its border shapes the cells just outside it too.
        let margin = self.ground.scale.with_y(0.0) * chunk.step() as f32;
        let [low, high] = self.bounds(chunk, measures);
        let bounds = [low - margin, high + margin];
        let need = if self.is_painted {
            // The parent may also be too large for a sharp sheet.
            let texel = margin.max_element() / (1 << (CHUNK_LEVELS - 1)) as f32;
            (measures.error / self.view.allowance(bounds))
                .max(ONSET * texel / self.view.texel_at(bounds))
        } else {
            measures.shaded_error / self.view.least_allowance(bounds)
        };
        ((need - ONSET) / (1.0 - ONSET)).clamp(0.0, 1.0)
    }

    fn is_in_view(&self, chunk: Chunk) -> bool {
        self.tree.get(chunk).is_some_and(|measures| {
            let [low, high] = self.bounds(chunk, measures);
            let error = Vec3::Y * self.view.most_allowance([low, high]);
            let floor =
                if chunk.is_at_rim(self.ground) { self.ground.bounds()[0].y } else { low.y };
            let is_drowned = self.is_painted && high.y <= self.ground.floor;
            !is_drowned && self.view.may_see([low.with_y(floor) - error, high + error])
        })
    }

    fn bounds(&self, chunk: Chunk, Measures { low, high, .. }: Measures) -> [Vec3; 2] {
        [(0, low), (CELLS, high)].map(|(i, y)| above(self.ground.place(chunk.sample(i, i)), y))
    }

    fn hand_over(&mut self) {
        if !self.patch.triangles.is_empty() {
            (self.take)(self.ground, self.sheet, self.patch);
        }
        self.patch.vertices.clear();
        self.patch.triangles.clear();
    }
}

/// Moves each point towards its own place, by the least weight of the chunks that share it.
fn blend(grid: &mut Grid, own: &Grid, weights: Weights) {
    let side = |point: usize| usize::from(point > 0) + usize::from(point == CELLS);
    let least: Weights = array::from_fn(|y| {
        array::from_fn(|x| weights[y][x].min(weights[y][1]).min(weights[1][x]).min(weights[1][1]))
    });
    for (row, (points, targets)) in grid.iter_mut().zip(own).enumerate() {
        for (column, (point, target)) in points.iter_mut().zip(targets).enumerate() {
            *point = point.lerp(*target, least[side(row)][side(column)]);
        }
    }
}
