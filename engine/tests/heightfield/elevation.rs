//! SRTM tiles, raw samples and deep PNG files.

use engine::heightfield::{HeightField, Options, Progress};
use image::{DynamicImage, ImageBuffer, ImageFormat, Luma};

use crate::{assert_spacing, decode_raw, heights, saved};

/// A slope that falls below the sea, with one void.
pub fn tile(side: usize) -> Vec<u8> {
    let height = |index| match (index % side, index / side) {
        (7, 9) => i16::MIN,
        (column, row) => column as i16 - row as i16,
    };
    (0..side * side).flat_map(|index| height(index).to_be_bytes()).collect()
}

#[test]
fn srtm_tiles_of_both_sizes_give_metres() {
    for (side, spacing) in [(1201, [74.66, 92.47]), (3601, [24.89, 30.82])] {
        let field = HeightField::decode("N36W085.hgt", &tile(side)).unwrap();
        let last = (side - 1) as f32;
        assert_eq!((field.columns(), field.rows()), (side, side));
        assert_eq!((field.range(), field.voids()), ([-last, last], 1));
        assert_eq!([field.get(300, 2), field.get(2, 300), field.get(7, 9)], [298.0, -298.0, -2.0]);
        assert_eq!([field.grey_level(0, side), field.grey_level(5, 5)], [0.0, 127.5]);
        assert_spacing(&field, spacing);
    }
}

#[test]
fn a_tile_far_north_may_have_every_other_column() {
    let field = HeightField::decode("N54E010.hgt", &vec![1; 2 * 1801 * 3601]).unwrap();
    assert_eq!((field.columns(), field.rows()), (1801, 3601));
    assert_spacing(&field, [35.99, 30.92]);
}

#[test]
fn a_tiles_name_gives_its_latitude() {
    let bytes = tile(1201);
    for (name, spacing) in [
        ("N36W085.SRTMGL3.hgt", [74.66, 92.47]),
        ("N60E010/n36w085 (1).HGT", [74.66, 92.47]),
        ("copy of S37E174.Hgt", [74.66, 92.47]),
        ("höhe.hgt", [92.77, 92.15]),
        ("N95E000.hgt", [92.77, 92.15]),
    ] {
        assert_spacing(&HeightField::decode(name, &bytes).unwrap(), spacing);
    }
}

#[test]
fn every_raw_type_gives_its_heights() {
    let (words, signed) = ([1u16, 258, 3, 40_000, 5, 65_535], [-400i16, 258, 3, 8848, 5, -1]);
    let floats = [-0.25f32, 1e-3, 3.0, 8848.86, 5.0, 0.0];
    for (name, bytes, expected) in [
        ("u8", vec![1, 2, 3, 4, 5, 255], [1.0, 2.0, 3.0, 4.0, 5.0, 255.0]),
        ("u16le", words.map(u16::to_le_bytes).concat(), words.map(f32::from)),
        ("U16BE", words.map(u16::to_be_bytes).concat(), words.map(f32::from)),
        ("i16le", signed.map(i16::to_le_bytes).concat(), signed.map(f32::from)),
        ("i16be", signed.map(i16::to_be_bytes).concat(), signed.map(f32::from)),
        ("f32le", floats.map(f32::to_le_bytes).concat(), floats),
        ("f32be", floats.map(f32::to_be_bytes).concat(), floats),
    ] {
        let field = decode_raw(&format!("3x2:{name}"), &bytes).unwrap();
        assert_eq!(
            (field.columns(), field.rows(), field.voids(), field.spacing()),
            (3, 2, 0, None)
        );
        assert_eq!(heights(&field), expected, "{name}");
        let mut sorted = expected;
        sorted.sort_by(f32::total_cmp);
        assert_eq!(field.range(), [sorted[0], sorted[5]], "{name}");
    }
}

#[test]
fn square_r16_and_r32_files_are_little_endian() {
    let words = HeightField::decode("map.R16", &[1, 0, 0, 1, 255, 255, 0, 128]).unwrap();
    assert_eq!(heights(&words), [1.0, 256.0, 65_535.0, 32_768.0]);
    let values = [0.0, 0.25, 0.5, 1.0];
    let floats = HeightField::decode("map.r32", &values.map(f32::to_le_bytes).concat()).unwrap();
    assert_eq!((heights(&floats), floats.grey_level(1, 0)), (values.to_vec(), 63.75));
}

#[test]
fn squares_of_bytes_with_even_sides_stay_bytes() {
    let mut random = fastrand::Rng::with_seed(1);
    for side in [256, 260, 512, 1024] {
        let noise: Vec<u8> = (0..side * side).map(|_| random.u8(..)).collect();
        let slope = (0..side * side).map(|index| (index % side / 4) as u8).collect();
        for bytes in [noise, slope, vec![64; side * side]] {
            assert_eq!(HeightField::decode("map.raw", &bytes).unwrap().columns(), side);
        }
    }
}

#[test]
fn deep_grey_agrees_in_every_png_colour_type() {
    let grey = ImageBuffer::from_fn(5, 3, |x, y| Luma([(1000 * x + y) as u16]));
    let expected: Vec<f32> = grey.iter().map(|&height| height.into()).collect();
    let grey = DynamicImage::from(grey);
    for image in
        [grey.to_luma_alpha16().into(), grey.to_rgb16().into(), grey.to_rgba16().into(), grey]
    {
        let field = HeightField::decode("map.png", &saved(image, ImageFormat::Png)).unwrap();
        assert_eq!((heights(&field), field.range()), (expected.clone(), [0.0, 4002.0]));
    }
}

#[test]
fn the_transparent_grey_of_a_deep_png_is_a_void() {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 2, 2);
    encoder.set_depth(png::BitDepth::Sixteen);
    encoder.set_trns(vec![255, 254]);
    encoder.write_header().unwrap().write_image_data(&[0, 9, 0, 9, 255, 254, 0, 9]).unwrap();
    let field = HeightField::decode("map.png", &file).unwrap();
    assert_eq!((heights(&field), field.voids()), (vec![9.0; 4], 1));
}

#[test]
fn progress_rises_through_reading_and_then_filling() {
    let (mut reading, mut filling) = (Vec::new(), Vec::new());
    let mut note = |progress| match progress {
        Progress::Reading(share) => reading.push(if filling.is_empty() { share } else { -1.0 }),
        Progress::FillingVoids(share) => filling.push(share),
        other => panic!("{other:?}"),
    };
    let mut options = Options::default();
    options.progress = Some(&mut note);
    HeightField::decode_with("N00E000.hgt", &tile(1201), options).unwrap();
    for shares in [reading, filling] {
        assert!(shares.is_sorted() && shares[0] < 0.1 && shares.ends_with(&[1.0]));
    }
}
