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
    let tours = ["Left*4,PageUp*20,W*5", "B,Up*20,Right*4", "F,Up*8,Left*9", "F,F5,0*9"];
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
