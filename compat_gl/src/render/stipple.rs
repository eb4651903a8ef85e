//! A stipple runs on from one segment to the next, by their lengths in the window. A vertex shader
//! cannot sum those.

use glam::{Vec2, Vec3, Vec4, Vec4Swizzles};

use super::geometry::{Edge, Geometry};
use super::shader::{Pen, Transform, Uniforms};
use super::software::Clipper;
use crate::error::{Outcome, reserve};
use crate::slot;
use crate::state::{State, Viewport};

pub struct Counter<'a> {
    geometry: Geometry<'a>,
    palettes: &'a Uniforms,
    viewport: &'a Viewport,
    clipper: Clipper<'a>,
    /// Each vertex in the window, or NaN if it may be clipped.
    points: &'a [Vec2],
    is_euclidean: bool,
    period: u32,
    steps: u32,
}

impl<'a> Counter<'a> {
    /// `points` is working room.
    pub fn new(
        state: &'a State,
        pen: Pen,
        geometry: Geometry<'a>,
        palettes: &'a Uniforms,
        points: &'a mut Vec<Vec2>,
    ) -> Outcome<Self> {
        let (clipper, [centre, half]) = (Clipper::new(state), state.viewport.centre_and_half());
        points.clear();
        reserve(points, geometry.rows().len())?;
        let project = |clip: Vec4| match clipper.is_surely_inside(clip) {
            true => (clip * clip.w.recip() * half + centre).xy(),
            false => Vec2::NAN,
        };
        match (&palettes.transforms[..], geometry.format) {
            // The usual case gets a loop of its own.
            (&[Transform { to_clip, .. }], format) if format.size(slot::POSITION) == 3 => points
                .extend(
                    geometry.rows().map(|row| project(to_clip * Vec3::from_slice(row).extend(1.0))),
                ),
            (all, format) => points.extend(
                geometry
                    .rows()
                    .map(|row| project(all[format.matrix(row)].to_clip * format.position(row))),
            ),
        }
        let (is_euclidean, period) = (pen == Pen::Smooth, 16 * state.line.stipple_factor as u32);
        Ok(Self {
            geometry,
            palettes,
            viewport: &state.viewport,
            clipper,
            points,
            is_euclidean,
            period,
            steps: 0,
        })
    }

    /// Gives the count at its start.
    #[inline(always)]
    pub fn pass(&mut self, Edge { corners: [a, b, _], is_start, .. }: Edge) -> u32 {
        let mut span = self.points[b as usize] - self.points[a as usize];
        if span.x.is_nan() {
            span = self.clipped_span([a, b]);
        }
        let [across, up] = span.abs().into();
        let length = if self.is_euclidean {
            span.length()
        } else if across > up {
            across
        } else {
            up
        };
        let before = if is_start { 0 } else { self.steps };
        self.steps = (before + whole_steps(length)) % self.period;
        before
    }

    #[cold]
    fn clipped_span(&self, ends: [u32; 2]) -> Vec2 {
        let Geometry { format, vertices, .. } = self.geometry;
        let ends = ends.map(|vertex| {
            let row = &vertices[vertex as usize * format.stride..];
            let transform = &self.palettes.transforms[format.matrix(row)];
            [transform.to_clip, transform.to_eye()].map(|matrix| matrix * format.position(row))
        });
        let ([first, last], project) =
            (ends.map(|[clip, _]| clip), |clip| self.viewport.project(clip).xy());
        let span = |[a, b]: [f32; 2]| {
            project(last + (first - last) * b) - project(first + (last - first) * a)
        };
        self.clipper.cuts(ends).map_or(Vec2::ZERO, span)
    }
}

/// Rounds up. `ceil` is a library call on the oldest x86-64, and so is slower than all the rest.
#[inline(always)]
fn whole_steps(length: f32) -> u32 {
    /// In a sum with this, a float's lowest bit counts 1.
    const WHOLE: f32 = (1 << 23) as f32;
    let nearest = length + WHOLE;
    (nearest.to_bits() & 0xFFFF) + u32::from(nearest - WHOLE < length)
}
