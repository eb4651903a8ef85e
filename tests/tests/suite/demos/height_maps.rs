//! Elevation files in the demos that take `--heightmap`.

use std::fs;

use compat_gl::Mode;
use tests::demo::{assert_refused, headless, screenshot};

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
fn raw_needs_a_file_and_a_type() {
    for name in DEMOS {
        assert_refused(
            &mut headless(name, Mode::Core, &["--raw", "9x9:u8"]),
            &["--raw", "--heightmap"],
        );
        assert_refused(&mut headless(name, Mode::Core, &["--raw", "9x9"]), &["--raw", "u16be"]);
    }
}
