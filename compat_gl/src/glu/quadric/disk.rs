//! Disks, rings and their sectors.

use std::f64::consts::PI;

use super::*;
use crate::{GL_LINE_STRIP, GL_POINTS, GL_QUAD_STRIP, GL_TRIANGLE_FAN, GLdouble, glVertex3f};

/// Draws a disk in the plane z = 0, with a hole of radius `inner`.
pub fn gluDisk(quad: &GLUquadric, inner: GLdouble, outer: GLdouble, slices: GLint, loops: GLint) {
    gluPartialDisk(quad, inner, outer, slices, loops, 0.0, 360.0);
}

/// Draws `sweep` degrees of a [`gluDisk`], from `start` degrees clockwise of +Y.
pub fn gluPartialDisk(
    quad: &GLUquadric,
    inner: GLdouble,
    outer: GLdouble,
    slices: GLint,
    loops: GLint,
    start: GLdouble,
    sweep: GLdouble,
) {
    let slices = slices.min(MAX_DIVISIONS);
    if slices < 2 || loops < 1 || outer <= 0.0 || inner < 0.0 || inner > outer {
        return;
    }
    let sweep = if sweep.abs() > 360.0 { 360.0 } else { sweep };
    let (start, sweep) = (start + sweep.min(0.0), sweep.abs());
    let start = f64::from((start / 180.0 * PI) as f32);
    let is_whole = sweep == 360.0;
    let spokes = if is_whole { slices } else { slices + 1 };

    let direction = |slice: GLint| {
        let turn = PI * sweep / 180.0 * f64::from(slice % spokes) / f64::from(slices);
        sin_cos(start + turn).as_vec2()
    };
    // Ring 0 is the rim.
    let vertex = |slice, ring| {
        let direction = direction(slice);
        let radius = (outer - f64::from((outer - inner) as f32 * fraction(ring, loops))) as f32;
        let on_texture = direction * (f64::from(radius) / outer / 2.0) as f32 + 0.5;
        quad.tex_coord(on_texture.x, on_texture.y);
        glVertex3f(radius * direction.x, radius * direction.y, 0.0);
    };
    let circle = |ring| primitive(GL_LINE_STRIP, 0..=slices, |slice| vertex(slice, ring));
    let spoke = |slice| primitive(GL_LINE_STRIP, 0..=loops, |ring| vertex(slice, ring));

    quad.normal(0.0, 0.0, quad.sign());
    match quad.style {
        GLU_FILL => {
            let strips = if inner == 0.0 { loops - 1 } else { loops };
            if inner == 0.0 {
                glBegin(GL_TRIANGLE_FAN);
                quad.tex_coord(0.5, 0.5);
                glVertex3f(0.0, 0.0, 0.0);
                (0..=slices)
                    .for_each(|n| vertex(if quad.is_inside { n } else { slices - n }, strips));
                glEnd();
            }
            for ring in 0..strips {
                primitive(GL_QUAD_STRIP, 0..=slices, |slice| {
                    quad.facing(ring, ring + 1).into_iter().for_each(|ring| vertex(slice, ring));
                });
            }
        }
        GLU_POINT => primitive(GL_POINTS, 0..spokes, |slice| {
            (0..=loops).for_each(|ring| vertex(slice, ring));
        }),
        GLU_LINE if inner == outer => primitive(GL_LINE_STRIP, (0..=slices).map(direction), |to| {
            let at = (to.as_dvec2() * inner).as_vec2();
            quad.tex_coord(to.x / 2.0 + 0.5, to.y / 2.0 + 0.5);
            glVertex3f(at.x, at.y, 0.0);
        }),
        GLU_LINE => {
            (0..=loops).for_each(circle);
            (0..spokes).for_each(spoke);
        }
        _ => {
            if !is_whole {
                spoke(0);
                spoke(slices);
            }
            circle(0);
            if inner != outer {
                circle(loops);
            }
        }
    }
}
