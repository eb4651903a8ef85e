//! A polygon's contours, and the primitives that fill or outline them.

use std::collections::BTreeMap;
use std::ops::Range;

use glam::DVec3;
use tess2_rust::{ElementType, RenderIndex, Tessellator, WindingRule};

use crate::types::*;

pub struct Polygon {
    pub rule: WindingRule,
    pub is_outline: bool,
    /// Zero if the points decide it.
    pub normal: DVec3,
    points: Vec<DVec3>,
    contours: Vec<Range<usize>>,
}

pub struct Primitive {
    pub mode: GLenum,
    pub corners: Vec<RenderIndex>,
}

impl Primitive {
    fn new(mode: GLenum, indices: impl IntoIterator<Item = u32>) -> Self {
        let corner = |index| RenderIndex { index, is_edge: true };
        Self { mode, corners: indices.into_iter().map(corner).collect() }
    }
}

impl Polygon {
    pub fn new() -> Self {
        let (points, contours) = Default::default();
        Self { rule: WindingRule::Odd, is_outline: false, normal: DVec3::ZERO, points, contours }
    }

    pub fn clear(&mut self) {
        self.points.clear();
        self.contours.clear();
    }

    pub fn add_point(&mut self, point: DVec3) {
        self.points.push(point);
    }

    pub fn close_contour(&mut self) {
        let contour = self.contours.last().map_or(0, |last| last.end)..self.points.len();
        if !contour.is_empty() {
            self.contours.push(contour);
        }
    }

    pub fn point_count(&self) -> usize {
        self.points.len()
    }

    /// The indices of each edge's ends.
    pub fn edges(&self) -> impl Iterator<Item = [usize; 2]> {
        self.contours.iter().flat_map(|&Range { start, end }| {
            (start..end).map(move |from| [from, if from + 1 < end { from + 1 } else { start }])
        })
    }

    /// The direction along a coordinate axis from which the polygon is seen.
    ///
    /// Without a normal, the specification asks for the side from which the contours' signed areas
    /// add up to at least zero. Each edge sweeps a triangle around a point of the plane, and the
    /// components of its vector area are its areas as seen along the three axes. Their sum gives the
    /// side. It may cancel, as in a bow tie, so their magnitudes choose the axis.
    pub fn view(&self) -> DVec3 {
        let (signed, unsigned) = if self.normal == DVec3::ZERO {
            let from_first = |end: usize| self.points[end] - self.points[0];
            let areas = || self.edges().map(|[from, to]| from_first(from).cross(from_first(to)));
            (areas().sum(), areas().map(DVec3::abs).sum())
        } else {
            (self.normal, self.normal.abs())
        };
        let axis = unsigned.max_position();
        if signed[axis] < 0.0 { -DVec3::AXES[axis] } else { DVec3::AXES[axis] }
    }

    /// Returns the polygon's points followed by the new ones, and the primitives.
    pub fn sweep(&self) -> Option<(Vec<DVec3>, Vec<Primitive>)> {
        let mut sweeper = Tessellator::new();
        for contour in &self.contours {
            sweeper.add_contour(3, bytemuck::cast_slice(&self.points[contour.clone()]));
        }
        sweeper.tessellate(self.rule, ElementType::Polygons, 3, 3, Some(self.view().into()));
        let output = sweeper.render_order()?;
        let primitives = match output.indices {
            corners if self.is_outline => outline(&corners),
            corners if corners.is_empty() => Vec::new(),
            corners => vec![Primitive { mode: GL_TRIANGLES, corners }],
        };
        Some((output.vertices.into_iter().map(DVec3::from).collect(), primitives))
    }
}

/// Joins the triangles' outer edges into loops. (The crate's own contours are single triangles.)
fn outline(corners: &[RenderIndex]) -> Vec<Primitive> {
    let mut successors = BTreeMap::<u32, Vec<u32>>::new();
    for &[a, b, c] in corners.as_chunks().0 {
        for (from, to) in [(a, b), (b, c), (c, a)].into_iter().filter(|(from, _)| from.is_edge) {
            successors.entry(from.index).or_default().push(to.index);
        }
    }
    let mut loops = Vec::new();
    for start in Vec::from_iter(successors.keys().copied()) {
        let mut leave = |from: &u32| successors.get_mut(from)?.pop();
        while let Some(second) = leave(&start) {
            let rest =
                std::iter::successors(Some(second), |at| (*at != start).then(|| leave(at))?);
            loops.push(Primitive::new(GL_LINE_LOOP, rest));
        }
    }
    loops
}
