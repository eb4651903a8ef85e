//! The lit terrain: each mode's picture, its normals, and the user's own maps.

use std::fs;
use std::path::Path;

use compat_gl::Mode;
use engine::image::Image;
use tests::demo::{self, assert_refused, assert_same_on_both_paths, headless, screenshot};

const NAME: &str = "terrain_lighting";

/// Compares the paths after `setting` and `key`, which must change the picture.
fn check_mode(setting: &str, key: &str) {
    let after = assert_same_on_both_paths(NAME, &["--input", &format!("{setting},{key}")]);
    assert!(after != screenshot(NAME, Mode::Native, &["--input", setting]), "{key} did nothing");
}

#[test]
fn wireframe() {
    check_mode("Up*5", "F");
}

#[test]
fn wireframe_with_diagonals() {
    check_mode("F", "T");
}

#[test]
fn back_faces() {
    check_mode("Down*30", "C");
}

#[test]
fn wireframe_with_back_faces() {
    check_mode("F,Down*10", "C");
}

#[test]
fn normals() {
    check_mode("-*32", "N");
}

#[test]
fn without_lamps() {
    check_mode("PageDown*40", "L");
}

#[test]
fn without_axes() {
    check_mode("PageUp*10", "R");
}

#[test]
fn subdivisions() {
    check_mode("-*60", "Keypad +");
}

#[test]
fn vertical_scale() {
    check_mode("P*5", "O*40");
}

#[test]
fn settings_stop_at_their_limits() {
    let after = |keys: &str| screenshot(NAME, Mode::Core, &["--size", "80x60", "--input", keys]);
    assert!(after("-*63") == after("-*70") && after("-*63") != after("-*62"));
    assert!(after("+*64") == after("+*66"));
    assert!(after("-*60,P*140") == after("-*60,P*150"));
    assert!(after("-*60,PageDown*115") == after("-*60,PageDown*125"));
}

/// The arguments of each call of `function`.
fn vectors(trace: &str, function: &str) -> Vec<[f32; 3]> {
    let numbers = |arguments: &str| {
        let numbers = arguments.split(',').map(|text| text.trim_matches(|c| "[({ })]".contains(c)));
        numbers.map(|text| text.parse().unwrap()).collect::<Vec<_>>().try_into().unwrap()
    };
    trace.lines().filter_map(|line| line.strip_prefix(function)).map(numbers).collect()
}

fn assert_close(actual: [f32; 3], direction: [f32; 3]) {
    let close = actual.iter().zip(unit(direction)).all(|(a, b)| (a - b).abs() < 1e-5);
    assert!(close, "{actual:?} is not along {direction:?}");
}

fn unit([x, y, z]: [f32; 3]) -> [f32; 3] {
    [x, y, z].map(|part| part / (x * x + y * y + z * z).sqrt())
}

#[test]
fn a_slope_is_lit_by_its_own_normal() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("slope.raw");
    let slope: Vec<u8> = (0..=64).flat_map(|i| (0..=64).map(move |j| 2 * i + j)).collect();
    fs::write(&file, slope).unwrap();

    let normals = vectors(&demo::trace(NAME, &[file.to_str().unwrap()]), "glNormal3fv");
    assert_eq!(normals.len(), 6 * 64 * 64);
    let rise_per_level = 0.3 / 128.0 * 32.0;
    for normal in normals {
        assert_close(normal, [-2.0 * rise_per_level, -rise_per_level, 1.0]);
    }
}

/// Follows the C expression by expression, and shares no code with the demo.
#[test]
fn as_published_the_vertices_and_normals_are_the_listings() {
    const N: usize = 64;
    let map = Image::decode(assets::VALLEY.name, assets::VALLEY.bytes).unwrap();
    let position = |(i, j): (usize, usize)| {
        let grey = f32::from(map.rgba[4 * (255 * i / N * 256 + 255 * j / N)]);
        let step = 2.0 / N as f32;
        [-1.0 + i as f32 * step, -1.0 + j as f32 * step, (grey / 128.0 - 1.0) * 0.3]
    };

    let mut sums = vec![[[0.0f32; 3]; N + 1]; N + 1];
    let mut order = Vec::new();
    for (i, j) in (0..N).flat_map(|i| (0..N).map(move |j| (i, j))) {
        let [p1, p2, p3, p4] = [(i, j), (i + 1, j), (i + 1, j + 1), (i, j + 1)];
        let [[x1, y1, z1], [x2, y2, z2], [x3, y3, z3]] =
            [p2, p3, p4].map(|p| [0, 1, 2].map(|axis| position(p)[axis] - position(p1)[axis]));
        let first = unit([y2 * z1 - y1 * z2, z2 * x1 - z1 * x2, x2 * y1 - x1 * y2]);
        let second = [y3 * z2 - y2 * z3, z3 * x2 - z2 * x3, x3 - y2 - x2 * y3];
        for (corners, increment) in [([p1, p2, p3], first), ([p1, p3, p4], second)] {
            for (i, j) in corners {
                sums[i][j] = [0, 1, 2].map(|axis| sums[i][j][axis] - increment[axis]);
            }
            order.extend(corners);
        }
    }

    let trace = demo::trace(NAME, &["--as-published"]);
    let (normals, vertices) = (vectors(&trace, "glNormal3fv"), vectors(&trace, "glVertex3fv"));
    assert_eq!(normals.len(), order.len());
    for (index, (i, j)) in order.into_iter().enumerate() {
        assert_eq!(vertices[index], position((i, j)));
        assert_close(normals[index], sums[i][j]);
    }
}

fn save_map(file: &Path, width: u32, height: u32, [red, green, blue]: [u8; 3]) -> &str {
    let rgba = [red, green, blue, 255].repeat((width * height) as usize);
    Image { width, height, rgba }.save_png(file).unwrap();
    file.to_str().unwrap()
}

#[test]
fn the_map_is_an_argument_or_a_flag() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("plain.png");
    let file = save_map(&file, 7, 2, [90; 3]);
    let plain = assert_same_on_both_paths(NAME, &[file]);
    assert!(plain == screenshot(NAME, Mode::Native, &["--heightmap", file]));
    assert!(plain != screenshot(NAME, Mode::Native, &[]));
    assert_refused(&mut headless(NAME, Mode::Core, &[file, "--heightmap", file]), &["--heightmap"]);
}

#[test]
fn a_wrong_map_is_told_what_was_expected() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("map.png");
    for (side, colour, cause) in [(1, [90; 3], "1x1"), (8, [200, 0, 0], "in colour")] {
        let mut command = headless(NAME, Mode::Core, &[save_map(&file, side, side, colour)]);
        assert_refused(&mut command, &["map.png", cause, "expected a height map"]);
    }
}
