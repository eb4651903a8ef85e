//! An arcade flight model, and the cameras that follow it. One step stands for 20 ms.
//!
//! Angles are in degrees. Heading 0 faces -Z, and positive headings turn left.

use glam::{Mat4, Quat, Vec3, vec3};

/// The throttle setting of the 0 key.
pub const AFTERBURNER: f32 = 15.0;

/// Where the chase camera sees the aircraft, in eye space.
const SEEN_AT: Vec3 = vec3(0.0, -0.5, -10.0);
/// The pilot's eye, in the aircraft's own space.
const PILOT: Vec3 = vec3(0.0, -0.07, -1.1);

/// An aircraft in flight. It never stalls, and knows nothing of the ground.
#[derive(Clone, Debug)]
pub struct Flight {
    /// The point that the model moves. The cameras and the aircraft keep station behind it.
    pub position: Vec3,
    heading: f32,
    pitch: f32,
    bank: f32,
    /// How far the nose swings into a turn. It does not change the course.
    yaw: f32,
    throttle_target: f32,
    throttle: f32,
    throttle_rate: f32,
    speed: f32,
    speed_rate: f32,
}

impl Flight {
    /// Level flight towards -Z, with throttle and speed at 5.
    pub fn new(position: Vec3) -> Self {
        Self {
            position,
            heading: 0.0,
            pitch: 0.0,
            bank: 0.0,
            yaw: 0.0,
            throttle_target: 5.0,
            throttle: 5.0,
            throttle_rate: 0.0,
            speed: 5.0,
            speed_rate: 0.0,
        }
    }

    /// Holds the stick for one step. Each value runs from -1 to 1: `left` banks, and `back` climbs.
    pub fn move_stick(&mut self, left: f32, back: f32) {
        let stiffness = self.speed.abs() + 1.0;
        self.pitch = (self.pitch + 15.0 * back / stiffness) % 360.0;
        self.bank += 5.0 * left / stiffness;
        if left != 0.0 {
            self.throttle *= 0.99;
        }
    }

    /// Chooses the setting that the throttle swings towards, which is kept from 1 to [`AFTERBURNER`].
    pub fn set_throttle_target(&mut self, target: f32) {
        self.throttle_target = target.clamp(1.0, AFTERBURNER);
    }

    /// Advances by one step.
    pub fn step(&mut self) {
        self.bank *= 0.935;
        self.heading = (self.heading + self.bank / 3.0) % 360.0;
        self.yaw = 0.95 * (self.yaw + self.bank / 5.0);

        self.throttle_rate =
            0.9 * (self.throttle_rate + (self.throttle_target - self.throttle) / 10.0);
        self.throttle += self.throttle_rate / 10.0;
        self.speed_rate =
            0.9 * (self.speed_rate + 10.0 * (self.throttle + 1.0).sqrt() - self.speed);
        self.speed += self.speed_rate / 1000.0;

        let (sin, cos) = self.heading.to_radians().sin_cos();
        let velocity = self.speed * vec3(-sin, self.pitch.to_radians().sin(), -cos);
        self.position += velocity * velocity.length() / (30.0 * (self.speed.abs() + 1.0));
    }

    /// Takes a little off a dive, for each step in which the aircraft is too low.
    pub fn pull_up(&mut self) {
        self.pitch -= 0.1 * ((self.pitch + 180.0).rem_euclid(360.0) - 180.0).min(0.0);
    }

    /// The speed, which settles at 10 √(throttle + 1).
    pub fn speed(&self) -> f32 {
        self.speed
    }

    /// The throttle, which swings towards its target.
    pub fn throttle(&self) -> f32 {
        self.throttle
    }

    /// The setting that the pilot chose: 1 to 9, or [`AFTERBURNER`].
    pub fn throttle_target(&self) -> f32 {
        self.throttle_target
    }

    /// The matrix from the aircraft's own space, where it faces -Z, to the world.
    pub fn pose(&self) -> Mat4 {
        let attitude = Quat::from_rotation_y(self.yaw.to_radians())
            * Quat::from_rotation_z((15.0 * self.bank).to_radians())
            * Quat::from_rotation_x(self.pitch.to_radians());
        self.chase_camera() * Mat4::from_rotation_translation(attitude, SEEN_AT)
    }

    /// The view matrix of a level camera behind the aircraft.
    pub fn chase_view(&self) -> Mat4 {
        self.chase_camera().inverse()
    }

    /// The view matrix of the pilot, who rolls, pitches and yaws with the aircraft.
    pub fn cockpit_view(&self) -> Mat4 {
        (self.pose() * Mat4::from_translation(PILOT)).inverse()
    }

    fn chase_camera(&self) -> Mat4 {
        let course = Quat::from_rotation_y(self.heading.to_radians());
        let eye = self.position + course * vec3(0.0, 4.0 + self.speed / 5.0, 20.0);
        Mat4::from_rotation_translation(course, eye)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn settled(throttle_target: f32) -> Flight {
        let mut flight = Flight { throttle_target, ..Flight::new(Vec3::ZERO) };
        (0..2000).for_each(|_| flight.step());
        flight.position = Vec3::ZERO;
        flight
    }

    #[test]
    fn the_speed_settles_where_the_original_does() {
        for (throttle, speed) in [(5.0, 24.5), (3.0, 20.0), (AFTERBURNER, 40.0)] {
            assert!((settled(throttle).speed() - speed).abs() < 0.01, "throttle {throttle}");
        }
    }

    #[test]
    fn left_alone_it_flies_straight_and_level() {
        let mut flight = settled(3.0);
        flight.step();
        assert!(flight.position.abs_diff_eq(vec3(0.0, 0.0, -400.0 / 630.0), 1e-3));
    }

    #[test]
    fn the_bank_dies_away_but_the_pitch_stays() {
        let mut flight = settled(3.0);
        flight.move_stick(1.0, 1.0);
        flight.step();
        assert!(flight.pose().x_axis.y > 0.0, "a left turn lifts the right wing");
        (0..300).for_each(|_| flight.step());
        assert!(flight.bank.abs() < 1e-6 && (flight.pitch - 15.0 / 21.0).abs() < 1e-3);
        assert!(flight.position.x < 0.0 && flight.position.y > 0.0);
    }

    #[test]
    fn pulling_up_ends_a_dive_and_leaves_a_climb() {
        for (pitch, after) in [(-40.0, 0.0), (320.0, 360.0), (25.0, 25.0)] {
            let mut flight = Flight { pitch, ..Flight::new(Vec3::ZERO) };
            (0..100).for_each(|_| flight.pull_up());
            assert!((flight.pitch - after).abs() < 0.01, "from {pitch}");
        }
    }

    #[test]
    fn the_chase_camera_stays_level_and_the_pilot_does_not() {
        let mut flight = settled(5.0);
        for _ in 0..30 {
            flight.move_stick(1.0, -1.0);
            flight.step();
        }
        let seen = flight.chase_view() * flight.pose();
        assert!(seen.w_axis.truncate().abs_diff_eq(SEEN_AT, 1e-4));
        assert!(flight.chase_view().transform_vector3(Vec3::Y).abs_diff_eq(Vec3::Y, 1e-6));
        let around_pilot = flight.cockpit_view() * flight.pose();
        assert!(around_pilot.abs_diff_eq(Mat4::from_translation(-PILOT), 1e-4));
    }
}
