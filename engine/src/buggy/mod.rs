//! A dune buggy that follows any ground, seen from the driver's seat.
//!
//! Y is up. Lengths are in the buggy's own units, in which the driver's eye rests 59 above the
//! ground; a world in other units scales what goes in and out.
//!
//! ```
//! use engine::buggy::{Buggy, Controls};
//!
//! let mut buggy = Buggy::new(glam::vec3(0.0, 500.0, 0.0), 50.0);
//! for _ in 0..500 {
//!     buggy.step(Controls::default(), |_| Some(100.0));
//! }
//! assert_eq!(buggy.eye.y.round(), 159.0);
//! ```

mod bodywork;

use std::time::Duration;

use glam::{Mat4, Vec2, Vec3, Vec3Swizzles};

pub use bodywork::Bodywork;

/// The time that one [`Buggy::step`] stands for. The rates below are per step.
pub const STEP: Duration = Duration::from_millis(30);

const MAX_SPEED: f32 = 20.0;
const FRICTION: f32 = 0.25;
const TURN_RATE: f32 = 5.0;
const GRAVITY: f32 = 0.4;
/// The eye's height above the ground when the springs carry no weight.
const CLEARANCE: f32 = 75.0;
/// What each unit of the springs' compression adds to the vertical velocity and the height, and
/// takes from the pitch.
const SPRING: f32 = 0.025;
const LIFT: f32 = 0.3;
const REARING: f32 = 0.02;
const RESTING_PITCH: f32 = 10.0;
const PITCH_RECOVERY: f32 = 0.33;

/// What the driver does during a step. Each value runs from -1 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Controls {
    /// Positive speeds up; negative brakes, then reverses.
    pub throttle: f32,
    /// Positive turns right.
    pub steering: f32,
}

/// Where a buggy is and how it moves.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Buggy {
    /// The driver's eye.
    pub eye: Vec3,
    /// Degrees from -Z towards +X.
    pub heading: f32,
    /// Degrees below the horizon.
    pub pitch: f32,
    /// Units a step along the heading.
    pub speed: f32,
    /// Units a step upwards.
    pub vertical_velocity: f32,
    /// The height at which the eye floats where nothing else holds it up.
    pub sea_level: f32,
}

impl Buggy {
    /// A buggy standing still, level, and facing -Z.
    pub fn new(eye: Vec3, sea_level: f32) -> Self {
        Self { eye, heading: 0.0, pitch: 0.0, speed: 0.0, vertical_velocity: 0.0, sea_level }
    }

    /// Advances by [`STEP`]. `ground` gives the height at an x and z, or `None` off the map.
    pub fn step(&mut self, controls: Controls, ground: impl FnOnce(Vec2) -> Option<f32>) {
        self.speed = (self.speed + controls.throttle).clamp(-MAX_SPEED, MAX_SPEED);
        self.heading = (self.heading + TURN_RATE * controls.steering).rem_euclid(360.0);

        if let Some(ground) = ground(self.eye.xz()) {
            let compression = (ground - (self.eye.y - CLEARANCE)).max(0.0);
            self.vertical_velocity += SPRING * compression;
            self.eye.y += LIFT * compression;
            self.pitch -= REARING * compression;
        }

        self.speed -= self.speed.clamp(-FRICTION, FRICTION);
        self.pitch += (RESTING_PITCH - self.pitch).clamp(-PITCH_RECOVERY, PITCH_RECOVERY);

        self.vertical_velocity -= GRAVITY;
        if self.eye.y < self.sea_level {
            self.eye.y = self.sea_level;
            self.vertical_velocity = 0.0;
        }

        let (sin, cos) = self.heading.to_radians().sin_cos();
        self.eye += Vec3::new(self.speed * sin, self.vertical_velocity, -self.speed * cos);
    }

    /// The driver's view, as a model-view matrix.
    pub fn view(&self) -> Mat4 {
        Mat4::from_rotation_x(self.pitch.to_radians())
            * Mat4::from_rotation_y(self.heading.to_radians())
            * Mat4::from_translation(-self.eye)
    }
}

/// The column and row of the cell that holds `place`, which is measured in cells from the first
/// sample of a grid of `columns` by `rows` samples. `None` off the grid.
pub fn cell_at(place: Vec2, columns: usize, rows: usize) -> Option<[usize; 2]> {
    let index = |at: f32, samples: usize| {
        (at >= 0.0 && (at as usize) < samples.saturating_sub(1)).then_some(at as usize)
    };
    Some([index(place.x, columns)?, index(place.y, rows)?])
}

/// The ground that a buggy feels in a cell: the mean `height` of its four corners.
pub fn cell_height([column, row]: [usize; 2], height: impl Fn(usize, usize) -> f32) -> f32 {
    let edge = |row| height(column, row) + height(column + 1, row);
    (edge(row) + edge(row + 1)) / 4.0
}
