//! Elevation files in the demos that take `--heightmap`.

use std::fs;

use compat_gl::Mode;
use tests::demo::{assert_refused, headless, screenshot, trace};

const DEMOS: [&str; 6] =
    ["terrain", "terrain_multitexture", "skybox", "terrain_buggy", "terrain_lighting", "flight"];

#[test]
fn a_tile_and_the_same_heights_in_a_raw_file_look_alike() {
    let folder = tempfile::tempdir().unwrap();
    let paths = ["n36w085.HGT", "map.raw"].map(|name| folder.path().join(name));
    let [tile, raw] = [0, 1].map(|index| paths[index].to_str().unwrap());
    let heights = || (0..1201 * 1201).map(|index| (index % 1201 - index / 1201) as i16);
    fs::write(tile, heights().flat_map(i16::to_be_bytes).collect::<Vec<_>>()).unwrap();
    fs::write(
        raw,
        heights().flat_map(|height| f32::from(height).to_le_bytes()).collect::<Vec<_>>(),
    )
    .unwrap();
    // The others share the code of `terrain`.
    for name in ["terrain", "terrain_buggy", "terrain_lighting", "flight"] {
        let frame =
            |args: &[&str]| screenshot(name, Mode::Core, &[&["--size", "80x60"], args].concat());
        let from_tile = frame(&["--heightmap", tile]);
        assert!(from_tile == frame(&["--heightmap", raw, "--raw", "1201x1201:f32le"]), "{name}");
        assert!(from_tile != frame(&[]), "{name}");
    }
}

#[test]
fn a_large_map_is_thinned_with_a_note() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("long.raw");
    fs::write(&file, vec![100; 2052 * 16]).unwrap();
    let args = ["--size", "80x60", "--heightmap", file.to_str().unwrap(), "--raw", "2052x16:u8"];
    for name in ["terrain", "terrain_multitexture", "skybox"] {
        let output = headless(name, Mode::Core, &args).output().unwrap();
        let note = format!("{name}: note: the map is thinned from 2052x16 to 513x4; explorer");
        let stderr = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success() && stderr.contains(&note), "{stderr}");
        assert!(trace(name, &args).matches("glVertex").count() < 2 * 513 * 4);
    }
}

#[test]
fn a_folder_is_a_map_and_its_notes_are_printed() {
    let folder = tempfile::tempdir().unwrap();
    for west in [500, 502] {
        let grid =
            format!("ncols 2\nnrows 2\nxllcorner {west}\nyllcorner 0\ncellsize 1\n1 2 3 -32767");
        fs::write(folder.path().join(format!("{west}.asc")), grid).unwrap();
    }
    let args = ["--size", "80x60", "--heightmap", folder.path().to_str().unwrap()];
    for name in DEMOS {
        let output = headless(name, Mode::Core, &args).output().unwrap();
        let stderr = String::from_utf8_lossy(&output.stderr);
        let notes = stderr.matches(&format!("{name}: note: samples of -32767")).count();
        assert!(output.status.success() && notes == 1, "{stderr}");
    }
}

#[test]
fn encoding_makes_heights_of_colours() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("tile.ppm");
    fs::write(&file, "P3 2 2 255 128 0 0 128 9 0 128 50 0 129 0 0\n").unwrap();
    let args = ["--size", "80x60", "--heightmap", file.to_str().unwrap()];
    assert_refused(&mut headless("terrain", Mode::Core, &args), &["--encoding", "terrarium"]);
    for encoding in ["terrain-rgb", "terrarium"] {
        screenshot("terrain", Mode::Core, &[&args[..], &["--encoding", encoding]].concat());
    }
}

#[test]
fn raw_needs_a_file_and_a_type() {
    for name in DEMOS {
        assert_refused(
            &mut headless(name, Mode::Core, &["--raw", "9x9:u8"]),
            &["--raw", "--heightmap"],
        );
        assert_refused(&mut headless(name, Mode::Core, &["--raw", "9x9"]), &["--raw", "u16be"]);
    }
}
