//! The explorer, on its own landscape and on users' files.

use std::fs;

use compat_gl::Mode;
use tests::demo::{
    assert_refused, assert_same_on_both_paths, command, headless, screenshot, succeed,
};
use tests::picture::is_blank;

use super::pictures::differ;

const SMALL: [&str; 2] = ["--size", "160x120"];

fn info(args: &[&str]) -> String {
    succeed(command("explorer").arg("--info").args(args).env("SDL_VIDEODRIVER", "none"))
}

#[test]
fn every_way_of_travel_matches_the_driver() {
    let tours = [
        "Left*4,PageUp*20,W*5",
        "B,Up*20,Right*4",
        "S*33,D*44,F,Up*8,Left*9",
        "F,F5,0*9",
        "F2,PageUp*40",
    ];
    let pictures = tours
        .map(|keys| assert_same_on_both_paths("explorer", &["--size", "400x300", "--input", keys]));
    assert!(pictures.windows(2).all(|pair| differ(&pair[0], &pair[1])));
}

#[test]
fn the_built_in_map_is_the_jacksboro_grid() {
    let expected = r#"{"width": 403, "height": 344, "min": 236, "max": 1076, "voids": 0}"#;
    assert_eq!(info(&[]).trim_end(), expected);
    let assets::Asset { name, bytes } = assets::JACKSBORO;
    let field = engine::heightfield::HeightField::decode(name, bytes).unwrap();
    assert_eq!((field.get(0, 0), field.get(402, 0)), (483.0, 444.0));
    assert!(field.spacing().unwrap().abs_diff_eq(glam::vec2(74.6, 92.5), 0.3));
}

#[test]
fn info_leaves_voids_out_of_the_range() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("heights.bin");
    fs::write(&file, [-12.5, f32::NAN, 0.25, 8.0, 3.0, 1.0].map(f32::to_le_bytes).concat())
        .unwrap();
    let expected = r#"{"width": 3, "height": 2, "min": -12.5, "max": 8, "voids": 1}"#;
    assert_eq!(info(&[file.to_str().unwrap(), "--raw", "3x2:f32le"]).trim_end(), expected);
}

#[test]
fn each_flag_changes_the_picture() {
    let picture = |args: &[&str]| screenshot("explorer", Mode::Core, &[&SMALL, args].concat());
    let usual = picture(&[]);
    for args in [
        ["--exaggeration", "4"],
        ["--water-level", "-20"],
        ["--water-level", "600"],
        ["--sun", "-90,10"],
        ["--tolerance", "20"],
        ["--input", "F2"],
    ] {
        assert!(differ(&usual, &picture(&args)), "{args:?}");
    }
}

/// The share of the opening view that is water, for a tile of `height(column)` with one high peak.
fn share_of_water(height: impl Fn(usize) -> i16) -> f64 {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("N54E010.hgt");
    let heights = (0..1201 * 1201).map(|i| if i == 1200 { 4000 } else { height(i % 1201) });
    fs::write(&file, heights.flat_map(i16::to_be_bytes).collect::<Vec<u8>>()).unwrap();
    let frame = screenshot("explorer", Mode::Core, &[file.to_str().unwrap(), "--size", "400x300"]);
    // The middle of the picture is all on the map.
    let pixels = (130..190).flat_map(|y| (160..240).map(move |x| 4 * (400 * y + x)));
    let is_water = |&at: &usize| frame.rgba[at + 2] > frame.rgba[at].saturating_add(60);
    pixels.filter(is_water).count() as f64 / (60.0 * 80.0)
}

#[test]
fn the_sea_is_wet_and_a_metre_above_it_is_dry() {
    assert_eq!(share_of_water(|_| 0), 1.0);
    assert_eq!(share_of_water(|_| 1), 0.0);
    let coast = share_of_water(|column| i16::from(column > 600));
    assert!((0.4..0.6).contains(&coast), "{coast}");
}

#[test]
fn bad_numbers_are_refused() {
    for args in [
        ["--exaggeration", "0"],
        ["--water-level", "NaN"],
        ["--sun", "90"],
        ["--sun", "90,120"],
        ["--tolerance", "inf"],
    ] {
        assert_refused(&mut headless("explorer", Mode::Core, &args), &[args[0], "expected"]);
    }
}

#[test]
fn tiny_level_and_narrow_maps_can_be_travelled_off() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("map.bin");
    for (columns, rows, relief) in [(2, 2, 200), (40, 40, 1), (2, 3000, 200)] {
        let heights: Vec<u8> = (0..columns * rows).map(|i| (i * 37 % relief) as u8).collect();
        fs::write(&file, heights).unwrap();
        let (layout, keys) = (format!("{columns}x{rows}:u8"), "B,Up*40,F,0,Up*30,O,S*9");
        let args = [file.to_str().unwrap(), "--raw", &layout, "--input", keys, "--size", "64x48"];
        assert!(!is_blank(&screenshot("explorer", Mode::Core, &args)), "{layout}");
    }
}
