//! Every mode of the flight demo gives its own picture, and the same one on both paths.

use std::fs;

use compat_gl::Mode;
use engine::image::Image;
use tests::demo::{assert_refused, assert_same_on_both_paths, headless, screenshot};

use super::pictures::differ;

/// The picture after a climbing turn and then `keys`.
fn fly(keys: &str, flags: &[&str]) -> Image {
    let input = format!("Left*4,Down*2,{keys}");
    let args = ["--size", "400x300", "--frames", "12", "--input", &input];
    assert_same_on_both_paths("flight", &[&args, flags].concat())
}

/// Checks the mode that `key` switches to after `before`. Q does nothing.
fn check(before: &str, key: &str) {
    let [without, with] = ["Q", key].map(|last| fly(&format!("{before},{last}"), &[]));
    assert!(differ(&without, &with), "{key} changed nothing");
}

#[test]
fn line_grid() {
    check("Q", "F3");
}

#[test]
fn random_strips() {
    check("F3", "F3");
}

#[test]
fn sphere_sky() {
    check("Q", "F4");
}

#[test]
fn cockpit() {
    check("Q", "F5");
}

#[test]
fn wireframe_of_each_terrain() {
    ["Q", "F3", "F3,F3"].into_iter().for_each(|terrain| check(terrain, "F2"));
}

#[test]
fn without_water() {
    ["Q", "F3,F3"].into_iter().for_each(|terrain| check(terrain, "F1"));
}

#[test]
fn without_fog() {
    check("Q", "F6");
}

#[test]
fn space_undoes_changes_to_the_view() {
    let unchanged = fly("Q", &[]);
    assert!(differ(&fly("A,W,I,J,+", &[]), &unchanged));
    assert!(!differ(&fly("A,W,I,J,+,Space", &[]), &unchanged));
}

#[test]
fn as_published_spoils_only_the_water_and_the_afterburner() {
    for (keys, is_spoilt) in [("Q", true), ("F1,0", true), ("F1", false)] {
        assert_eq!(differ(&fly(keys, &[]), &fly(keys, &["--as-published"])), is_spoilt, "{keys}");
    }
}

#[test]
fn the_seed_chooses_the_random_terrain() {
    assert!(differ(&fly("F3,F3", &[]), &fly("F3,F3", &["--seed", "2"])));
}

#[test]
fn the_smallest_map_repeats_beyond_its_edge() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("tiny.raw");
    fs::write(&file, [170; 4]).unwrap();
    let args = ["--size", "80x60", "--input", "0,Left*60", "--heightmap", file.to_str().unwrap()];
    let frame = screenshot("flight", Mode::Core, &args);
    let bottom_row = frame.rgba.chunks_exact(4).rev().take(80);
    assert!(bottom_row.into_iter().all(|pixel| pixel[1] > pixel[2]), "green land, not blue haze");

    fs::write(&file, [170]).unwrap();
    assert_refused(&mut headless("flight", Mode::Core, &args), &["tiny.raw", "expected"]);
}

#[test]
fn the_flight_starts_above_high_ground() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("plateau.raw");
    fs::write(&file, [215; 4]).unwrap();
    let args = ["--size", "80x60", "--heightmap", file.to_str().unwrap()];
    let frame = screenshot("flight", Mode::Core, &args);
    let mut bottom_row = frame.rgba.chunks_exact(4).rev().take(80);
    assert!(bottom_row.all(|pixel| pixel[2] < 200), "land, not the water beneath it");
}
