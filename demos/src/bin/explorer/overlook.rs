//! Finds the view from which the land fills the window.

use glam::camera::rh::view::look_at_mat4;
use glam::{Vec2, Vec3, Vec3Swizzles, vec2, vec3};

use crate::{FIELD_OF_VIEW, world::World};

/// From the focus to the eye, in the orbit's units.
pub const OVERLOOK: Vec3 = vec3(0.0, 230.0, 220.0);
const PROBES: usize = 48;
/// The window is cut into so many parts each way, and each counts as filled if a probe is in it.
const PARTS: usize = 16;

/// The orbit's focus, and the length of its unit.
pub fn find(world: &World, aspect: f32) -> (Vec3, f32) {
    let [low, high] = world.land.bounds();
    let share = |i: usize| (vec2((i % PROBES) as f32, (i / PROBES) as f32) + 0.5) / PROBES as f32;
    let places = (0..PROBES * PROBES).map(|i| low.xz() + (high - low).xz() * share(i));
    // A few islets are better shown with their sea.
    let has_land = places.clone().filter(|place| world.land.is_dry(*place)).count() >= PROBES;
    let probes = places.filter(|place| !has_land || world.land.is_dry(*place));
    let probes = Vec::from_iter(probes.map(|place| world.on_surface(place)));
    let middle = probes.iter().sum::<Vec3>() / probes.len() as f32;
    let reach = probes.iter().map(|probe| probe.distance(middle)).fold(0.0, f32::max);

    let lens = vec2(aspect, 1.0) * (FIELD_OF_VIEW.to_radians() / 2.0).tan();
    let views = (0..24).flat_map(|closer| {
        let unit = reach / 100.0 * 0.92_f32.powi(closer);
        [0.0, 15.0, 30.0, 45.0]
            .map(|ahead| (world.on_surface(middle.xz() + Vec2::Y * ahead * unit), unit))
    });
    let merit = |&(focus, unit): &(Vec3, f32)| {
        let camera = look_at_mat4(focus + OVERLOOK * unit, focus, Vec3::Y);
        let part_of = |point: Vec3| {
            let point = camera.transform_point3(point);
            let at = point.xy() / -point.z / lens;
            (point.z < 0.0 && at.abs().max_element() < 1.0)
                .then(|| ((at + 1.0) * (PARTS / 2) as f32).as_uvec2())
        };
        let (mut filled, mut seen) = ([[false; PARTS + 1]; PARTS + 1], 0);
        for part in probes.iter().filter_map(|probe| part_of(*probe)) {
            (filled[part.y as usize][part.x as usize], seen) = (true, seen + 1);
        }
        let filled = filled.as_flattened().iter().filter(|is_filled| **is_filled).count();
        // Showing all of the land counts a little more than filling the window.
        (filled as u128).pow(5) * u128::pow(seen, 6)
    };
    views.max_by_key(merit).unwrap_or((middle, reach / 100.0))
}
