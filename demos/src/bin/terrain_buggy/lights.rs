//! The four lights, two of which circle the island.

use compat_gl::*;
use glam::Vec3;

use crate::switches::{Switches, enable};

const AMBIENT: GLenum = GL_LIGHT0;
const DIRECTIONAL: GLenum = GL_LIGHT1;
const POINT: GLenum = GL_LIGHT2;
const SPOT: GLenum = GL_LIGHT3;

const GREY: [f32; 4] = [100.0 / 255.0, 100.0 / 255.0, 100.0 / 255.0, 1.0];
/// Towards the directional light, and also along the spot's beam.
const DIRECTION: Vec3 = Vec3::new(-1.0, 0.0, -1.0);
const ATTENUATION: f32 = 0.001;

pub struct Lights {
    /// Degrees from +X towards +Z.
    point_angle: f32,
    spot_angle: f32,
    as_published: bool,
}

impl Lights {
    pub fn new(as_published: bool) -> Self {
        glLightModelfv(GL_LIGHT_MODEL_AMBIENT, &[0.0, 0.0, 0.0, 1.0]);
        glMaterialfv(GL_FRONT, GL_AMBIENT_AND_DIFFUSE, &[1.0; 4]);
        glLightfv(AMBIENT, GL_AMBIENT, &GREY);
        glLightfv(AMBIENT, GL_DIFFUSE, &[0.0, 0.0, 0.0, 1.0]);
        glLightfv(DIRECTIONAL, GL_DIFFUSE, &GREY);
        glLightfv(POINT, GL_DIFFUSE, &[0.0, 1.0, 0.0, 1.0]);
        glLightfv(SPOT, GL_DIFFUSE, &[1.0, 0.0, 0.0, 1.0]);
        glLightf(SPOT, GL_SPOT_CUTOFF, 90.0);
        glLightf(SPOT, GL_SPOT_EXPONENT, 1.0);
        for lamp in [POINT, SPOT] {
            glLightf(lamp, GL_CONSTANT_ATTENUATION, 0.0);
            glLightf(lamp, GL_LINEAR_ATTENUATION, ATTENUATION);
        }
        glColorMaterial(GL_FRONT, GL_EMISSION);
        Self { point_angle: 0.0, spot_angle: 0.0, as_published }
    }

    pub fn step(&mut self) {
        self.point_angle = (self.point_angle + 3.0) % 360.0;
        self.spot_angle = (self.spot_angle - 5.0) % 360.0;
    }

    /// Places and switches the lights, under the current view. Returns the call to make for each
    /// vertex: no OpenGL light acts like the published spot, so its red is sent as emission.
    pub fn apply(&self, switches: &Switches) -> impl Fn(Vec3, Vec3) {
        let (point, spot) = (on_circle(self.point_angle, 100.0), on_circle(self.spot_angle, 200.0));
        glLightfv(DIRECTIONAL, GL_POSITION, &DIRECTION.extend(0.0).to_array());
        glLightfv(POINT, GL_POSITION, &point.extend(1.0).to_array());
        glLightfv(SPOT, GL_POSITION, &spot.extend(1.0).to_array());
        glLightfv(SPOT, GL_SPOT_DIRECTION, &DIRECTION.to_array());

        let emits = self.as_published && switches.spot && switches.is_lit();
        enable(GL_LIGHTING, switches.is_lit());
        enable(AMBIENT, switches.ambient);
        enable(DIRECTIONAL, switches.directional);
        enable(POINT, switches.point);
        enable(SPOT, switches.spot && !emits);
        enable(GL_COLOR_MATERIAL, emits);
        glMaterialfv(GL_FRONT, GL_EMISSION, &[0.0, 0.0, 0.0, 1.0]);
        glColor3f(1.0, 1.0, 1.0);
        move |position, normal| {
            if emits {
                glColor3f(published_spot(position - spot, normal), 0.0, 0.0);
            }
        }
    }
}

fn on_circle(degrees: f32, height: f32) -> Vec3 {
    let (sin, cos) = degrees.to_radians().sin_cos();
    Vec3::new(1000.0 * cos, height, 1000.0 * sin)
}

/// The original takes the diffuse angle from the beam's axis, wherever the lamp is.
fn published_spot(from_lamp: Vec3, normal: Vec3) -> f32 {
    let beam = DIRECTION.normalize();
    let diffuse = (-normal.dot(beam)).max(0.0);
    let cone = from_lamp.normalize_or_zero().dot(beam).max(0.0);
    (diffuse * cone / (ATTENUATION * from_lamp.length())).min(1.0)
}
