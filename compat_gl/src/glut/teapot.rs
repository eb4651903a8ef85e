//! Martin Newell's teapot, from its Bézier patches.

use std::array::from_fn;
use std::sync::LazyLock;

use glam::{Vec3, vec2, vec3};

use super::surface::{Vertex, keeping_current_values, primitive};
use crate::api::watch::library_call;
use crate::*;

/// The points along each side of a patch.
const SOLID_POINTS: usize = 8;
const WIRE_POINTS: usize = 10;

/// A teapot whose body has a radius of `size`, with y up and the spout towards x.
///
/// Each patch has texture coordinates from 0 to 1. As in every GLUT, the faces wind clockwise.
#[track_caller]
pub fn glutSolidTeapot(size: GLdouble) {
    library_call!(glutSolidTeapot(size));
    static GRIDS: LazyLock<Vec<Grid<SOLID_POINTS>>> = LazyLock::new(grids);
    const CELLS: usize = SOLID_POINTS - 1;
    const TRIANGLES: [(usize, usize); 6] = [(0, 0), (1, 0), (1, 1), (0, 0), (1, 1), (0, 1)];
    let corner = |grid: &Grid<SOLID_POINTS>, u: usize, v: usize| Vertex {
        texture: Some(vec2(u as f32, v as f32) / CELLS as f32),
        ..scaled(grid[u][v], size)
    };
    let corners = GRIDS.iter().flat_map(|grid| {
        (0..CELLS * CELLS).flat_map(move |cell| {
            TRIANGLES.map(|(u, v)| corner(grid, cell / CELLS + u, cell % CELLS + v))
        })
    });
    keeping_current_values(|| primitive(GL_TRIANGLES, corners));
}

/// The lines of [`glutSolidTeapot`], on a finer grid and without texture coordinates.
#[track_caller]
pub fn glutWireTeapot(size: GLdouble) {
    library_call!(glutWireTeapot(size));
    static GRIDS: LazyLock<Vec<Grid<WIRE_POINTS>>> = LazyLock::new(grids);
    let columns = GRIDS.iter().flat_map(|grid| (0..WIRE_POINTS).map(|v| grid.map(|row| row[v])));
    let rows = GRIDS.iter().flatten().copied();
    keeping_current_values(|| {
        for line in columns.chain(rows) {
            primitive(GL_LINE_STRIP, line.map(|vertex| scaled(vertex, size)));
        }
    });
}

type Patch = [[Vec3; 4]; 4];
type Grid<const POINTS: usize> = [[Vertex; POINTS]; POINTS];

fn scaled(vertex: Vertex, size: GLdouble) -> Vertex {
    Vertex { position: vertex.position * size as f32, ..vertex }
}

/// All 32 patches at size 1.
fn grids<const POINTS: usize>() -> Vec<Grid<POINTS>> {
    let mut grids = Vec::new();
    for patch in &patches() {
        let step = |point| point as f32 / (POINTS - 1) as f32;
        let mut grid: Grid<POINTS> = from_fn(|u| from_fn(|v| evaluate(patch, step(u), step(v))));
        let [first, .., last] = patch[0];
        // An edge that shrinks to a point has no tangent. It is on the axis, where the pot is level.
        if first == last {
            let normal = Vec3::ZERO.with_y(first.y.signum());
            grid[0].iter_mut().for_each(|vertex| vertex.normal = normal);
        }
        grids.push(grid);
        // A half has both ends of its rows in the plane of symmetry. Any other patch is a quarter.
        if patch.iter().any(|[first, .., last]| first.z != 0.0 || last.z != 0.0) {
            for _ in 0..3 {
                grid = moved(grid, |p| vec3(p.z, p.y, -p.x));
                grids.push(grid);
            }
        } else {
            // Reversing the rows keeps the mirror image's winding.
            grid.reverse();
            grids.push(moved(grid, |p| vec3(p.x, p.y, -p.z)));
        }
    }
    grids
}

fn moved<const POINTS: usize>(grid: Grid<POINTS>, turn: fn(Vec3) -> Vec3) -> Grid<POINTS> {
    grid.map(|row| row.map(|vertex| Vertex::new(turn(vertex.position), turn(vertex.normal))))
}

/// The file's patches, stood upright around the origin and brought to size 1.
fn patches() -> Vec<Patch> {
    const HALF_HEIGHT: f32 = 1.575;
    let lines = include_str!("data/teapot.txt").lines().filter(|line| !line.starts_with('#'));
    let numbers: Vec<f32> = lines
        .flat_map(str::split_whitespace)
        .map(|number| number.parse().expect("the teapot's file holds numbers"))
        .collect();
    let point = |p: &[f32]| vec3(p[0], p[2] - HALF_HEIGHT, -p[1]) / 2.0;
    let patch = |numbers: &[f32]| from_fn(|u| from_fn(|v| point(&numbers[(u * 4 + v) * 3..])));
    numbers.chunks_exact(4 * 4 * 3).map(patch).collect()
}

fn evaluate(patch: &Patch, u: f32, v: f32) -> Vertex {
    let rows = patch.map(|row| bezier(row, v));
    let (position, along_u) = bezier(rows.map(|(point, _)| point), u);
    let (along_v, _) = bezier(rows.map(|(_, tangent)| tangent), u);
    Vertex::new(position, along_v.cross(along_u).normalize_or_zero())
}

/// A cubic curve's point, and the direction of its tangent there.
fn bezier([a, b, c, d]: [Vec3; 4], t: f32) -> (Vec3, Vec3) {
    let [a, b, c] = [a.lerp(b, t), b.lerp(c, t), c.lerp(d, t)];
    let [a, b] = [a.lerp(b, t), b.lerp(c, t)];
    (a.lerp(b, t), b - a)
}
