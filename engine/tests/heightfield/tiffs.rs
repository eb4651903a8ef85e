//! TIFF and GeoTIFF files.

use std::io::Cursor;

use engine::heightfield::HeightField;
use ruzstd::encoding::{CompressionLevel, compress_to_vec};
use tiff::encoder::{Compression, DeflateLevel, TiffEncoder, colortype};
use tiff::tags::{Predictor, Tag};

use crate::heights;
use crate::tiff_file::{FLOAT, SIGNED, TiffFile, UNSIGNED};

fn decode(file: &[u8]) -> HeightField {
    HeightField::decode("map.tif", file).unwrap()
}

#[test]
fn every_sample_type_gives_its_heights_in_both_byte_orders() {
    for big_endian in [false, true] {
        macro_rules! check {
            ($type:ty, $format:expr, $values:expr) => {
                let values: [$type; 6] = $values;
                let file =
                    TiffFile::new([3, 2], $format, 8 * size_of::<$type>() as u16, big_endian);
                let field = decode(&file.one_strip(values.map(<$type>::to_le_bytes)));
                let expected = values.map(|value| f64::from(value) as f32);
                assert_eq!(heights(&field), expected);
                assert_eq!(
                    (field.range(), field.voids(), field.spacing()),
                    ([expected[0], expected[5]], 0, None)
                );
            };
        }
        check!(u8, UNSIGNED, [0, 1, 2, 3, 4, 255]);
        check!(i8, SIGNED, [-128, -1, 2, 3, 4, 127]);
        check!(u16, UNSIGNED, [0, 1, 258, 3, 4, 65_535]);
        check!(i16, SIGNED, [-32_766, -1, 258, 3, 4, 32_767]);
        check!(u32, UNSIGNED, [0, 1, 258, 70_000, 4, 3_000_000_000]);
        check!(i32, SIGNED, [-70_000, -1, 258, 3, 4, 70_000]);
        check!(f32, FLOAT, [-430.5, -1.0, 0.001, 3.0, 4.0, 8848.86]);
        check!(f64, FLOAT, [-430.5, -1.0, 0.001, 3.0, 4.0, 8848.86]);
    }
}

/// A BigTIFF file of 40x30 samples in strips of 7 rows, with an overview after it.
pub fn compressed(compression: Compression, predictor: Predictor) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    let mut encoder = TiffEncoder::new_big(&mut file)
        .unwrap()
        .with_compression(compression)
        .with_predictor(predictor);
    let mut image = encoder.new_image::<colortype::GrayI16>(40, 30).unwrap();
    image.rows_per_strip(7).unwrap();
    image.write_data(&Vec::from_iter(-600..600)).unwrap();
    encoder.write_image::<colortype::GrayI16>(2, 2, &[0; 4]).unwrap();
    file.into_inner()
}

#[test]
fn every_compression_gives_the_first_image() {
    use Compression::*;
    let expected: Vec<f32> = (-600i16..600).map(f32::from).collect();
    for compression in [Uncompressed, Lzw, Deflate(DeflateLevel::Fast), Packbits] {
        for predictor in [Predictor::None, Predictor::Horizontal] {
            assert_eq!(heights(&decode(&compressed(compression, predictor))), expected);
        }
    }
}

#[test]
fn lzw_tiles_may_overhang_the_map() {
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..200 {
        let (columns, rows) = (random.usize(17..32), random.usize(17..=32));
        let padded: Vec<u8> =
            (0..32 * 32).map(|at| if at % 32 < columns { random.u8(..4) } else { 0 }).collect();
        let tile = |start: usize| {
            let pixels: Vec<u8> =
                padded[start..].chunks(32).take(16).flat_map(|row| &row[..16]).copied().collect();
            weezl::encode::Encoder::with_tiff_size_switch(weezl::BitOrder::Msb, 8)
                .encode(&pixels)
                .unwrap()
        };
        let file = TiffFile::new([columns as u32, rows as u32], UNSIGNED, 8, false);
        let field =
            decode(&file.shorts(Tag::Compression, &[5]).tiles(16, &[0, 16, 512, 528].map(tile)));
        let expected = padded.chunks(32).take(rows).flat_map(|row| &row[..columns]);
        assert!(heights(&field).into_iter().eq(expected.map(|&height| f32::from(height))));
    }
}

#[test]
fn the_float_predictor_is_undone() {
    // 1.0 and 2.0 are 3F800000 and 40000000: their bytes in turn, each less the one before.
    let row = [0x3F, 0x01, 0x40, 0x80, 0, 0, 0, 0].map(|byte| [byte]);
    let file = TiffFile::new([2, 2], FLOAT, 32, false).shorts(Tag::Predictor, &[3]);
    assert_eq!(heights(&decode(&file.one_strip(row.repeat(2)))), [1.0, 2.0, 1.0, 2.0]);
}

#[test]
fn white_is_high_even_where_it_is_zero() {
    let file =
        TiffFile::new([2, 2], UNSIGNED, 16, true).shorts(Tag::PhotometricInterpretation, &[0]);
    let field = decode(&file.no_data("7").one_strip([0u16, 535, 535, 7].map(u16::to_le_bytes)));
    assert_eq!(
        (field.get(0, 0), field.range(), field.voids()),
        (65_535.0, [65_000.0, 65_535.0], 1)
    );
}

#[test]
fn no_data_values_are_voids() {
    let check = |file: Vec<u8>| {
        let field = decode(&file);
        assert_eq!((heights(&field), field.range(), field.voids()), (vec![5.0; 4], [5.0; 2], 1));
    };
    let file = |format, bits, text| TiffFile::new([2, 2], format, bits, false).no_data(text);
    for (text, void) in [
        ("nan", f32::NAN),
        ("-3.4028234663852886e+38", f32::MIN),
        ("-3.40282e+38", f32::MIN),
        ("-9999", -9999.0),
        ("-9999.9 ", -9999.9),
        ("-9999", f32::INFINITY),
    ] {
        check(file(FLOAT, 32, text).one_strip([5.0, void, 5.0, 5.0].map(f32::to_le_bytes)));
    }
    for (text, void) in
        [("-9999", -9999), ("-32768", i16::MIN), ("0", i16::MIN), ("65541", i16::MIN)]
    {
        check(file(SIGNED, 16, text).one_strip([void, 5, 5, 5].map(i16::to_le_bytes)));
    }
    check(file(UNSIGNED, 32, "4294967295").one_strip([5, 5, 5, u32::MAX].map(u32::to_le_bytes)));
    check(file(FLOAT, 64, "-9999.9").one_strip([5.0, 5.0, -9999.9, 5.0].map(f64::to_le_bytes)));
}

#[test]
fn tiles_that_a_sparse_file_leaves_out_are_voids() {
    let file = TiffFile::new([20, 16], UNSIGNED, 8, false).no_data("255");
    let field = decode(&file.tiles(16, &[vec![9; 256], vec![]]));
    assert_eq!((heights(&field), field.voids()), (vec![9.0; 320], 64));
}

#[test]
fn zstd_gives_what_other_compressions_do() {
    let pack = |bytes: &[u8]| compress_to_vec(bytes, CompressionLevel::Fastest);
    let mut random = fastrand::Rng::with_seed(8);
    for (format, bits, predictor) in [
        (UNSIGNED, 8, 2),
        (UNSIGNED, 16, 1),
        (UNSIGNED, 16, 2),
        (SIGNED, 32, 2),
        (FLOAT, 32, 3),
        (FLOAT, 64, 3),
    ] {
        for big_endian in [false, true] {
            let tile = |_| Vec::from_iter((0..32 * bits).map(|_| random.u8(..)));
            let tiles = [0; 4].map(tile);
            let file = TiffFile::new([20, 18], format, bits, big_endian)
                .shorts(Tag::Predictor, &[predictor]);
            let packed = tiles.each_ref().map(|tile| pack(tile));
            let field =
                decode(&file.clone().shorts(Tag::Compression, &[50_000]).tiles(16, &packed));
            assert!(field == decode(&file.tiles(16, &tiles)), "{bits} bits, predictor {predictor}");
        }
    }
}
