//! A polygon's contours, and the primitives that fill or outline them.

use std::collections::BTreeMap;
use std::ops::Range;

use glam::DVec3;
use tess2_rust::{ElementType, RenderIndex, Tessellator, WindingRule};

use crate::types::*;

/// libGLU tries a fan for a lone contour of up to this many points.
const MAX_FAN: usize = 100;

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

    /// The given normal, or else one of the points' plane, on either side of it.
    pub fn plane_normal(&self) -> DVec3 {
        if self.normal != DVec3::ZERO {
            return self.normal;
        }
        let add =
            |sum: DVec3, next: DVec3| if sum.dot(next) < 0.0 { sum - next } else { sum + next };
        self.fan_normals().fold(DVec3::ZERO, add)
    }

    fn fan_normals(&self) -> impl Iterator<Item = DVec3> {
        let spokes = self.points.windows(2).skip(1);
        spokes.map(|pair| (pair[0] - self.points[0]).cross(pair[1] - self.points[0]))
    }

    /// libGLU's short cut, for one contour whose triangles around its first point all face one way.
    /// It decides the diagonals, and so the shading, of most simple polygons.
    pub fn as_fan(&self) -> Option<Vec<Primitive>> {
        if self.contours.len() > 1 || self.points.len() > MAX_FAN {
            return None;
        }
        let normal = self.plane_normal();
        let has_facing = |sign: f64| self.fan_normals().any(|part| sign * part.dot(normal) > 0.0);
        let is_forwards = match (has_facing(1.0), has_facing(-1.0)) {
            (true, true) => return None,
            (false, false) => return Some(Vec::new()),
            (is_forwards, _) => is_forwards,
        };
        let is_inside = match self.rule {
            WindingRule::Odd | WindingRule::NonZero => true,
            WindingRule::Positive => is_forwards,
            WindingRule::Negative => !is_forwards,
            WindingRule::AbsGeqTwo => false,
        };
        let count = self.points.len() as u32;
        let mode = match count {
            _ if self.is_outline => GL_LINE_LOOP,
            3 => GL_TRIANGLES,
            _ => GL_TRIANGLE_FAN,
        };
        let indices = (0..count).map(|i| if is_forwards { i } else { (count - i) % count });
        Some(Vec::from_iter(is_inside.then(|| Primitive::new(mode, indices))))
    }

    /// Tessellates any polygon. Returns its points followed by the new ones, and the primitives.
    pub fn sweep(&self) -> Option<(Vec<DVec3>, Vec<Primitive>)> {
        let mut sweeper = Tessellator::new();
        for contour in &self.contours {
            sweeper.add_contour(3, bytemuck::cast_slice(&self.points[contour.clone()]));
        }
        sweeper.tessellate(self.rule, ElementType::Polygons, 3, 3, Some(self.normal.into()));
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
