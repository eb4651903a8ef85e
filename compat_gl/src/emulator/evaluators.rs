//! Evaluators (section 5.1): Bézier curves and surfaces that feed the batch.

use std::ops::RangeInclusive;

use glam::Vec4;

use super::Emulator;
use crate::error::*;
use crate::numbers::{Answer, Scalar, padded};
use crate::slot;
use crate::state::{Grid, MAP_KINDS};
use crate::types::*;

pub const MAX_EVAL_ORDER: i32 = 30;

// The kinds of map, in the order of their constants.
const COLOR: usize = 0;
const NORMAL: usize = 2;
const TEXTURE_KINDS: [usize; 4] = [6, 5, 4, 3];
const VERTEX_KINDS: [usize; 2] = [8, 7];
const COMPONENTS: [usize; MAP_KINDS] = [4, 1, 3, 1, 2, 3, 4, 3, 4];

#[derive(Clone, Copy)]
pub struct Axis {
    domain: [f32; 2],
    stride: i32,
    order: i32,
}

impl Axis {
    const INITIAL: Self = Self { domain: [0.0, 1.0], stride: 0, order: 1 };

    pub fn new<T: Scalar>(start: T, end: T, stride: i32, order: i32) -> Self {
        Self { domain: [start.to_f32(), end.to_f32()], stride, order }
    }

    fn fraction(&self, value: f32) -> f32 {
        (value - self.domain[0]) / (self.domain[1] - self.domain[0])
    }
}

impl Grid {
    pub fn new<T: Scalar>(segments: i32, start: T, end: T) -> Self {
        Self { segments, domain: [start.to_f32(), end.to_f32()] }
    }

    fn at(&self, i: i32) -> f32 {
        let [start, end] = self.domain;
        if i == self.segments {
            end
        } else {
            start + i as f32 * ((end - start) / self.segments as f32)
        }
    }
}

/// A curve is a surface of order 1 in v.
struct Map {
    axes: [Axis; 2],
    /// With v running fastest.
    points: Vec<Vec4>,
}

impl Map {
    /// The value, and its derivatives by u and v up to a positive factor.
    fn evaluate(&self, at: [f32; 2]) -> [Vec4; 3] {
        let [u, v] = [0, 1].map(|i| self.axes[i].fraction(at[i]));
        let [mut values, mut slopes] = [[Vec4::ZERO; MAX_EVAL_ORDER as usize]; 2];
        let rows = self.points.chunks(self.axes[1].order as usize);
        let count = rows.len();
        for (i, row) in rows.enumerate() {
            [values[i], slopes[i]] = de_casteljau(row, v);
        }
        let [value, by_u] = de_casteljau(&values[..count], u);
        [value, by_u, de_casteljau(&slopes[..count], u)[0]]
    }
}

/// A point of a Bézier curve, and its tangent.
fn de_casteljau(points: &[Vec4], t: f32) -> [Vec4; 2] {
    let (mut work, mut tangent) = ([Vec4::ZERO; MAX_EVAL_ORDER as usize], Vec4::ZERO);
    work[..points.len()].copy_from_slice(points);
    for len in (1..points.len()).rev() {
        tangent = work[1] - work[0];
        for i in 0..len {
            work[i] = work[i] * (1.0 - t) + work[i + 1] * t;
        }
    }
    [work[0], tangent]
}

/// The curves, then the surfaces.
pub struct Evaluators([[Map; MAP_KINDS]; 2]);

impl Default for Evaluators {
    fn default() -> Self {
        let initial = |kind| match kind {
            COLOR => Vec4::ONE,
            1 => Vec4::X,
            NORMAL => Vec4::Z,
            _ => Vec4::W,
        };
        Self([(); 2].map(|()| {
            std::array::from_fn(|kind| Map {
                axes: [Axis::INITIAL; 2],
                points: vec![initial(kind)],
            })
        }))
    }
}

/// A target's dimensions and kind.
fn locate(target: GLenum) -> Outcome<(usize, usize)> {
    match target {
        GL_MAP1_COLOR_4..=GL_MAP1_VERTEX_4 => Ok((1, (target - GL_MAP1_COLOR_4) as usize)),
        GL_MAP2_COLOR_4..=GL_MAP2_VERTEX_4 => Ok((2, (target - GL_MAP2_COLOR_4) as usize)),
        _ => Err(UNKNOWN_TARGET),
    }
}

/// A target's dimensions, and the components of its points.
pub fn map_shape(target: GLenum) -> Outcome<(usize, usize)> {
    locate(target).map(|(dimensions, kind)| (dimensions, COMPONENTS[kind]))
}

impl Emulator {
    pub fn set_map<T: Scalar>(&mut self, target: GLenum, given: &[Axis], points: &[T]) -> Outcome {
        let is_sound = |axis: &Axis| {
            axis.domain[0] != axis.domain[1] && (1..=MAX_EVAL_ORDER).contains(&axis.order)
        };
        require(
            given.iter().all(is_sound),
            invalid_value("the domain is empty, or the order out of range"),
        )?;
        let (dimensions, kind) = locate(target)?;
        require(dimensions == given.len(), UNKNOWN_TARGET)?;
        let size = COMPONENTS[kind];
        let has_points = !points.is_empty() && given.iter().all(|axis| axis.stride >= size as i32);
        require(has_points, invalid_value("the stride is shorter than a point"))?;
        require(
            self.state.texture.active_unit == 0,
            invalid_operation("maps are set with texture unit 0 active"),
        )?;

        let axes @ [u, v] = [given[0], given.get(1).copied().unwrap_or(Axis::INITIAL)];
        let offsets = |axis: Axis| (0..axis.order as usize).map(move |i| i * axis.stride as usize);
        let point = |start: usize| {
            Vec4::from(padded(&[0, 1, 2, 3].map(|i| points[start + i % size].to_f32())[..size]))
        };
        let points = offsets(u)
            .flat_map(|row| offsets(v).map(move |column| row + column))
            .map(point)
            .collect();
        self.evaluators.0[dimensions - 1][kind] = Map { axes, points };
        Ok(())
    }

    pub fn map_orders(&self, target: GLenum) -> [i32; 2] {
        locate(target).map_or([1; 2], |(dimensions, kind)| {
            self.evaluators.0[dimensions - 1][kind].axes.map(|axis| axis.order)
        })
    }

    pub fn get_map<T: Scalar>(&self, target: GLenum, query: GLenum, output: &mut [T]) -> Outcome {
        let (dimensions, kind) = locate(target)?;
        let Map { axes, points } = &self.evaluators.0[dimensions - 1][kind];
        match query {
            GL_ORDER => Answer::many(&axes.map(|axis| axis.order)).write(output),
            GL_DOMAIN => Answer::many(axes.map(|axis| axis.domain).as_flattened()).write(output),
            GL_COEFF => output
                .chunks_mut(COMPONENTS[kind])
                .zip(points)
                .for_each(|(room, point)| Answer::many(point.as_ref()).write(room)),
            _ => return Err(UNKNOWN_PNAME),
        }
        Ok(())
    }

    pub fn set_grid_1(&mut self, grid: Grid) -> Outcome {
        require(grid.segments > 0, NO_SEGMENTS)?;
        self.state.grids.curve = grid;
        Ok(())
    }

    pub fn set_grid_2(&mut self, grids: [Grid; 2]) -> Outcome {
        require(grids.iter().all(|grid| grid.segments > 0), NO_SEGMENTS)?;
        self.state.grids.surface = grids;
        Ok(())
    }

    /// `at` has one or two coordinates. The current values stay as they are.
    pub fn evaluate(&mut self, at: &[f32]) -> Outcome {
        let (is_surface, enabled) = (at.len() == 2, &self.state.enabled);
        let flags = if is_surface { enabled.surface_maps } else { enabled.curve_maps };
        let (maps, at) = (&self.evaluators.0[at.len() - 1], [at[0], at[at.len() - 1]]);
        let first_enabled = |kinds: &[usize]| kinds.iter().copied().find(|kind| flags[*kind]);
        let Some(kind) = first_enabled(&VERTEX_KINDS) else { return Ok(()) };
        let [position, by_u, by_v] = maps[kind].evaluate(at);

        let mapped = |kinds: &[usize]| {
            first_enabled(kinds).map(|kind| (COMPONENTS[kind], maps[kind].evaluate(at)[0]))
        };
        let tangent = |slope: Vec4| {
            if COMPONENTS[kind] == 4 { slope * position.w - position * slope.w } else { slope }
                .truncate()
        };
        let automatic = (is_surface && enabled.auto_normal)
            .then(|| (3, tangent(by_u).cross(tangent(by_v)).normalize_or_zero().extend(1.0)));
        let values = [
            (slot::COLOR, mapped(&[COLOR])),
            (slot::NORMAL, automatic.or_else(|| mapped(&[NORMAL]))),
            (slot::TEX_COORD, mapped(&TEXTURE_KINDS)),
        ];

        let current = values.map(|(slot, _)| self.batch.current(slot));
        let exact = |size: usize, value: Vec4| padded(&value.as_ref()[..size]);
        for (slot, (size, value)) in
            values.into_iter().filter_map(|(slot, value)| Some((slot, value?)))
        {
            self.batch.attribute(slot, size, exact(size, value));
        }
        self.batch.attribute(slot::POSITION, COMPONENTS[kind], exact(COMPONENTS[kind], position));
        for ((slot, _), old) in
            values.into_iter().zip(current).filter(|((_, value), _)| value.is_some())
        {
            self.batch.restore(slot, old);
        }
        Ok(())
    }

    pub fn evaluate_grid_point(&mut self, point: &[i32]) -> Outcome {
        let grids = &self.state.grids;
        match *point {
            [i, j] => self.evaluate(&[grids.surface[0].at(i), grids.surface[1].at(j)]),
            _ => self.evaluate(&[grids.curve.at(point[0])]),
        }
    }

    fn evaluate_primitive<const N: usize>(
        &mut self,
        mode: GLenum,
        mut points: impl Iterator<Item = [i32; N]>,
    ) -> Outcome {
        self.begin(mode)?;
        points.try_for_each(|point| self.evaluate_grid_point(&point))?;
        self.end()
    }

    pub fn evaluate_mesh_1(&mut self, mode: GLenum, range: RangeInclusive<i32>) -> Outcome {
        let mode =
            if one_of(mode, &[GL_POINT, GL_LINE])? == GL_POINT { GL_POINTS } else { GL_LINE_STRIP };
        self.evaluate_primitive(mode, range.map(|i| [i]))
    }

    pub fn evaluate_mesh_2(
        &mut self,
        mode: GLenum,
        columns: RangeInclusive<i32>,
        rows: RangeInclusive<i32>,
    ) -> Outcome {
        let row = |j| columns.clone().map(move |i| [i, j]);
        match one_of(mode, &[GL_POINT, GL_LINE, GL_FILL])? {
            GL_POINT => self.evaluate_primitive(GL_POINTS, rows.flat_map(row)),
            GL_LINE => {
                rows.clone().try_for_each(|j| self.evaluate_primitive(GL_LINE_STRIP, row(j)))?;
                columns.clone().try_for_each(|i| {
                    self.evaluate_primitive(GL_LINE_STRIP, rows.clone().map(|j| [i, j]))
                })
            }
            // The specification has quad strips here. Mesa draws triangle strips, and is the reference.
            _ => (*rows.start()..*rows.end()).try_for_each(|j| {
                self.evaluate_primitive(
                    GL_TRIANGLE_STRIP,
                    row(j).flat_map(|[i, j]| [[i, j], [i, j + 1]]),
                )
            }),
        }
    }
}

const NO_SEGMENTS: Error = invalid_value("a grid needs at least one segment");
