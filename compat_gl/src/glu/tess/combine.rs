//! Finds the neighbours and weights of each new vertex, of which the sweep tells only the position.

use glam::{DVec2, DVec3, Vec3Swizzles};
use rustc_hash::FxHashMap;

use super::polygon::Polygon;

/// The arguments of one call of the combine callback.
pub struct Blend {
    /// Indices of earlier points.
    pub neighbours: [usize; 4],
    pub weights: [f32; 4],
    /// Otherwise, points in one place are merged.
    pub is_crossing: bool,
}

/// One blend for each of the `points` that follows the polygon's own.
pub fn blends(polygon: &Polygon, points: &[DVec3]) -> Vec<Blend> {
    let first_new = polygon.point_count();
    if points.len() == first_new {
        return Vec::new();
    }
    let flat = flattened(points, polygon.view());
    let edges: Vec<_> = polygon.edges().collect();
    let crossed = nearest_edges(&flat, &edges, first_new);
    // The points on each edge so far, from its start to its end.
    let mut stops: Vec<Vec<usize>> = edges.iter().map(|ends| ends.to_vec()).collect();
    let mut at_place = FxHashMap::<_, Vec<usize>>::default();
    let mut blends = Vec::new();

    for (index, &point) in flat.iter().enumerate() {
        let twins = at_place.entry((point + 0.0).to_array().map(f64::to_bits)).or_default();
        if let Some(pair) = index.checked_sub(first_new).map(|new| crossed[new]) {
            blends.push(if let Some(last) = twins.pop() {
                let first = twins.pop().unwrap_or(last);
                let (neighbours, weights) = ([first, last, first, first], [0.5, 0.5, 0.0, 0.0]);
                Blend { neighbours, weights, is_crossing: false }
            } else {
                let around = pair.map(|edge| split(&mut stops[edge], index, &flat));
                let [[a, b], [c, d]] = around;
                let [[p, q], [r, s]] = around.map(|ends| shares(ends.map(|end| flat[end]), point));
                Blend { neighbours: [a, b, c, d], weights: [p, q, r, s], is_crossing: true }
            });
        }
        twins.push(index);
    }
    blends
}

/// Drops the coordinate along the view, as the sweep does.
fn flattened(points: &[DVec3], view: DVec3) -> Vec<DVec2> {
    let project = [DVec3::yz, DVec3::zx, DVec3::xy][view.abs().max_position()];
    points.iter().copied().map(project).collect()
}

/// For each point from `first_new` on, the two edges that pass closest to it.
fn nearest_edges(points: &[DVec2], edges: &[[usize; 2]], first_new: usize) -> Vec<[usize; 2]> {
    let new = &points[first_new..];
    let mut by_x = Vec::from_iter(0..new.len());
    by_x.sort_by(|&a, &b| new[a].x.total_cmp(&new[b].x));
    let mut nearest = vec![[(f64::INFINITY, 0); 2]; new.len()];
    for (edge, ends) in edges.iter().enumerate() {
        let [from, to] = ends.map(|end| points[end]);
        // Rounding may put a crossing just beside a vertical edge.
        let slack = 1e-9 * from.abs().max(to.abs()).max_element();
        let (left, right) = (from.x.min(to.x) - slack, from.x.max(to.x) + slack);
        let candidates = &by_x[by_x.partition_point(|&index| new[index].x < left)..];
        for &index in candidates.iter().take_while(|&&index| new[index].x <= right) {
            let along = (new[index] - from).dot(to - from) / from.distance_squared(to);
            let distance = from.lerp(to, along.clamp(0.0, 1.0)).distance_squared(new[index]);
            let [best, second] = &mut nearest[index];
            if distance < best.0 {
                (*best, *second) = ((distance, edge), *best);
            } else if distance < second.0 {
                *second = (distance, edge);
            }
        }
    }
    nearest.iter().map(|pair| pair.map(|(_, edge)| edge)).collect()
}

/// Adds a point to an edge, and returns those on either side of it. They may be earlier crossings.
fn split(stops: &mut Vec<usize>, index: usize, points: &[DVec2]) -> [usize; 2] {
    let start = points[stops[0]];
    let reach = |stop: usize| start.distance_squared(points[stop]);
    let place = stops.partition_point(|&stop| reach(stop) < reach(index)).clamp(1, stops.len() - 1);
    let mut around = [stops[place - 1], stops[place]];
    stops.insert(place, index);
    // Both of a crossing's edges are the same one only in a degenerate polygon.
    around.iter_mut().filter(|stop| **stop == index).for_each(|stop| *stop = stops[0]);
    around
}

/// The weights of an edge's ends at a point on it. They sum to a half.
fn shares([from, to]: [DVec2; 2], point: DVec2) -> [f32; 2] {
    let (before, after) = (from.distance(point), to.distance(point));
    if before + after == 0.0 {
        return [0.25; 2];
    }
    [after, before].map(|length| (0.5 * length / (before + after)) as f32)
}
