//! The land on a turntable, with Z up.

use compat_gl::*;
use engine::shell::{Button, Input, Key};
use glam::Vec2;

/// A held arrow key counts as a drag of this many pixels a step.
const KEY_PIXELS: f32 = 2.0;
const DISTANCE_PER_PIXEL: f32 = 0.1;
const MIN_DISTANCE: f32 = 0.5;
const MAX_DISTANCE: f32 = 15.0;

pub struct View {
    distance: f32,
    /// Degrees about X.
    tilt: f32,
    /// Degrees about Z.
    spin: f32,
}

impl View {
    pub const START: Self = Self { distance: 4.0, tilt: -60.0, spin: -30.0 };

    /// As in the other demos, dragging pulls the land along and the arrows move the camera.
    pub fn steer(&mut self, input: &Input) {
        let arrows = Vec2::new(input.axis(Key::RIGHT, Key::LEFT), input.axis(Key::DOWN, Key::UP));
        let turn = input.drag(Button::Left) + arrows * KEY_PIXELS;
        self.spin = (self.spin + turn.x) % 360.0;
        self.tilt = (self.tilt + turn.y) % 360.0;

        let retreat = input.drag(Button::Right).y + input.axis(Key::PAGEUP, Key::PAGEDOWN);
        self.distance =
            (self.distance + retreat * DISTANCE_PER_PIXEL).clamp(MIN_DISTANCE, MAX_DISTANCE);
    }

    pub fn apply(&self) {
        glLoadIdentity();
        glTranslatef(0.0, 0.0, -self.distance);
        glRotatef(self.tilt, 1.0, 0.0, 0.0);
        glRotatef(self.spin, 0.0, 0.0, 1.0);
    }
}
