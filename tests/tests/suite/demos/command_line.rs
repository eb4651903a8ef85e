//! Flags and files, good and bad.

use std::fs;

use compat_gl::Mode;
use engine::image::Image;
use tests::demo::{self, assert_refused, command, headless, screenshot, succeed};

/// Every flag that names an image, by demo.
const IMAGE_FLAGS: [(&str, &[&str]); 6] = [
    ("terrain", &["--grass", "--water"]),
    ("terrain_multitexture", &["--grass", "--water", "--ramp"]),
    ("terrain_buggy", &["--texture"]),
    ("multitexture", &["--texture0", "--texture1"]),
    ("skybox", &["--top", "--bottom", "--front", "--back", "--right", "--left"]),
    ("flag", &["--texture"]),
];

/// Each demo that takes a height map, with what comes before the file's name.
pub(super) const MAP_FLAGS: [(&str, &str); 7] = [
    ("terrain", "--heightmap"),
    ("terrain_multitexture", "--heightmap"),
    ("terrain_buggy", "--heightmap"),
    ("skybox", "--heightmap"),
    ("flight", "--heightmap"),
    ("terrain_lighting", "--"),
    ("explorer", "--"),
];

pub(super) fn image_flags() -> impl Iterator<Item = (&'static str, &'static str)> {
    IMAGE_FLAGS.into_iter().flat_map(|(name, flags)| flags.iter().map(move |&flag| (name, flag)))
}

#[test]
fn help_lists_the_keys_and_the_common_flags() {
    for name in demo::ALL {
        let help = succeed(command(name).arg("--help"));
        for word in ["Keys:", "--gl", "--compare", "--as-published", "--headless", "--input"] {
            assert!(help.contains(word), "{name} --help lacks {word}");
        }
    }
}

#[test]
fn bad_flags_are_named() {
    for (flag, value, hint) in [
        ("--size", "0x600", "WIDTHxHEIGHT"),
        ("--size", "800", "WIDTHxHEIGHT"),
        ("--size", "100000x100000", "8192"),
        ("--frames", "0", "'0'"),
        ("--gl", "vulkan", "native"),
        ("--input", "Sideways*3", "'Sideways'"),
        ("--input", "Left*many", "'many'"),
        ("--input", "Left,,Up", "no key"),
    ] {
        assert_refused(command("flag").args(["--headless", flag, value]), &[flag, hint]);
    }
}

#[test]
fn native_needs_a_legacy_profile() {
    for args in [&["--gl", "native"][..], &["--compare"]] {
        assert_refused(&mut headless("flag", Mode::Core, args), &["legacy"]);
    }
}

#[test]
fn an_endless_file_is_refused_by_its_start() {
    let others = [("pcx_viewer", "--"), ("pcx_viewer", "--as-published")];
    for (name, flag) in image_flags().chain(others) {
        let args = [flag, "/dev/zero"];
        assert_refused(&mut headless(name, Mode::Core, &args), &["/dev/zero: not a PCX"]);
    }
    for (name, flag) in MAP_FLAGS {
        let args = [flag, "/dev/zero"];
        assert_refused(&mut headless(name, Mode::Core, &args), &["/dev/zero: this is a device"]);
    }
}

#[test]
fn the_quit_key_ends_the_run() {
    let args = ["--stats", "--frames", "50", "--input", "Left*2,Q"];
    assert!(succeed(&mut headless("flag", Mode::Core, &args)).contains("of 3 frames"));
}

#[test]
fn missing_and_damaged_files_are_named() {
    let folder = tempfile::tempdir().unwrap();
    let cut_off = folder.path().join("cut_off.pcx");
    fs::write(&cut_off, &assets::PCX_SAMPLES[0].bytes[..300]).unwrap();

    let others = [("terrain", "--heightmap"), ("terrain_lighting", "--"), ("pcx_viewer", "--")];
    for (name, flag) in image_flags().chain(others) {
        for file in [cut_off.to_str().unwrap(), "missing.pcx"] {
            assert_refused(&mut headless(name, Mode::Core, &[flag, file]), &[file]);
        }
    }
}

#[test]
fn a_raw_map_must_be_square() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("short.raw");
    fs::write(&file, [100; 65 * 65 - 1]).unwrap();
    let args = ["--heightmap", file.to_str().unwrap()];
    assert_refused(
        &mut headless("terrain_multitexture", Mode::Core, &args),
        &["short.raw", "square"],
    );
}

#[test]
fn every_texture_can_be_the_users_own() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("red.png");
    // An odd width shows up any mistake in row alignment as other colours.
    Image { width: 5, height: 3, rgba: [255, 0, 0, 255].repeat(15) }.save_png(&file).unwrap();
    // Keeps the land out of the sky's way. The camera then starts out looking straight down.
    let tiny_map = folder.path().join("tiny.raw");
    fs::write(&tiny_map, [0; 4]).unwrap();

    for (name, flag) in image_flags() {
        let turn = match flag {
            "--top" => "Up*60",
            "--front" => "Up*30",
            "--back" => "Up*30,Right*60",
            "--right" => "Up*30,Right*30",
            "--left" => "Up*30,Left*30",
            _ => "Space",
        };
        let mut args = vec!["--size", "80x60", "--input", turn, flag, file.to_str().unwrap()];
        if name == "skybox" {
            args.extend(["--heightmap", tiny_map.to_str().unwrap()]);
        }
        let frame = screenshot(name, Mode::Core, &args);
        let red = frame.rgba.chunks_exact(4).filter(|pixel| pixel[0] > 0 && pixel[1..3] == [0, 0]);
        assert!(red.count() > 100, "{name} {flag}");
    }
}

#[test]
fn export_writes_the_decoded_pixels_without_a_window() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("out.png");
    for sample in assets::PCX_SAMPLES {
        let file = folder.path().join(sample.name);
        fs::write(&file, sample.bytes).unwrap();
        let mut export = command("pcx_viewer");
        succeed(export.arg(&file).arg("--export").arg(&out).env("SDL_VIDEODRIVER", "none"));
        assert!(Image::open(&out).unwrap() == Image::open(&file).unwrap(), "{}", sample.name);
    }
    assert_refused(command("pcx_viewer").args(["a.pcx", "b.pcx", "--export", "c.png"]), &["one"]);
}

#[test]
fn a_script_resizes_a_headless_run() {
    for name in ["terrain", "examples/bezier"] {
        for mode in [compat_gl::Mode::Core, compat_gl::Mode::Native] {
            let grown = demo::screenshot(
                name,
                mode,
                &["--size", "100x80", "--input", "Wait,Resize:240:180"],
            );
            let large = demo::screenshot(name, mode, &["--size", "240x180", "--input", "Wait*2"]);
            tests::picture::assert_match(name, &grown, &large);
        }
    }
}
