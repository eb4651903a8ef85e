//! The choice of camera, and the keys that nudge it.

use engine::flight::Flight;
use engine::shell::{Event, Input, Key};
use glam::{Mat4, Vec3, vec3};

/// The view can be scaled by 1.1 this many times, either way.
const MAX_ZOOM: i32 = 8;

#[derive(Default)]
pub struct View {
    in_cockpit: bool,
    shift: Vec3,
    /// Degrees.
    turn: f32,
    zoom: i32,
}

impl View {
    pub fn steer(&mut self, input: &Input) {
        self.in_cockpit ^= input.pressed(Key::F5);
        let axis = |negative, positive| input.axis(negative, positive);
        self.shift += 0.1 * vec3(axis(Key::A, Key::D), axis(Key::S, Key::W), axis(Key::I, Key::K));
        self.turn = (self.turn + axis(Key::J, Key::L)) % 360.0;
        for event in input.events() {
            match event {
                Event::Text('+' | '=') => self.zoom = (self.zoom + 1).min(MAX_ZOOM),
                Event::Text('-') => self.zoom = (self.zoom - 1).max(-MAX_ZOOM),
                _ => {}
            }
        }
        if input.pressed(Key::SPACE) {
            *self = Self { in_cockpit: self.in_cockpit, ..Self::default() };
        }
    }

    /// The view matrix. It turns and scales about the pilot, or else about the aircraft.
    pub fn matrix(&self, flight: &Flight) -> Mat4 {
        let view = if self.in_cockpit { flight.cockpit_view() } else { flight.chase_view() };
        let aircraft = (view * flight.pose()).transform_point3(Vec3::ZERO);
        let pivot = if self.in_cockpit { Vec3::ZERO } else { aircraft };
        Mat4::from_translation(pivot - self.shift)
            * Mat4::from_rotation_y(self.turn.to_radians())
            * Mat4::from_scale(Vec3::splat(1.1f32.powi(self.zoom)))
            * Mat4::from_translation(-pivot)
            * view
    }
}
