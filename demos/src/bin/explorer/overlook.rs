//! Finds the view from which the land fills the window.

use glam::camera::rh::view::look_at_mat4;
use glam::{Vec2, Vec3, Vec3Swizzles, vec2, vec3};

use crate::{FIELD_OF_VIEW, world::World};

/// From the focus to the eye, in the orbit's units.
pub const OVERLOOK: Vec3 = vec3(0.0, 230.0, 220.0);
/// The window is cut into so many parts each way, and each counts as filled if a probe is in it.
const PARTS: usize = 16;

/// The orbit's focus, and the length of its unit.
pub fn find(world: &World, aspect: f32) -> (Vec3, f32) {
    let probes =
        Vec::from_iter(world.spread_places().into_iter().map(|place| world.on_surface(place)));
    let middle = probes.iter().sum::<Vec3>() / probes.len() as f32;
    let reach = probes.iter().map(|probe| probe.distance(middle)).fold(0.0, f32::max);
    // A strip would be a hairline if all of it showed, and an islet is better seen with some sea.
    let breadth = (world.land.bounds()[1] - world.land.bounds()[0]).xz().min_element();
    let reach = reach.clamp(0.02 * breadth, 12.0 * breadth);

    let lens = vec2(aspect, 1.0) * (FIELD_OF_VIEW.to_radians() / 2.0).tan();
    let views = (0..24).flat_map(|closer| {
        let unit = reach / 100.0 * 0.92_f32.powi(closer);
        [0.0, 15.0, 30.0, 45.0, 60.0, 75.0]
            .map(|ahead| (world.on_surface(middle.xz() + Vec2::Y * ahead * unit), unit))
    });
    // How much showing all of the land counts beside filling the window. An island's outline matters.
    let wholeness = if world.is_island() { 10.0 } else { 1.2 };
    let merit = |(focus, unit): (Vec3, f32)| {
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
        (filled as f32).ln() + wholeness * (seen as f32).ln()
    };
    let best = views.map(|view| (merit(view), view)).max_by(|a, b| a.0.total_cmp(&b.0));
    best.map_or((middle, reach / 100.0), |(_, view)| view)
}
