//! Joins shaded vertices into primitives, then clips, culls and outlines them.

use super::{Clipper, Sink, Vertex};
use crate::geometry::{Class, Primitive, Topology};
use crate::state::State;
use crate::types::*;

/// Two steps of a 24-bit depth buffer.
const DEPTH_UNIT: f32 = 2.0 / (1 << 24) as f32;

pub struct Assembler<'a, S> {
    pub state: &'a State,
    pub sink: &'a mut S,
    /// Working room for clipped polygons.
    pub corners: &'a mut [Vec<Vertex>; 2],
}

impl<S: Sink> Assembler<'_, S> {
    pub fn assemble<'v>(
        &mut self,
        class: Class,
        primitives: &[Primitive],
        vertex: impl Fn(u32) -> &'v Vertex,
    ) {
        let clipper = Clipper::new(self.state);
        for primitive in primitives {
            match class {
                Class::Points => {
                    for point in (primitive.first..primitive.end())
                        .map(&vertex)
                        .filter(|point| clipper.outside(point) == 0)
                    {
                        self.sink.point(&Vertex {
                            position: self.state.viewport.project(point.position),
                            ..*point
                        });
                    }
                }
                Class::Lines => primitive.for_each_line(|ends, is_start| {
                    self.line(&clipper, ends.map(&vertex), is_start)
                }),
                Class::Polygons => {
                    primitive.for_each_triangle(Topology::FromLastCorner, |corners, outline| {
                        self.triangle(
                            &clipper,
                            corners.map(&vertex),
                            outline,
                            primitive.heeds_edge_flags(),
                        );
                    })
                }
            }
        }
    }

    fn line(&mut self, clipper: &Clipper, ends: [&Vertex; 2], is_start: bool) {
        let Some(mut clipped) = clipper.line(ends) else { return };
        for end in &mut clipped {
            end.position = self.state.viewport.project(end.position);
            if self.state.is_flat() {
                end.colors = ends[1].colors;
            }
        }
        self.sink.line(clipped.each_ref(), is_start);
    }

    fn triangle(
        &mut self,
        clipper: &Clipper,
        given: [&Vertex; 3],
        outline: [bool; 3],
        heeds_flags: bool,
    ) {
        let (state, [corners, spare]) = (self.state, &mut *self.corners);
        corners.clear();
        corners.extend(given.iter().zip(outline).map(|(corner, is_outline)| Vertex {
            starts_edge: is_outline && (corner.starts_edge || !heeds_flags),
            ..**corner
        }));
        clipper.polygon(corners, spare);
        corners
            .iter_mut()
            .for_each(|corner| corner.position = state.viewport.project(corner.position));
        let [first, second, third, ..] = &corners[..] else { return };

        let normal = (second.position - first.position)
            .truncate()
            .cross((third.position - first.position).truncate());
        let fan = corners[1..]
            .windows(2)
            .map(|pair| [0, 1].map(|i| (pair[i].position - first.position).truncate()));
        let area: f32 = fan.map(|[a, b]| a.cross(b).z).sum();
        let side = usize::from(area == 0.0 || (area > 0.0) != (state.polygon.front_face == GL_CCW));
        let Some(mode) = state.face_modes()[side] else { return };

        // The driver offsets filled polygons itself.
        let is_offset = (mode == GL_LINE && state.enabled.offset_line)
            || (mode == GL_POINT && state.enabled.offset_point);
        let slope =
            if normal.z == 0.0 { 0.0 } else { (normal.truncate() / normal.z).abs().max_element() };
        let [factor, units] = if is_offset { state.polygon.offset } else { [0.0; 2] };
        for corner in corners.iter_mut() {
            corner.position.z += factor * slope + units * DEPTH_UNIT;
            corner.colors[0] =
                if state.is_flat() { given[2].colors[side] } else { corner.colors[side] };
        }

        let count = corners.len();
        let edges = (0..count).map(|i| [&corners[(i + count - 1) % count], &corners[i]]);
        let edges = edges.filter(|[start, _]| start.starts_edge);
        match mode {
            GL_POINT => corners
                .iter()
                .filter(|corner| corner.starts_edge)
                .for_each(|corner| self.sink.point(corner)),
            // The triangle that holds a polygon's first edge is the one whose last edge is outline.
            GL_LINE => {
                edges.enumerate().for_each(|(i, edge)| self.sink.line(edge, i == 0 && outline[2]))
            }
            _ => corners[1..]
                .windows(2)
                .for_each(|pair| self.sink.triangle([&corners[0], &pair[0], &pair[1]])),
        }
    }
}
