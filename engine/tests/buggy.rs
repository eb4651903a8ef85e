//! The driving model, against figures worked out from its rules.

use engine::buggy::{Buggy, Controls, cell_at, cell_height};
use glam::{Vec2, Vec3, vec2, vec3};

const FORWARD: Controls = Controls { throttle: 1.0, steering: 0.0 };

fn dropped() -> Buggy {
    Buggy::new(vec3(0.0, 500.0, 0.0), 50.0)
}

fn drive(buggy: &mut Buggy, steps: u32, controls: Controls, ground: impl Fn(Vec2) -> Option<f32>) {
    (0..steps).for_each(|_| buggy.step(controls, &ground));
}

#[test]
fn the_eye_settles_59_above_flat_ground_looking_10_degrees_down() {
    for ground in [0.0, 123.0, 700.0] {
        let mut buggy = dropped();
        drive(&mut buggy, 2000, Controls::default(), |_| Some(ground));
        assert!((buggy.eye.y - ground - 59.0).abs() < 0.01, "{buggy:?}");
        assert!((buggy.pitch - 10.0).abs() < 0.01, "{buggy:?}");
    }
}

#[test]
fn one_step_follows_the_rules_in_order() {
    let mut buggy = dropped();
    buggy.heading = 85.0;
    // The springs are compressed by 100.
    buggy.step(Controls { throttle: 1.0, steering: 1.0 }, |_| Some(525.0));
    assert!(buggy.eye.abs_diff_eq(vec3(0.75, 532.1, 0.0), 1e-3), "{buggy:?}");
    assert!((buggy.pitch + 1.67).abs() < 1e-5, "{buggy:?}");
}

#[test]
fn speed_is_limited_both_ways_and_friction_stops_it() {
    for throttle in [1.0, -1.0] {
        let mut buggy = dropped();
        drive(&mut buggy, 40, Controls { throttle, steering: 0.0 }, |_| Some(0.0));
        assert_eq!(buggy.speed, 19.75 * throttle);
        drive(&mut buggy, 90, Controls::default(), |_| Some(0.0));
        assert_eq!(buggy.speed, 0.0);
    }
}

#[test]
fn the_driver_looks_where_the_buggy_goes() {
    let mut buggy = dropped();
    buggy.heading = 130.0;
    let view = buggy.view();
    buggy.step(FORWARD, |_| None);
    assert!(view.transform_point3(buggy.eye).abs_diff_eq(vec3(0.0, -0.4, -0.75), 1e-3));
    buggy.pitch = 90.0;
    assert!(buggy.view().transform_vector3(Vec3::NEG_Y).abs_diff_eq(Vec3::NEG_Z, 1e-6));
}

#[test]
fn off_the_map_it_floats_on_the_sea() {
    let mut buggy = dropped();
    drive(&mut buggy, 1000, FORWARD, |place| cell_at(place / 100.0, 4, 4).map(|_| 300.0));
    assert!((49.5..=50.0).contains(&buggy.eye.y) && buggy.eye.z < -10_000.0, "{buggy:?}");
}

#[test]
fn cells_end_at_the_last_sample_of_an_oblong_grid() {
    assert_eq!(cell_at(Vec2::ZERO, 5, 3), Some([0, 0]));
    assert_eq!(cell_at(vec2(3.9, 1.9), 5, 3), Some([3, 1]));
    for place in [vec2(4.0, 0.0), vec2(0.0, 2.0), vec2(-0.1, 0.0), Vec2::NAN, Vec2::INFINITY] {
        assert_eq!(cell_at(place, 5, 3), None, "{place}");
    }
    assert_eq!(cell_at(Vec2::ZERO, 0, 1), None);
    assert_eq!(cell_height([3, 1], |column, row| (column + 10 * row) as f32), 18.5);
}
