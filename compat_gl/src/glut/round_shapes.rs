//! GLUT's sphere, cone, cylinder and torus: rings of vertices around the z axis.

use std::cell::Cell;
use std::f32::consts::{PI, TAU};
use std::mem::take;
use std::ops::Range;

use glam::{Vec2, Vec3, vec2};

use super::surface::{Vertex, keeping_current_values, primitive};
use crate::api::watch::library_call;
use crate::*;

/// More divisions count as this many, which bounds a shape's time and memory.
const MOST_DIVISIONS: GLint = 1024;

/// A sphere around the origin, with its poles on the z axis.
///
/// Counts above 1,024 count as that. It takes 1 slice and 2 stacks to draw anything.
#[track_caller]
pub fn glutSolidSphere(radius: GLdouble, slices: GLint, stacks: GLint) {
    library_call!(glutSolidSphere(radius, slices, stacks));
    let Some(shape) = sphere(radius as f32, slices, stacks) else { return };
    keeping_current_values(|| {
        (0..shape.stacks).for_each(|stack| shape.band(stack + 1, stack));
    });
}

/// The lines of [`glutSolidSphere`].
#[track_caller]
pub fn glutWireSphere(radius: GLdouble, slices: GLint, stacks: GLint) {
    library_call!(glutWireSphere(radius, slices, stacks));
    let Some(shape) = sphere(radius as f32, slices, stacks) else { return };
    keeping_current_values(|| {
        (0..shape.slices)
            .for_each(|slice| shape.meridian(GL_LINE_STRIP, slice, 0..shape.stacks + 1));
        shape.rings(1..shape.stacks);
    });
}

/// A closed cone with a base of radius `base` at z = 0, and its tip at z = `height`.
///
/// Counts above 1,024 count as that. It takes 1 slice and 1 stack to draw anything.
#[track_caller]
pub fn glutSolidCone(base: GLdouble, height: GLdouble, slices: GLint, stacks: GLint) {
    library_call!(glutSolidCone(base, height, slices, stacks));
    let Some(shape) = cone(base as f32, height as f32, slices, stacks) else { return };
    keeping_current_values(|| {
        shape.bottom();
        shape.side();
    });
}

/// The lines of [`glutSolidCone`].
#[track_caller]
pub fn glutWireCone(base: GLdouble, height: GLdouble, slices: GLint, stacks: GLint) {
    library_call!(glutWireCone(base, height, slices, stacks));
    let Some(shape) = cone(base as f32, height as f32, slices, stacks) else { return };
    keeping_current_values(|| {
        shape.straight_meridians();
        shape.rings(0..shape.stacks);
    });
}

/// A closed cylinder from z = 0 to z = `height`.
///
/// Counts above 1,024 count as that. It takes 1 slice and 1 stack to draw anything.
#[track_caller]
pub fn glutSolidCylinder(radius: GLdouble, height: GLdouble, slices: GLint, stacks: GLint) {
    library_call!(glutSolidCylinder(radius, height, slices, stacks));
    let Some(shape) = cylinder(radius as f32, height as f32, slices, stacks) else { return };
    keeping_current_values(|| {
        shape.bottom();
        shape.side();
        shape.top();
    });
}

/// The lines of [`glutSolidCylinder`].
#[track_caller]
pub fn glutWireCylinder(radius: GLdouble, height: GLdouble, slices: GLint, stacks: GLint) {
    library_call!(glutWireCylinder(radius, height, slices, stacks));
    let Some(shape) = cylinder(radius as f32, height as f32, slices, stacks) else { return };
    keeping_current_values(|| {
        shape.straight_meridians();
        shape.rings(0..shape.stacks + 1);
    });
}

/// A tube of `inner_radius` along a circle of `outer_radius` around the z axis.
///
/// Counts above 1,024 count as that. It takes 2 sides and 2 rings to draw anything.
#[track_caller]
pub fn glutSolidTorus(inner_radius: GLdouble, outer_radius: GLdouble, sides: GLint, rings: GLint) {
    library_call!(glutSolidTorus(inner_radius, outer_radius, sides, rings));
    let Some(shape) = torus(inner_radius as f32, outer_radius as f32, sides, rings) else { return };
    keeping_current_values(|| {
        shape.side();
    });
}

/// The lines of [`glutSolidTorus`].
#[track_caller]
pub fn glutWireTorus(inner_radius: GLdouble, outer_radius: GLdouble, sides: GLint, rings: GLint) {
    library_call!(glutWireTorus(inner_radius, outer_radius, sides, rings));
    let Some(shape) = torus(inner_radius as f32, outer_radius as f32, sides, rings) else { return };
    keeping_current_values(|| {
        (0..shape.slices).for_each(|slice| shape.meridian(GL_LINE_LOOP, slice, 0..shape.stacks));
        shape.rings(0..shape.stacks);
    });
}

fn sphere(radius: f32, slices: GLint, stacks: GLint) -> Option<Lathe> {
    let stacks = divisions(stacks, 2)?;
    let profile = |stack| {
        let (sin, cos) = (PI / stacks as f32 * stack as f32).sin_cos();
        let normal = if stack == stacks { Vec2::NEG_Y } else { vec2(sin, cos) };
        (normal * radius, normal)
    };
    Some(Lathe::new(divisions(slices, 1)?, -TAU, stacks, profile))
}

fn cone(base: f32, height: f32, slices: GLint, stacks: GLint) -> Option<Lathe> {
    let normal = vec2(height, base).normalize_or_zero();
    straight(vec2(base, 0.0), vec2(0.0, height), normal, slices, stacks)
}

fn cylinder(radius: f32, height: f32, slices: GLint, stacks: GLint) -> Option<Lathe> {
    straight(vec2(radius, 0.0), vec2(radius, height), Vec2::X, slices, stacks)
}

fn straight(from: Vec2, to: Vec2, normal: Vec2, slices: GLint, stacks: GLint) -> Option<Lathe> {
    let stacks = divisions(stacks, 1)?;
    let profile = |stack| (from + (to - from) * (stack as f32 / stacks as f32), normal);
    Some(Lathe::new(divisions(slices, 1)?, -TAU, stacks, profile))
}

fn torus(tube: f32, radius: f32, sides: GLint, rings: GLint) -> Option<Lathe> {
    let sides = divisions(sides, 2)?;
    let profile = |side| {
        let normal = on_circle(-TAU, side, sides);
        (vec2(radius, 0.0) + normal * tube, normal)
    };
    Some(Lathe::new(divisions(rings, 2)?, TAU, sides, profile))
}

fn divisions(count: GLint, least: GLint) -> Option<usize> {
    (count >= least).then(|| count.min(MOST_DIVISIONS) as usize)
}

/// The last step ends exactly where the first began.
fn on_circle(turn: f32, step: usize, steps: usize) -> Vec2 {
    Vec2::from_angle(turn / steps as f32 * (step % steps) as f32)
}

/// A profile, turned about the z axis.
struct Lathe {
    slices: usize,
    stacks: usize,
    /// The direction of each slice's edge, with the first repeated at the end.
    directions: Vec<Vec2>,
    /// The position and normal of each ring, as distance from the axis and z.
    profile: Vec<(Vec2, Vec2)>,
}

type Tables = (Vec<Vec2>, Vec<(Vec2, Vec2)>);

thread_local! {
    /// The last lathe's, so that a steady frame allocates nothing.
    static SPARE_TABLES: Cell<Tables> = Cell::default();
}

impl Drop for Lathe {
    fn drop(&mut self) {
        let tables = (take(&mut self.directions), take(&mut self.profile));
        _ = SPARE_TABLES.try_with(|spare| spare.set(tables));
    }
}

impl Lathe {
    fn new(
        slices: usize,
        turn: f32,
        stacks: usize,
        profile: impl Fn(usize) -> (Vec2, Vec2),
    ) -> Self {
        let mut tables = SPARE_TABLES.try_with(Cell::take).unwrap_or_default();
        tables.0.splice(.., (0..=slices).map(|slice| on_circle(turn, slice, slices)));
        tables.1.splice(.., (0..=stacks).map(profile));
        Self { slices, stacks, directions: tables.0, profile: tables.1 }
    }

    fn vertex(&self, slice: usize, ring: usize) -> Vertex {
        let turn = |point: Vec2| (self.directions[slice] * point.x).extend(point.y);
        let (position, normal) = self.profile[ring];
        Vertex::new(turn(position), turn(normal))
    }

    fn strip(&self, pair: impl Fn(usize) -> [Vertex; 2]) {
        primitive(GL_TRIANGLE_STRIP, (0..=self.slices).flat_map(pair));
    }

    fn band(&self, first: usize, second: usize) {
        self.strip(|slice| [self.vertex(slice, first), self.vertex(slice, second)]);
    }

    fn side(&self) {
        (0..self.stacks).for_each(|stack| self.band(stack, stack + 1));
    }

    fn bottom(&self) {
        self.strip(|slice| self.spoke(slice, 0, Vec3::NEG_Z));
    }

    fn top(&self) {
        self.strip(|slice| {
            let [centre, rim] = self.spoke(slice, self.stacks, Vec3::Z);
            [rim, centre]
        });
    }

    /// From the centre of a flat cap to its rim.
    fn spoke(&self, slice: usize, ring: usize, normal: Vec3) -> [Vertex; 2] {
        let rim = self.vertex(slice, ring).position;
        [Vec3::Z * rim.z, rim].map(|position| Vertex::new(position, normal))
    }

    fn rings(&self, rings: Range<usize>) {
        for ring in rings {
            primitive(GL_LINE_LOOP, (0..self.slices).map(|slice| self.vertex(slice, ring)));
        }
    }

    fn meridian(&self, mode: GLenum, slice: usize, rings: Range<usize>) {
        primitive(mode, rings.map(|ring| self.vertex(slice, ring)));
    }

    fn straight_meridians(&self) {
        let ends = |slice| [self.vertex(slice, 0), self.vertex(slice, self.stacks)];
        primitive(GL_LINES, (0..self.slices).flat_map(ends));
    }
}
