//! Cuts triangles off at the map's edge and at its floor, and builds the walls.

use glam::Vec3;

use super::Ground;
use super::patch::{Patch, Vertex};

/// A triangle cut by three planes has at most six corners.
#[derive(Clone, Copy)]
struct Polygon {
    corners: [Vertex; 6],
    count: usize,
}

impl Polygon {
    fn edges(&self) -> impl Iterator<Item = (Vertex, Vertex)> {
        (0..self.count).map(|i| (self.corners[i], self.corners[(i + 1) % self.count]))
    }

    /// The part that is not past `limit` on `axis`, in the direction of `sign`.
    fn cut(self, axis: usize, sign: f32, limit: f32) -> Self {
        // Always from the inside out, so that two triangles cut their common edge at the same point.
        let crossing = |inner: Vertex, outer: Vertex| {
            let share = (limit - inner.position[axis]) / (outer.position - inner.position)[axis];
            let mut position = inner.position + (outer.position - inner.position) * share;
            position[axis] = limit;
            Vertex { normal: inner.normal.lerp(outer.normal, share), position }
        };
        let kept = self.edges().flat_map(|(from, to)| {
            let [start, end] = [from, to].map(|vertex| sign * (vertex.position[axis] - limit));
            let leaves = (start < 0.0 && end > 0.0).then(|| crossing(from, to));
            let enters = (start > 0.0 && end < 0.0).then(|| crossing(to, from));
            (start <= 0.0).then_some(from).into_iter().chain(leaves.or(enters))
        });
        let mut part = Self { count: 0, ..self };
        for (corner, vertex) in part.corners.iter_mut().zip(kept) {
            *corner = vertex;
            part.count += 1;
        }
        part
    }
}

/// Adds the part of a triangle that is on the map and above a floor, with any wall below it.
pub fn add_triangle(patch: &mut Patch, ground: &Ground, [a, b, c]: [Vertex; 3], floor: f32) {
    let [low, high] = ground.bounds();
    let triangle = Polygon { corners: [a, b, c, c, c, c], count: 3 };
    let polygon = triangle.cut(0, 1.0, high.x).cut(2, 1.0, high.z).cut(1, -1.0, floor);
    if polygon.count < 3 {
        return;
    }
    patch.add_polygon(&polygon.corners[..polygon.count]);
    let sides = [(Vec3::NEG_X, low), (Vec3::NEG_Z, low), (Vec3::X, high), (Vec3::Z, high)];
    for (from, to) in polygon.edges() {
        for (normal, corner) in sides {
            if [from, to].iter().all(|end| end.position.dot(normal) == corner.dot(normal)) {
                let (from, to) = (from.position, to.position);
                let foot = low.y.max(ground.floor);
                let wall = [to, from, from.with_y(foot), to.with_y(foot)];
                patch.add_polygon(&wall.map(|position| Vertex { normal, position }));
            }
        }
    }
}
