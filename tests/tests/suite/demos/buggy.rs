//! `terrain_buggy` in each of its modes, on both paths.

use std::fs;

use compat_gl::Mode;
use engine::{frame::Difference, image::Image};
use tests::demo::{assert_refused, assert_same_on_both_paths, headless, screenshot};

const NAME: &str = "terrain_buggy";
/// By the last frame the buggy has landed, and both lamps shine on what it sees.
const RUN: [&str; 4] = ["--size", "400x300", "--frames", "60"];

/// Hides the help, presses `keys`, and compares the paths.
fn picture(keys: &str, flags: &[&str]) -> Image {
    let input = format!("H,{keys}");
    assert_same_on_both_paths(NAME, &[&RUN[..], &["--input", &input], flags].concat())
}

/// Looks only below the status text, which names the mode and so always differs.
fn scenes_differ(a: &Image, b: &Image) -> bool {
    const TEXT_ROWS: u32 = 70;
    let [a, b] = [a, b].map(|image| Image {
        width: image.width,
        height: image.height - TEXT_ROWS,
        rgba: image.rgba[(4 * TEXT_ROWS * image.width) as usize..].to_vec(),
    });
    Difference::between(&a, &b).share() > Difference::SHARE_TOLERANCE
}

/// Checks that the paths agree after each set of keys, and that no two sets show the same scene.
fn check_modes(modes: &[&str]) {
    let pictures: Vec<Image> = modes.iter().map(|keys| picture(keys, &[])).collect();
    for (later, picture) in pictures.iter().enumerate() {
        for (earlier, other) in pictures[..later].iter().enumerate() {
            assert!(scenes_differ(picture, other), "{} is like {}", modes[later], modes[earlier]);
        }
    }
}

#[test]
fn textured_shading() {
    check_modes(&["1", "2", "3"]);
}

#[test]
fn plain_shading() {
    check_modes(&["1,T", "2,T", "3,T", "2"]);
}

#[test]
fn textured_wireframe() {
    check_modes(&["1,W", "2,W", "3,W", "2,W,B"]);
}

#[test]
fn plain_wireframe() {
    check_modes(&["1,T,W", "2,T,W", "3,T,W", "2,T"]);
}

#[test]
fn each_light() {
    check_modes(&["2", "A", "I", "P", "S", "L"]);
}

#[test]
fn clipping_drops_only_what_is_out_of_sight() {
    assert!(!scenes_differ(&picture("Space", &[]), &picture("X,Y,Z", &[])));
}

#[test]
fn as_published_follows_the_wrong_row() {
    let keys = "L,Up*50";
    assert!(scenes_differ(&picture(keys, &[]), &picture(keys, &["--as-published"])));
}

#[test]
fn as_published_lights_level_ground_with_no_spot() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("level.raw");
    fs::write(&file, [10; 400]).unwrap();
    let level = ["--heightmap", file.to_str().unwrap(), "--as-published"];
    let spot_shows = |flags| scenes_differ(&picture("3", flags), &picture("3,S", flags));
    assert!(spot_shows(&level[..2]) && !spot_shows(&level));
    // Slopes that face up the beam do get it.
    assert!(spot_shows(&level[2..]));
}

#[test]
fn driving_off_each_edge_ends_at_sea() {
    for turn in ["Space", "Right*18", "Right*36", "Left*18"] {
        let input = format!("{turn},Up*220");
        let frame = screenshot(NAME, Mode::Core, &["--size", "40x30", "--input", &input]);
        let right_of_middle = &frame.rgba[4 * (15 * 40 + 39)..][..3];
        assert_eq!(right_of_middle, [25, 50, 110], "{turn}");
    }
}

#[test]
fn a_wrong_map_is_told_what_was_expected() {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes, cause) in [
        ("colours.bmp", assets::ISLAND_COLOURS.bytes, "in colour"),
        ("cut.bmp", &assets::ISLAND_HEIGHTS.bytes[..1500], "cut off"),
        ("dot.raw", &[7], "1x1"),
    ] {
        let file = folder.path().join(name);
        fs::write(&file, bytes).unwrap();
        let mut run = headless(NAME, Mode::Core, &["--heightmap", file.to_str().unwrap()]);
        assert_refused(&mut run, &[name, cause, "8-bit BMP"]);
    }
}
