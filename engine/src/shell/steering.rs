//! What the keys and the mouse do to the cameras and the vehicles, which know nothing of input.

use glam::Vec2;

use super::{Button, Input, Key};
use crate::buggy::Controls;
use crate::camera::{LookAround, Orbit};
use crate::flight::{AFTERBURNER, Flight};

/// A held arrow key turns a camera by this many degrees a step, or lifts it by this many units.
const KEY_RATE: f32 = 3.0;
/// The same for one pixel of dragging.
const DRAG_RATE: f32 = 0.25;

#[rustfmt::skip]
const THROTTLE_KEYS: [(Key, f32); 10] = [
    (Key::NUM_1, 1.0), (Key::NUM_2, 2.0), (Key::NUM_3, 3.0), (Key::NUM_4, 4.0), (Key::NUM_5, 5.0),
    (Key::NUM_6, 6.0), (Key::NUM_7, 7.0), (Key::NUM_8, 8.0), (Key::NUM_9, 9.0),
    (Key::NUM_0, AFTERBURNER),
];

/// Rightward and upward steering. Dragging pulls the scene along, so the camera goes the other way.
fn steering(input: &Input) -> Vec2 {
    let keys = Vec2::new(input.axis(Key::LEFT, Key::RIGHT), input.axis(Key::DOWN, Key::UP));
    keys * KEY_RATE + input.drag(Button::Left) * Vec2::new(-DRAG_RATE, DRAG_RATE)
}

impl Orbit {
    /// Left and right go round; up and down change the height.
    pub fn steer(&mut self, input: &Input) {
        let Vec2 { x: right, y: up } = steering(input);
        self.move_by(right, up);
    }
}

impl LookAround {
    /// Left and right turn; up and down tilt.
    pub fn steer(&mut self, input: &Input) {
        let Vec2 { x: right, y: up } = steering(input);
        self.turn_by(right, up);
    }
}

impl Flight {
    /// Up dives and Down climbs, Left and Right bank, and the digits set the throttle.
    pub fn steer(&mut self, input: &Input) {
        self.move_stick(input.axis(Key::RIGHT, Key::LEFT), input.axis(Key::UP, Key::DOWN));
        if let Some(&(_, target)) = THROTTLE_KEYS.iter().find(|(key, _)| input.pressed(*key)) {
            self.set_throttle_target(target);
        }
    }
}

impl Controls {
    /// Reads the arrow keys.
    pub fn from_keys(input: &Input) -> Self {
        Self {
            throttle: input.axis(Key::DOWN, Key::UP),
            steering: input.axis(Key::LEFT, Key::RIGHT),
        }
    }
}
