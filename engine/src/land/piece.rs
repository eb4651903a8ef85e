//! Turns a chunk into triangles.

use glam::{UVec2, Vec3Swizzles, Vec4Swizzles};

use super::chunk::{CELLS, Chunk, Grid, POINTS};
use super::patch::{Patch, Vertex};
use super::{Ground, above, rim};

/// In cells.
const KEEL_DEPTH: f32 = 0.125;

/// A point's column and row in its chunk.
type Point = [usize; 2];

/// The part of a chunk that its children leave to it.
pub struct Piece<'a> {
    pub chunk: Chunk,
    pub grid: &'a Grid,
    pub quarters: [Option<UVec2>; 4],
    /// For each border, clockwise from the first row.
    pub meets_coarser: [bool; 4],
    /// It is cut off at this height.
    pub floor: f32,
}

impl Piece<'_> {
    pub fn add_to(&self, patch: &mut Patch, ground: &Ground) {
        let Self { chunk, grid, quarters, meets_coarser, floor } = *self;
        if grid.as_flattened().iter().all(|point| point.w <= floor) {
            return;
        }
        let first = patch.next_index();
        patch.vertices.extend((0..POINTS * POINTS).map(|i| {
            let (column, row) = (i % POINTS, i / POINTS);
            let (point, place) = (grid[row][column], ground.place(chunk.sample(column, row)));
            Vertex { normal: point.xyz(), position: above(place, point.w) }
        }));

        let index = |[column, row]: Point| first + (row * POINTS + column) as u16;
        let is_at_rim = chunk.is_at_rim(ground);
        let add = |patch: &mut Patch, near: [Point; 3], corners: [u16; 3]| {
            let vertex = |corner: u16| &patch.vertices[usize::from(corner)];
            let sunk = corners.into_iter().filter(|&i| vertex(i).position.y <= floor).count();
            let is_outermost = |&[x, y]: &Point| ground.is_outermost(chunk.sample(x, y));
            if sunk == 0 && !(is_at_rim && near.iter().any(is_outermost)) {
                patch.triangles.push(corners);
            } else if sunk < 3 {
                let corners = corners.map(|corner| *vertex(corner));
                rim::add_triangle(patch, ground, corners, floor);
            }
        };
        let triangles = quarters.into_iter().flatten().flat_map(triangles_of_quarter);
        triangles.for_each(|points| add(patch, points, points.map(index)));

        // A point lies on a coarser edge only to within rounding, which leaves pinholes. One flat
        // triangle would close them, but drivers cannot shade it, so a thin keel hangs below.
        let depth = KEEL_DEPTH * chunk.step() as f32 * ground.scale.xz().max_element();
        for points in (0..4).filter(|&border| meets_coarser[border]).flat_map(coarser_edges) {
            let ([start, middle, end], keel) = (points.map(index), patch.next_index());
            let mut lowered = patch.vertices[usize::from(middle)];
            lowered.position.y -= depth;
            patch.vertices.push(lowered);
            for corners in [[start, middle, keel], [middle, end, keel], [end, start, keel]] {
                add(patch, points, corners);
            }
        }
    }
}

/// Cut as [`mesh::grid`](crate::mesh::grid) cuts, so each is a quarter of one of its parent's.
fn triangles_of_quarter(quarter: UVec2) -> impl Iterator<Item = [Point; 3]> {
    const HALF: usize = CELLS / 2;
    let [left, top] = quarter.to_array().map(|half| half as usize * HALF);
    (0..HALF * HALF).flat_map(move |cell| {
        let (x, y) = (left + cell % HALF, top + cell / HALF);
        [[[x, y], [x, y + 1], [x + 1, y + 1]], [[x, y], [x + 1, y + 1], [x + 1, y]]]
    })
}

/// The parent's edges along a border, each with the point in its middle.
fn coarser_edges(border: usize) -> impl Iterator<Item = [Point; 3]> {
    let point = move |i| [[i, 0], [CELLS, i], [CELLS - i, CELLS], [0, CELLS - i]][border];
    (0..CELLS).step_by(2).map(move |i| [i, i + 1, i + 2].map(point))
}
