//! Cylinders and cones.

use super::*;
use crate::{GL_LINE_STRIP, GL_POINTS, GL_QUAD_STRIP, GLdouble, glVertex3f};

/// Draws an open tube along Z, from radius `base` at 0 to radius `top` at `height`.
pub fn gluCylinder(
    quad: &GLUquadric,
    base: GLdouble,
    top: GLdouble,
    height: GLdouble,
    slices: GLint,
    stacks: GLint,
) {
    let slices = slices.min(MAX_DIVISIONS);
    let taper = (base - top) as f32;
    let slant = (f64::from(taper * taper) + height * height).sqrt() as f32;
    if slices < 2 || stacks < 1 || base < 0.0 || top < 0.0 || height < 0.0 || slant == 0.0 {
        return;
    }
    let outwards = quad.sign() * (height / f64::from(slant)) as f32;
    let upwards = taper / slant;

    let normal = |slice, lag, z| {
        let across = (around(slice, lag, slices) * f64::from(outwards)).as_vec2();
        quad.normal(across.x, across.y, z);
    };
    let vertex = |slice, stack| {
        let radius = (base - f64::from(taper * fraction(stack, stacks))) as f32;
        let at = around(slice, 0.0, slices).as_vec2() * radius;
        quad.tex_coord(1.0 - fraction(slice, slices), fraction(stack, stacks));
        glVertex3f(at.x, at.y, (f64::from(stack) * height / f64::from(stacks)) as f32);
    };
    let band = |mode, rows: &[GLint]| {
        primitive(mode, 0..=slices, |slice| {
            normal(slice, quad.lag(), upwards);
            rows.iter().for_each(|&stack| vertex(slice, stack));
        });
    };

    match quad.style {
        GLU_FILL => (0..stacks).for_each(|low| band(GL_QUAD_STRIP, &quad.facing(low, low + 1))),
        GLU_POINT => primitive(GL_POINTS, 0..slices, |slice| {
            normal(slice, 0.0, upwards);
            (0..=stacks).for_each(|stack| vertex(slice, stack));
        }),
        style => {
            let inner_rings = if style == GLU_LINE { 1..stacks } else { 0..0 };
            inner_rings.chain([0, stacks]).for_each(|stack| band(GL_LINE_STRIP, &[stack]));
            for slice in 0..slices {
                normal(slice, 0.0, 0.0);
                primitive(GL_LINE_STRIP, 0..=stacks, |stack| vertex(slice, stack));
            }
        }
    }
}
