//! Each demo's picture on a core-only driver equals its picture on the legacy path.

use compat_gl::Mode;
use engine::{frame::Difference, image::Image};
use tests::demo::{self, assert_same_on_both_paths, screenshot};
use tests::picture;

pub fn differ(a: &Image, b: &Image) -> bool {
    Difference::between(a, b).share() > Difference::SHARE_TOLERANCE
}

/// Compares the paths at rest, after `input`, and after `input` with `--as-published`.
fn check(name: &str, input: &str, listing_has_visible_defect: bool) {
    let run =
        |args: &[&str]| assert_same_on_both_paths(name, &[&["--frames", "14"], args].concat());
    let at_rest = run(&[]);
    let moved = run(&["--input", input]);
    let published = run(&["--input", input, "--as-published"]);
    assert!(differ(&at_rest, &moved), "the input changed nothing");
    assert_eq!(differ(&moved, &published), listing_has_visible_defect);
}

#[test]
fn terrain() {
    check("terrain", "Left*8,Up*5", false);
}

#[test]
fn terrain_multitexture() {
    check("terrain_multitexture", "Right*7,Up*7", true);
}

#[test]
fn multitexture() {
    check("multitexture", "2", false);
}

#[test]
fn pcx_viewer() {
    check("pcx_viewer", "Right,-", true);
}

#[test]
fn skybox() {
    check("skybox", "Right*8,Up*6", false);
}

#[test]
fn flag() {
    check("flag", "Up*10,Right*3", true);
}

#[test]
fn terrain_lighting() {
    check("terrain_lighting", "Left*8,Up*5", true);
}

#[test]
#[should_panic(expected = "of pixels differ")]
fn the_comparison_fails_on_one_step_of_the_camera() {
    let at_rest = screenshot("terrain_multitexture", Mode::Native, &[]);
    let moved = screenshot("terrain_multitexture", Mode::Core, &["--input", "Left"]);
    picture::assert_match("expected failure camera", &moved, &at_rest);
}

#[test]
fn escape_returns_the_flags_camera_to_the_origin() {
    let returned = screenshot("flag", Mode::Core, &["--input", "Left*5,Escape", "--frames", "12"]);
    assert!(!differ(&returned, &screenshot("flag", Mode::Core, &["--frames", "12"])));
}

#[test]
fn compare_reports_a_match_and_saves_three_panes() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("panes.png");
    for name in demo::ALL {
        let args = ["--headless", "--compare", "--size", "321x200", "--input", "Left*2"];
        let report = demo::succeed(demo::command(name).args(args).arg("--screenshot").arg(&file));
        assert!(report.starts_with("core and native match"), "{name}: {report}");
        let panes = Image::open(&file).unwrap();
        assert_eq!((panes.width, panes.height), (3 * 321, 200));
    }
}
