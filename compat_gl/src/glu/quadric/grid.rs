//! Draws a surface that is cut into slices around Z, and into rings from one end to the other.

use glam::{Vec2, Vec3};

use super::*;
use crate::types::*;
use crate::{glBegin, glEnd, glNormal3f, glTexCoord2f, glVertex3f};

pub trait Surface {
    const CURVATURE: Curvature;
    /// Whether the rings count towards -Z, which turns the faces over.
    const DESCENDS: bool = false;

    /// The last slice and the last ring. Both count from 0.
    fn divisions(&self) -> [GLint; 2];

    /// How many of the slices' edges lie apart. On a closed surface the last is the first.
    fn spokes(&self) -> GLint {
        self.divisions()[0]
    }

    fn point(&self, slice: GLint, ring: GLint) -> Point;

    /// Takes fractions too, for the middle of a facet.
    fn normal(&self, slice: f64, ring: f64) -> Vec3;

    /// The normal that a spoke is lit with as a line.
    fn spoke_normal(&self, slice: f64, ring: f64) -> Vec3 {
        self.normal(slice, ring)
    }

    /// The one point that a ring shrinks to, if a fan should be drawn around it.
    fn hub(&self, _ring: GLint) -> Option<Point> {
        None
    }

    /// The edges that [`GLU_LINE`] or [`GLU_SILHOUETTE`] shows.
    fn lines(&self, style: GLenum) -> impl Iterator<Item = Line>;
}

/// Along what the normal changes, and so how often it is sent.
#[derive(PartialEq)]
pub enum Curvature {
    None,
    AroundZ,
    BothWays,
}

pub struct Point {
    pub position: Vec3,
    pub texture: Vec2,
}

pub enum Line {
    Ring(GLint),
    Spoke(GLint),
}

#[track_caller]
pub fn draw(quad: &GLUquadric, surface: impl Surface) {
    crate::observers::library::for_caller(|| send(quad, surface));
}

fn send<S: Surface>(quad: &GLUquadric, surface: S) {
    let [slices, rings] = surface.divisions();
    let lag = if quad.normals == GLU_FLAT { 0.5 } else { 0.0 };
    let grid = Grid { quad, surface, slices, rings, lag };
    if S::CURVATURE == Curvature::None {
        grid.send_normal(grid.surface.normal(0.0, 0.0));
    }
    match quad.style {
        GLU_FILL => grid.faces(),
        GLU_POINT => grid.points(),
        style => grid.surface.lines(style).for_each(|line| grid.line(line)),
    }
}

struct Grid<'a, S> {
    quad: &'a GLUquadric,
    surface: S,
    slices: GLint,
    rings: GLint,
    /// How far before a vertex its normal is taken. A flat one belongs to the facet that ends there.
    lag: f64,
}

impl<S: Surface> Grid<'_, S> {
    fn faces(&self) {
        let mut bands = 0..self.rings;
        if let Some(hub) = self.surface.hub(0) {
            self.fan(hub, 0, 1);
            bands.start += 1;
        }
        if let Some(hub) = self.surface.hub(self.rings) {
            self.fan(hub, self.rings, self.rings - 1);
            bands.end -= 1;
        }
        bands.for_each(|ring| self.band(ring));
    }

    fn is_turned_over(&self) -> bool {
        S::DESCENDS != self.quad.is_inside
    }

    fn band(&self, ring: GLint) {
        let [first, second] =
            if self.is_turned_over() { [ring + 1, ring] } else { [ring, ring + 1] };
        primitive(GL_QUAD_STRIP, 0..=self.slices, |slice| match S::CURVATURE {
            Curvature::BothWays if self.lag == 0.0 => {
                self.lit_vertex(slice, first);
                self.lit_vertex(slice, second);
            }
            Curvature::BothWays => {
                self.vertex(slice, first);
                self.facet_normal(slice, ring + 1);
                self.vertex(slice, second);
            }
            _ => {
                self.facet_normal(slice, ring + 1);
                self.vertex(slice, first);
                self.vertex(slice, second);
            }
        });
    }

    fn fan(&self, hub: Point, centre: GLint, rim: GLint) {
        let runs_forwards = (centre < rim) != self.is_turned_over();
        if self.lag == 0.0 {
            self.facet_normal(centre, centre);
        }
        glBegin(GL_TRIANGLE_FAN);
        self.send(hub);
        for step in 0..=self.slices {
            let slice = if runs_forwards { step } else { self.slices - step };
            if self.lag == 0.0 {
                self.facet_normal(slice, rim);
            } else if runs_forwards || step > 0 {
                self.facet_normal(slice + GLint::from(!runs_forwards), centre.max(rim));
            }
            self.vertex(slice, rim);
        }
        glEnd();
    }

    fn line(&self, line: Line) {
        match line {
            Line::Ring(ring) => primitive(GL_LINE_STRIP, 0..=self.slices, |slice| {
                self.normal(slice, ring, [self.lag, 0.0]);
                self.vertex(slice, ring);
            }),
            Line::Spoke(slice) => {
                let normal_if = |curvature, ring: f64| {
                    if S::CURVATURE == curvature {
                        self.send_normal(self.surface.spoke_normal(slice.into(), ring));
                    }
                };
                normal_if(Curvature::AroundZ, 0.0);
                primitive(GL_LINE_STRIP, 0..=self.rings, |ring| {
                    normal_if(Curvature::BothWays, f64::from(ring) - self.lag);
                    self.vertex(slice, ring);
                });
            }
        }
    }

    fn points(&self) {
        let spokes = 0..self.surface.spokes();
        if S::CURVATURE == Curvature::BothWays {
            primitive(GL_POINTS, 0..=self.rings, |ring| {
                spokes.clone().for_each(|slice| self.lit_vertex(slice, ring));
            });
        } else {
            primitive(GL_POINTS, spokes, |slice| {
                self.lit_vertex(slice, 0);
                (1..=self.rings).for_each(|ring| self.vertex(slice, ring));
            });
        }
    }

    fn lit_vertex(&self, slice: GLint, ring: GLint) {
        self.normal(slice, ring, [0.0; 2]);
        self.vertex(slice, ring);
    }

    fn facet_normal(&self, slice: GLint, ring: GLint) {
        self.normal(slice, ring, [self.lag; 2]);
    }

    fn normal(&self, slice: GLint, ring: GLint, [slice_lag, ring_lag]: [f64; 2]) {
        if S::CURVATURE != Curvature::None {
            let slice = f64::from(slice % self.slices) - slice_lag;
            self.send_normal(self.surface.normal(slice, f64::from(ring) - ring_lag));
        }
    }

    fn send_normal(&self, normal: Vec3) {
        if self.quad.normals != GLU_NONE {
            glNormal3f(normal.x, normal.y, normal.z);
        }
    }

    fn vertex(&self, slice: GLint, ring: GLint) {
        self.send(self.surface.point(slice, ring));
    }

    fn send(&self, Point { position, texture }: Point) {
        if self.quad.is_textured {
            glTexCoord2f(texture.x, texture.y);
        }
        glVertex3f(position.x, position.y, position.z);
    }
}

/// Sends one primitive, with whatever `send` makes of each item.
fn primitive<T>(mode: GLenum, items: impl IntoIterator<Item = T>, send: impl FnMut(T)) {
    glBegin(mode);
    items.into_iter().for_each(send);
    glEnd();
}
