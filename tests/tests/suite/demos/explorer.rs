//! The explorer, on its own landscape and on users' files.

use std::fs;

use compat_gl::Mode;
use engine::image::Image;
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
    let expected =
        r#"{"width": 403, "height": 344, "min": 236, "max": 1076, "voids": 0, "spacing": [74."#;
    assert!(info(&[]).starts_with(expected));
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
    let expected =
        r#"{"width": 3, "height": 2, "min": -12.5, "max": 8, "voids": 1, "spacing": null}"#;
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

/// The opening view of a tile of `height(column, row)`.
fn opening_view(height: impl Fn(usize, usize) -> i16, args: &[&str]) -> Image {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("N14E010.hgt");
    let heights = (0..1201 * 1201).map(|i| height(i % 1201, i / 1201));
    fs::write(&file, heights.flat_map(i16::to_be_bytes).collect::<Vec<u8>>()).unwrap();
    screenshot(
        "explorer",
        Mode::Core,
        &[&[file.to_str().unwrap(), "--size", "400x300"], args].concat(),
    )
}

fn share(picture: &Image, is_meant: impl Fn([u8; 4]) -> bool) -> f64 {
    let pixels = picture.rgba.as_chunks().0;
    pixels.iter().filter(|pixel| is_meant(**pixel)).count() as f64 / pixels.len() as f64
}

fn is_water([red, _, blue, _]: [u8; 4]) -> bool {
    blue > red.saturating_add(60)
}

/// The sky below the horizon.
fn is_haze(pixel: [u8; 4]) -> bool {
    pixel[..3] == [211, 237, 254]
}

/// The share of the opening view that is water, for a tile of `height(column)` with one high peak.
fn share_of_water(height: impl Fn(usize) -> i16) -> f64 {
    let frame = opening_view(|x, y| if (x, y) == (1200, 0) { 4000 } else { height(x) }, &[]);
    // The middle of the picture is all on the map.
    let pixels = (130..190).flat_map(|y| (160..240).map(move |x| 400 * y + x));
    pixels.filter(|&at| is_water(frame.rgba.as_chunks().0[at])).count() as f64 / (60.0 * 80.0)
}

#[test]
fn the_sea_is_wet_and_a_metre_above_it_is_dry() {
    assert_eq!(share_of_water(|_| 0), 1.0);
    assert_eq!(share_of_water(|_| 1), 0.0);
    let coasts = share_of_water(|column| i16::from(column / 50 % 2 == 1));
    assert!((0.4..0.6).contains(&coasts), "{coasts}");
}

#[test]
fn the_land_fills_the_opening_view() {
    let sky = share(&opening_view(|x, y| (500 + x / 3 + y / 5) as i16, &[]), is_haze);
    assert!((0.01..0.3).contains(&sky), "{sky}");
}

#[test]
fn voids_around_an_island_are_sea_and_those_around_a_county_are_left_out() {
    let disc = |lowest: i16| {
        let height =
            move |x: usize, y: usize| match 400.0 - (x as f32 - 600.0).hypot(y as f32 - 600.0) {
                _ if x.abs_diff(600).max(y.abs_diff(600)) < 50 => i16::MIN,
                height if height > 0.0 => lowest + height as i16,
                _ => i16::MIN,
            };
        let picture = opening_view(height, &[]);
        let middle = picture.rgba.as_chunks().0[400 * 140 + 200];
        assert!(!is_water(middle) && !is_haze(middle), "the enclosed void is filled");
        [is_water, is_haze].map(|is_meant| share(&picture, is_meant))
    };
    let ([sea, _], [water, sky]) = (disc(1), disc(300));
    assert!(sea > 0.2 && water == 0.0 && sky > 0.2, "{sea} {water} {sky}");
}

#[test]
fn a_lone_island_is_found_and_one_void_is_no_coast() {
    let island =
        |x: usize, y: usize| (60.0 - (x as f32 - 100.0).hypot(y as f32 - 1100.0)).max(0.0) as i16;
    assert!((0.1..0.6).contains(&share(&opening_view(island, &[]), is_water)));
    let slope = |x: usize, y: usize| if (x, y) == (0, 9) { i16::MIN } else { 1 + x as i16 };
    assert_eq!(share(&opening_view(slope, &[]), is_water), 0.0);
}

#[test]
fn a_rock_does_not_drown_the_sea_floor() {
    let floor = |x: usize, y: usize| 5 - (x.abs_diff(300) + y.abs_diff(300)) as i16;
    assert_eq!(share(&opening_view(floor, &[]), is_water), 0.0);
    assert!(share(&opening_view(floor, &["--water-level", "0"]), is_water) > 0.9);
}

#[test]
fn a_ridge_casts_its_shadow_away_from_the_sun() {
    let ridge = |x: usize, _| if x.abs_diff(600) < 5 { 4000 } else { 100 };
    let brighter_side = |sun| {
        let picture = opening_view(ridge, &["--sun", sun]);
        let [west, east] = [175, 225].map(|x| f32::from(picture.rgba[4 * (400 * 150 + x)]));
        west / east
    };
    assert!(brighter_side("270,15") > 1.4 && brighter_side("90,15") < 1.0 / 1.4);
    assert!((brighter_side("270,80") - 1.0).abs() < 0.05);
}

#[test]
fn a_picture_is_draped_with_its_top_in_the_north() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("photo.png");
    let quarters = [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255], [0, 0, 0, 0]];
    let rgba = (0..5000 * 61).flat_map(|i| quarters[i % 5000 / 2500 + i / 155_000 * 2]).collect();
    Image { width: 5000, height: 61, rgba }.save_png(&file).unwrap();
    let picture = opening_view(|_, _| 100, &["--texture", file.to_str().unwrap()]);
    let colors = [(150, 70), (250, 70), (150, 250), (250, 250)]
        .map(|(x, y)| [0, 1, 2].map(|part| picture.rgba[4 * (400 * y + x) + part] > 128));
    assert_eq!(
        colors,
        [[true, false, false], [false, true, false], [false, false, true], [true; 3]]
    );
    assert_refused(
        &mut headless("explorer", Mode::Core, &["--texture", "none.png"]),
        &["none.png"],
    );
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
