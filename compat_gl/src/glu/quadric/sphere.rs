//! Spheres.

use std::f64::consts::PI;

use super::*;
use crate::{GL_LINE_STRIP, GL_POINTS, GL_QUAD_STRIP, GL_TRIANGLE_FAN, GLdouble, glVertex3f};

/// Draws a sphere around the origin, with its poles on Z.
pub fn gluSphere(quad: &GLUquadric, radius: GLdouble, slices: GLint, stacks: GLint) {
    let (slices, stacks) = (slices.min(MAX_DIVISIONS), stacks.min(MAX_DIVISIONS));
    if slices < 2 || stacks < 1 || radius < 0.0 {
        return;
    }
    let sphere = Sphere { quad, radius, slices, stacks };
    match quad.style {
        GLU_FILL => sphere.fill(),
        GLU_POINT => sphere.points(),
        _ => sphere.lines(),
    }
}

/// Stack 0 is the pole at +Z.
struct Sphere<'a> {
    quad: &'a GLUquadric,
    radius: f64,
    slices: GLint,
    stacks: GLint,
}

impl Sphere<'_> {
    fn fill(&self) {
        // A fan has one vertex at its pole, where a texture needs one for each slice.
        if self.quad.is_textured {
            (0..self.stacks).for_each(|stack| self.band(stack));
        } else {
            self.cap(0, 1);
            self.cap(self.stacks, self.stacks - 1);
            (1..self.stacks - 1).for_each(|stack| self.band(stack));
        }
    }

    fn cap(&self, pole: GLint, rim: GLint) {
        let is_backwards = (pole == 0) != self.quad.is_inside;
        if self.quad.normals == GLU_SMOOTH {
            self.normal(pole, pole, [0.0; 2]);
        }
        glBegin(GL_TRIANGLE_FAN);
        glVertex3f(0.0, 0.0, if pole == 0 { self.radius } else { -self.radius } as f32);
        for n in 0..=self.slices {
            let slice = if is_backwards { self.slices - n } else { n };
            if self.quad.normals == GLU_SMOOTH {
                self.normal(slice, rim, [0.0; 2]);
            } else if !is_backwards || n > 0 {
                self.normal(slice + GLint::from(is_backwards), pole.max(rim), [0.5; 2]);
            }
            self.vertex(slice, rim);
        }
        glEnd();
    }

    fn band(&self, stack: GLint) {
        let [first, second] = self.quad.facing(stack + 1, stack);
        primitive(GL_QUAD_STRIP, 0..=self.slices, |slice| {
            if self.quad.normals == GLU_SMOOTH {
                self.smooth_vertex(slice, first);
                self.smooth_vertex(slice, second);
            } else {
                self.vertex(slice, first);
                self.normal(slice, stack + 1, [0.5; 2]);
                self.vertex(slice, second);
            }
        });
    }

    fn points(&self) {
        primitive(GL_POINTS, 0..=self.stacks, |stack| {
            (0..self.slices).for_each(|slice| self.smooth_vertex(slice, stack));
        });
    }

    fn lines(&self) {
        let lag = self.quad.lag();
        for stack in 1..self.stacks {
            primitive(GL_LINE_STRIP, 0..=self.slices, |slice| {
                self.normal(slice, stack, [lag, 0.0]);
                self.vertex(slice, stack);
            });
        }
        for slice in 0..self.slices {
            primitive(GL_LINE_STRIP, 0..=self.stacks, |stack| {
                self.normal(slice, stack, [0.0, lag]);
                self.vertex(slice, stack);
            });
        }
    }

    fn smooth_vertex(&self, slice: GLint, stack: GLint) {
        self.normal(slice, stack, [0.0; 2]);
        self.vertex(slice, stack);
    }

    fn normal(&self, slice: GLint, stack: GLint, [slice_lag, stack_lag]: [f64; 2]) {
        let [width, z] = (self.down(stack, stack_lag).as_vec2() * self.quad.sign()).to_array();
        let across = around(slice, slice_lag, self.slices).as_vec2() * width;
        self.quad.normal(across.x, across.y, z);
    }

    fn vertex(&self, slice: GLint, stack: GLint) {
        let [width, z] = (self.down(stack, 0.0) * self.radius).as_vec2().to_array();
        let width = if stack % self.stacks == 0 { 0.0 } else { width };
        let across = around(slice, 0.0, self.slices).as_vec2() * width;
        self.quad.tex_coord(1.0 - fraction(slice, self.slices), 1.0 - fraction(stack, self.stacks));
        glVertex3f(across.x, across.y, z);
    }

    /// The sine and cosine of the angle from +Z, `lag` stacks before `stack`.
    fn down(&self, stack: GLint, lag: f64) -> DVec2 {
        sin_cos(PI * (f64::from(stack) - lag) / f64::from(self.stacks))
    }
}
