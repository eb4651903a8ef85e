//! Cuts triangles off at the map's edge, and builds the walls below it.

use glam::Vec3;

use super::patch::{Patch, Vertex};

/// A triangle cut by two lines has at most five corners.
#[derive(Clone, Copy)]
struct Polygon {
    corners: [Vertex; 5],
    count: usize,
}

impl Polygon {
    fn edges(&self) -> impl Iterator<Item = (Vertex, Vertex)> {
        (0..self.count).map(|i| (self.corners[i], self.corners[(i + 1) % self.count]))
    }

    /// The part that is no further along `axis` than `limit`.
    fn cut(self, axis: usize, limit: f32) -> Self {
        // Always from the inside out, so that two triangles cut their common edge at the same point.
        let crossing = |inner: Vertex, outer: Vertex| {
            let share = (limit - inner.position[axis]) / (outer.position - inner.position)[axis];
            let mut position = inner.position + (outer.position - inner.position) * share;
            position[axis] = limit;
            Vertex { normal: inner.normal.lerp(outer.normal, share), position }
        };
        let kept = self.edges().flat_map(|(from, to)| {
            let (start, end) = (from.position[axis], to.position[axis]);
            let leaves = (start < limit && end > limit).then(|| crossing(from, to));
            let enters = (start > limit && end < limit).then(|| crossing(to, from));
            (start <= limit).then_some(from).into_iter().chain(leaves.or(enters))
        });
        let mut part = Self { count: 0, ..self };
        for (corner, vertex) in part.corners.iter_mut().zip(kept) {
            *corner = vertex;
            part.count += 1;
        }
        part
    }
}

/// Adds what lies within `bounds` of a triangle that may touch them or reach past their far sides.
pub fn add_triangle(patch: &mut Patch, [low, high]: [Vec3; 2], [a, b, c]: [Vertex; 3]) {
    let polygon = Polygon { corners: [a, b, c, c, c], count: 3 }.cut(0, high.x).cut(2, high.z);
    if polygon.count < 3 {
        return;
    }
    patch.add_polygon(&polygon.corners[..polygon.count]);
    let sides = [(Vec3::NEG_X, low), (Vec3::NEG_Z, low), (Vec3::X, high), (Vec3::Z, high)];
    for (from, to) in polygon.edges() {
        for (normal, corner) in sides {
            if [from, to].iter().all(|end| end.position.dot(normal) == corner.dot(normal)) {
                let (from, to) = (from.position, to.position);
                let wall = [to, from, from.with_y(low.y), to.with_y(low.y)];
                patch.add_polygon(&wall.map(|position| Vertex { normal, position }));
            }
        }
    }
}
