//! Projections, and cameras that the arrow keys and the mouse steer.

use compat_gl::*;
use glam::{Vec2, Vec3};

use crate::Size;
use crate::shell::{Button, Input, Key};

/// A held arrow key turns a camera by this many degrees a step, or lifts it by this many units.
const KEY_RATE: f32 = 3.0;
/// The same for one pixel of dragging.
const DRAG_RATE: f32 = 0.25;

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

/// Rightward and upward steering. Dragging pulls the scene along, so the camera goes the other way.
fn steering(input: &Input) -> Vec2 {
    let keys = Vec2::new(input.axis(Key::LEFT, Key::RIGHT), input.axis(Key::DOWN, Key::UP));
    keys * KEY_RATE + input.drag(Button::Left) * Vec2::new(-DRAG_RATE, DRAG_RATE)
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

    /// Left and right go round; up and down change the height.
    pub fn steer(&mut self, input: &Input) {
        let steering = steering(input);
        self.angle = (self.angle + steering.x) % 360.0;
        self.height += steering.y;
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

    /// Left and right turn; up and down tilt.
    pub fn steer(&mut self, input: &Input) {
        let steering = steering(input);
        self.yaw = (self.yaw + steering.x) % 360.0;
        self.pitch = (self.pitch + steering.y).clamp(-Self::MAX_PITCH, Self::MAX_PITCH);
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
