//! The three ways to get about. Each has its own units, and starts where the last one was.

use anyhow::Result;
use demos::{aircraft::Aircraft, artwork};
use engine::buggy::{Bodywork, Buggy, Controls};
use engine::camera::Orbit;
use engine::flight::{AFTERBURNER, Flight};
use engine::shell::{Event, Input, Key};
use glam::camera::rh::view::look_at_mat4;
use glam::{Mat4, Vec2, Vec3, Vec3Swizzles, vec3};

use crate::overlook::{self, OVERLOOK};
use crate::world::World;

/// A cell in the buggy's units.
const BUGGY_CELL: f32 = 200.0;
/// The least height of each eye above the surface, in its own units.
const ORBIT_CLEARANCE: f32 = 10.0;
const BUGGY_CLEARANCE: f32 = 30.0;
const FLIGHT_CLEARANCE: f32 = 3.0;
/// The chase camera looks down a little, to show more land than sky.
const CHASE_DIP: f32 = 9f32.to_radians();

enum Way {
    Orbit { orbit: Orbit, focus: Vec3, unit: f32 },
    Buggy { buggy: Buggy, slope: f32 },
    Flight { flight: Flight, in_cockpit: bool },
}

pub struct Travel {
    way: Way,
    /// The length of the orbit's unit in the opening view, once the window's size is known.
    overlook_unit: Option<f32>,
    bodywork: Bodywork,
    aircraft: Aircraft,
}

impl Travel {
    pub fn new(world: &World) -> Result<Self> {
        Ok(Self {
            way: Way::orbit(world.on_surface(Vec2::ZERO), world.side() / 260.0),
            overlook_unit: None,
            bodywork: Bodywork::new(artwork::image(None, assets::BUGGY)?)?,
            aircraft: Aircraft::new()?,
        })
    }

    /// The first window decides the opening view.
    pub fn fit(&mut self, aspect: f32, world: &World) {
        if self.overlook_unit.is_none() {
            let (focus, unit) = overlook::find(world, aspect);
            (self.way, self.overlook_unit) = (Way::orbit(focus, unit), Some(unit));
        }
    }

    pub fn step(&mut self, input: &Input, world: &World) {
        let place = world.nearest_on_map(self.way.place(world));
        if let Some(unit) = self.overlook_unit.filter(|_| input.pressed(Key::O)) {
            self.way = Way::orbit(world.on_surface(place), unit);
        } else if input.pressed(Key::B) {
            self.way = Way::buggy(place, world);
        } else if input.pressed(Key::F) {
            self.way = Way::flight(place, world);
        }
        match &mut self.way {
            Way::Orbit { orbit, focus, unit } => circle(orbit, focus, unit, input, world),
            Way::Buggy { buggy, slope } => drive(buggy, slope, input, world),
            Way::Flight { flight, in_cockpit } => {
                *in_cockpit ^= input.pressed(Key::F5);
                fly(flight, input, world);
                self.aircraft.step(flight.throttle_target() == AFTERBURNER);
            }
        }
    }

    /// The view matrix, and the distance of the near plane.
    pub fn camera(&self, world: &World) -> (Mat4, f32) {
        let in_cells = |view: Mat4, unit: f32| Mat4 {
            w_axis: (view.w_axis.truncate() * unit).extend(1.0),
            ..view
        };
        match &self.way {
            Way::Orbit { orbit, focus, unit } => {
                let eye = *focus + orbit.eye() * *unit;
                let least = world.surface(eye.xz()) + ORBIT_CLEARANCE * unit;
                (look_at_mat4(eye.with_y(eye.y.max(least)), *focus, Vec3::Y), 2.0 * unit)
            }
            Way::Buggy { buggy, slope } => {
                let view = Mat4::from_rotation_x(-slope.atan()) * buggy.view();
                (in_cells(view, 1.0 / BUGGY_CELL), 8.0 / BUGGY_CELL)
            }
            Way::Flight { flight, in_cockpit } => (
                in_cells(flight_view(flight, *in_cockpit), flight_unit(world)),
                0.9 * flight_unit(world),
            ),
        }
    }

    pub fn draw_vehicle(&self, world: &World) {
        match &self.way {
            Way::Orbit { .. } => {}
            Way::Buggy { .. } => self.bodywork.draw(),
            Way::Flight { flight, in_cockpit } => {
                let to_cells = Mat4::from_scale(Vec3::splat(flight_unit(world)));
                self.aircraft.draw(to_cells * flight_view(flight, *in_cockpit) * flight.pose());
            }
        }
    }
}

impl Way {
    fn orbit(focus: Vec3, unit: f32) -> Self {
        Self::Orbit { orbit: Orbit::through(OVERLOOK), focus, unit }
    }

    fn buggy(mut place: Vec2, world: &World) -> Self {
        if !world.bears(place) {
            let by_distance = |a: &Vec2, b: &Vec2| a.distance(place).total_cmp(&b.distance(place));
            place = world.spread_places().into_iter().min_by(by_distance).unwrap_or(place);
        }
        let eye = vec3(place.x, world.surface(place) + 0.3, place.y);
        Self::Buggy { buggy: Buggy::new(eye * BUGGY_CELL, f32::MIN), slope: 0.0 }
    }

    fn flight(place: Vec2, world: &World) -> Self {
        let above_all = world.land.bounds()[1].y.max(world.surface(place));
        let flight = Flight::new(vec3(place.x, above_all, place.y) / flight_unit(world));
        Self::Flight { flight, in_cockpit: false }
    }

    fn place(&self, world: &World) -> Vec2 {
        match self {
            Self::Orbit { focus, .. } => focus.xz(),
            Self::Buggy { buggy, .. } => buggy.eye.xz() / BUGGY_CELL,
            Self::Flight { flight, .. } => flight.position.xz() * flight_unit(world),
        }
    }
}

fn circle(orbit: &mut Orbit, focus: &mut Vec3, unit: &mut f32, input: &Input, world: &World) {
    orbit.steer(input);
    let eye = orbit.eye();
    *orbit = Orbit::through(eye.with_y(eye.y.clamp(ORBIT_CLEARANCE, 1000.0)));

    let notches = input
        .events()
        .iter()
        .map(|event| if let Event::Wheel(n) = event { *n as f32 } else { 0.0 });
    let approach = input.axis(Key::PAGEDOWN, Key::PAGEUP) + 5.0 * notches.sum::<f32>();
    *unit = (*unit * 0.97f32.powf(approach)).min(world.side() / 100.0).max(0.004);

    let back = eye.xz().normalize();
    let stride = back * input.axis(Key::W, Key::S) + back.perp() * input.axis(Key::D, Key::A);
    let place = world.nearest_on_map(focus.xz() + 2.0 * *unit * stride);
    // Easing keeps rough ground from shaking the view.
    *focus = vec3(place.x, focus.y + 0.1 * (world.surface(place) - focus.y), place.y);
}

fn drive(buggy: &mut Buggy, slope: &mut f32, input: &Input, world: &World) {
    let ground = |place: Vec2| world.surface(place / BUGGY_CELL) * BUGGY_CELL;
    let before = buggy.eye.xz();
    buggy.step(Controls::from_keys(input), |place| Some(ground(place)));
    let place = world.nearest_on_map(buggy.eye.xz() / BUGGY_CELL);
    let place = if world.bears(place) { place * BUGGY_CELL } else { before };
    buggy.eye = vec3(place.x, buggy.eye.y.max(ground(place) + BUGGY_CLEARANCE), place.y);

    // The view follows the ground ahead, in place of rearing up for as long as a climb lasts.
    buggy.pitch = buggy.pitch.max(0.0);
    let ahead = Vec2::from_angle(buggy.heading.to_radians()).rotate(Vec2::NEG_Y) * 2.0 * BUGGY_CELL;
    *slope += 0.1
        * (((ground(place + ahead) - ground(place)) / ahead.length()).clamp(-1.0, 1.0) - *slope);
}

/// The aircraft skims whatever it would hit.
fn fly(flight: &mut Flight, input: &Input, world: &World) {
    flight.steer(input);
    flight.step();
    let unit = flight_unit(world);
    let bodies = [flight.pose(), flight.chase_view().inverse()].map(|pose| pose.w_axis.truncate());
    let lacks = bodies.map(|at| world.surface(at.xz() * unit) / unit + FLIGHT_CLEARANCE - at.y);
    let lack = lacks[0].max(lacks[1]);
    if lack > 0.0 {
        flight.position.y += lack;
        flight.pull_up();
    }
}

fn flight_view(flight: &Flight, in_cockpit: bool) -> Mat4 {
    if in_cockpit {
        flight.cockpit_view()
    } else {
        Mat4::from_rotation_x(CHASE_DIP) * flight.chase_view()
    }
}

/// In cells. It grows with the map, so that no crossing takes more than a few minutes.
fn flight_unit(world: &World) -> f32 {
    (world.side() / 6000.0).max(1.0 / 6.0)
}
