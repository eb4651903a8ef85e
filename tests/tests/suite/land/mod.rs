//! Land with levels of detail, as triangles and as pictures.

mod mesh;
mod painting;
mod pictures;

use engine::land::{Land, Lens, View};
use engine::{Size, heightfield::HeightField};
use glam::camera::rh::view::look_at_mat4;
use glam::{Mat4, Vec3, Vec3Swizzles, vec3};

const SIZE: Size = Size::new(320, 240);
const FIELD_OF_VIEW: f32 = 50.0;

fn lens() -> Lens {
    Lens::new(SIZE, FIELD_OF_VIEW, 0.5, 10_000.0)
}

fn focal_length() -> f32 {
    SIZE.height as f32 / 2.0 / (FIELD_OF_VIEW / 2.0).to_radians().tan()
}

/// Hills 60 high, with a plain, a cliff and lone spikes, so that neighbours differ by several levels.
fn rough_land(columns: usize, rows: usize) -> Land {
    let hills = tests::hills::hills(columns, rows, 128);
    let height = |x: usize, z: usize| match hills[z * columns + x] {
        _ if x % 97 == 40 && z % 89 == 30 => 90_000.0,
        _ if x < columns / 3 => 20_000.0,
        hill => hill.into(),
    };
    Land::new(HeightField::from_fn(columns, rows, height), vec3(1.0, 60.0 / 65_535.0, 1.25))
}

#[derive(Clone, Copy, Debug)]
struct Camera {
    eye: Vec3,
    ahead: Vec3,
}

impl Camera {
    /// A point of a flight that circles the middle of the land, and dips close to it. `lap` is 0 to 1.
    fn in_flight(land: &Land, lap: f32, dip: f32) -> Self {
        let (sin, cos) = (lap * std::f32::consts::TAU).sin_cos();
        let place = vec3(cos, 0.0, sin) * 0.45 * land.bounds()[1];
        let height = land.height_at(place.xz()) + 4.0 + 60.0 * (3.0 * lap).fract();
        Self { eye: place.with_y(height), ahead: vec3(-sin, -dip, cos) }
    }

    fn matrix(self) -> Mat4 {
        look_at_mat4(self.eye, self.eye + self.ahead, Vec3::Y)
    }

    fn view(self, tolerance: f32) -> View {
        View::new(self.matrix(), lens(), tolerance)
    }
}
