//! Projections, and cameras that circle a scene or look around in it.

use compat_gl::*;
use glam::Vec3;

use crate::Size;

/// Draws to the whole of a window of `size`.
pub fn set_viewport(size: Size) {
    glViewport(0, 0, size.width as GLsizei, size.height as GLsizei);
}

/// Sets the viewport and a perspective with a vertical field in degrees, then selects the
/// model-view matrix.
pub fn set_perspective(size: Size, field_of_view: f64, near: f64, far: f64) {
    set_viewport(size);
    glMatrixMode(GL_PROJECTION);
    glLoadIdentity();
    gluPerspective(field_of_view, size.aspect(), near, far);
    glMatrixMode(GL_MODELVIEW);
}

/// Replaces the current matrix with the view from `eye` to `target`, with Y up.
pub fn look_at(eye: Vec3, target: Vec3) {
    let (eye, target) = (eye.as_dvec3(), target.as_dvec3());
    glLoadIdentity();
    gluLookAt(eye.x, eye.y, eye.z, target.x, target.y, target.z, 0.0, 1.0, 0.0);
}

/// A camera that circles the Y axis and looks at the origin.
#[derive(Clone, Copy, Debug)]
pub struct Orbit {
    radius: f32,
    /// Degrees from +Z towards +X.
    angle: f32,
    height: f32,
}

impl Orbit {
    /// The orbit that starts at `eye`.
    pub fn through(eye: Vec3) -> Self {
        Self { radius: eye.x.hypot(eye.z), angle: eye.x.atan2(eye.z).to_degrees(), height: eye.y }
    }

    /// Goes round to the right by `degrees`, and rises by `height`.
    pub fn move_by(&mut self, degrees: f32, height: f32) {
        self.angle = (self.angle + degrees) % 360.0;
        self.height += height;
    }

    /// Where the camera is.
    pub fn eye(&self) -> Vec3 {
        let (sin, cos) = self.angle.to_radians().sin_cos();
        Vec3::new(self.radius * sin, self.height, self.radius * cos)
    }

    /// Replaces the current matrix with this view.
    pub fn apply(&self) {
        look_at(self.eye(), Vec3::ZERO);
    }
}

/// A camera that turns on the spot.
#[derive(Clone, Copy, Debug)]
pub struct LookAround {
    eye: Vec3,
    /// Degrees from -Z towards +X.
    yaw: f32,
    /// Degrees above the horizon.
    pitch: f32,
}

impl LookAround {
    /// Straight up or down, "up" on the screen would have no direction.
    const MAX_PITCH: f32 = 89.0;

    /// A camera at `eye` that starts out facing `target`.
    pub fn new(eye: Vec3, target: Vec3) -> Self {
        let ahead = target - eye;
        let yaw = ahead.x.atan2(-ahead.z).to_degrees();
        let pitch = ahead.y.atan2(ahead.x.hypot(ahead.z)).to_degrees();
        Self { eye, yaw, pitch }
    }

    /// Turns to the right and upwards by so many degrees. It stops short of straight up or down.
    pub fn turn_by(&mut self, right: f32, up: f32) {
        self.yaw = (self.yaw + right) % 360.0;
        self.pitch = (self.pitch + up).clamp(-Self::MAX_PITCH, Self::MAX_PITCH);
    }

    /// Where the camera is.
    pub fn eye(&self) -> Vec3 {
        self.eye
    }

    /// Replaces the current matrix with this view.
    pub fn apply(&self) {
        let (yaw, pitch) = (self.yaw.to_radians(), self.pitch.to_radians());
        let ahead = Vec3::new(yaw.sin() * pitch.cos(), pitch.sin(), -yaw.cos() * pitch.cos());
        look_at(self.eye, self.eye + ahead);
    }
}
