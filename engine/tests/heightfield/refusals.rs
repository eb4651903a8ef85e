//! Files that are ambiguous, too large or damaged.

use engine::heightfield::{HeightField, RawLayout};
use image::{ImageBuffer, ImageFormat, Luma};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};
use tiff::encoder::{Compression, DeflateLevel};
use tiff::tags::{Predictor, Tag};

use crate::tiff_file::{FLOAT, SIGNED, TiffFile, UNSIGNED};
use crate::{archives, decode_raw, heights, joins, pictures, saved, tiffs};

#[test]
fn each_refusal_names_the_file_and_the_cause() {
    let floats = (0..64 * 64).flat_map(|index| (index as f32 / 9.0).sin().abs().to_le_bytes());
    let tiff = |side| TiffFile::new([side, side], FLOAT, 32, false);
    let rgb = TiffFile::new([2, 2], UNSIGNED, 8, false)
        .shorts(Tag::SamplesPerPixel, &[3])
        .shorts(Tag::PhotometricInterpretation, &[2]);
    for (name, bytes, causes) in [
        ("oblong.raw", vec![7; 12], &["12 bytes", "ambiguous", "--raw WIDTHxHEIGHT:TYPE"][..]),
        ("oblong.r16", vec![7; 12], &["12 bytes", "ambiguous", "--raw WIDTHxHEIGHT:u16le"]),
        ("unity.raw", vec![7; 2 * 513 * 513], &["ambiguous", "--raw 513x513:u16le"]),
        ("deep.raw", vec![7; 4 * 65 * 65], &["ambiguous", "--raw 65x65:f32le", "--raw 130x130:u8"]),
        ("floats.raw", floats.collect(), &["ambiguous", "--raw 64x64:f32le"]),
        ("N36W085.hgt", vec![7; 2 * 100 * 100], &["2884802", "25934402", "has 20000", "--raw"]),
        ("N36W085.7z", b"7z\xBC\xAF\x27\x1C and so on".to_vec(), &["7z", "unpack"]),
        ("n54", b"UHL10100000E0540".to_vec(), &["DTED", "gdal_translate \"n54\" out.tif"]),
        ("land.ter", b"TERRAGENTERRAIN ".to_vec(), &["Terragen", "gdal_translate"]),
        ("gebco.grd", b"CDF\x01\0\0\0\0\0".to_vec(), &["netCDF", "gdal_translate"]),
        ("points.txt", b"500000 4000000 12.5\n".repeat(20), &["XYZ", "gdal_translate"]),
        ("quad.dem", vec![b' '; 2048], &["USGS DEM", "gdal_translate"]),
        ("sea.hgt", [128, 0].repeat(1201 * 1201), &["every sample is a void"]),
        ("huge.tif", tiff(16_386).one_strip([[0; 4]]), &["16386x16386", "16385"]),
        ("liar.tif", tiff(16_385).one_strip([[0; 4]]), &["cut off"]),
        ("liar.tif", tiff(16_385).shorts(Tag::Compression, &[8]).one_strip([[0; 4]]), &["cut off"]),
        ("tiles.tif", tiff(2).tiles(1 << 20, &[vec![0; 4]]), &["tiles are 1048576x1048576"]),
        (
            "lerc.tif",
            tiff(2).shorts(Tag::Compression, &[34_887]).one_strip([[0; 4]]),
            &["LERC", "gdal_translate -co COMPRESS=DEFLATE"],
        ),
        (
            "bands.tif",
            tiff(16_385).shorts(Tag::SamplesPerPixel, &[64]).one_strip([[0; 4]]),
            &["a strip or tile takes", "2147745800"],
        ),
        ("red.tif", rgb.one_strip([[200], [0], [0]].repeat(4)), &["in colour"]),
    ] {
        let message = HeightField::decode(name, &bytes).unwrap_err().to_string();
        assert!(message.starts_with(name), "{message}");
        assert!(causes.iter().all(|cause| message.contains(cause)), "{message}");
    }
}

#[test]
fn a_layout_must_be_well_formed_and_fit_the_file() {
    for text in ["", "3x2", "3:u8", "3x2:u16", "1x9:u8", "-3x2:u8", "16386x2:u8", "3x2x1:u8"] {
        let message = text.parse::<RawLayout>().unwrap_err().to_string();
        assert!(message.contains("403x344:u16be") && message.contains("16385"), "{text}");
    }
    let message = decode_raw("3x2:i16be", &[0; 13]).unwrap_err().to_string();
    assert_eq!(message, "map.raw: --raw 3x2:i16be needs 12 bytes, and the file has 13");
}

#[test]
fn a_length_past_the_limit_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    for (name, length, cause) in [
        ("map.r16", 2 * 16_386 * 16_386, "16386x16386"),
        ("map.r16", 1 << 30, "too large"),
        ("map.raw", 16_387 * 16_387, "16387x16387"),
        ("map.raw", 2 * 16_387 * 16_387, "16387x16387"),
    ] {
        let path = folder.path().join(name);
        std::fs::File::create(&path).unwrap().set_len(length).unwrap();
        let message = HeightField::open(&path).unwrap_err().to_string();
        assert!(message.contains(cause) && message.contains("16385"), "{message}");
    }
}

fn sound_files() -> Vec<(&'static str, Vec<u8>)> {
    let image = ImageBuffer::from_fn(40, 30, |x, y| Luma([(x * x + 700 * y) as u16]));
    let tiled = TiffFile::new([20, 16], SIGNED, 16, true)
        .no_data("-9999")
        .doubles(Tag::ModelPixelScaleTag, &[30.0, 30.0, 0.0])
        .tiles(16, &[vec![1; 512], vec![2; 512]]);
    let methods =
        [Compression::Lzw, Compression::Deflate(DeflateLevel::Fast), Compression::Packbits];
    let strips =
        methods.map(|method| ("map.tif", tiffs::compressed(method, Predictor::Horizontal)));
    [("map.png", saved(image, ImageFormat::Png)), ("map.tif", tiled)]
        .into_iter()
        .chain(strips)
        .collect()
}

#[test]
fn a_cut_off_file_is_refused_unless_the_map_is_whole() {
    let mut random = fastrand::Rng::with_seed(5);
    for (name, file) in sound_files() {
        let whole = HeightField::decode(name, &file).unwrap();
        for _ in 0..300 {
            match HeightField::decode(name, &file[..random.usize(8..file.len())]) {
                Ok(field) => assert!(field == whole),
                Err(error) => assert!(error.to_string().contains("cut off"), "{error}"),
            }
        }
    }
}

#[test]
fn a_damaged_file_gives_an_error_or_finite_heights() {
    let mut random = fastrand::Rng::with_seed(6);
    let text = joins::grid(0, 0, "1,5 2 nan -9999");
    let header = "NROWS 2\nNCOLS 2\nNBITS 8\nNBANDS 1\nSKIPBYTES 0\nXDIM 1\nYDIM 1";
    let zstd = compress_to_vec(&[7; 512][..], CompressionLevel::Fastest);
    let zstd_file = TiffFile::new([9, 9], SIGNED, 16, true).shorts(Tag::Compression, &[50_000]);
    let others = [
        ("map.zip", archives::zip(&[("a.bil", "1234"), ("a.hdr", header)])),
        ("map.gz", archives::gzip("map.asc", text.as_bytes())),
        ("map.asc", text.into_bytes()),
        ("map.pgm", b"P2\n2 2\n999\n1 2 3 4\n".to_vec()),
        ("map.exr", pictures::exr(&[("Y", 1.0)], exr::image::Encoding::FAST_LOSSLESS)),
        ("map.tif", zstd_file.shorts(Tag::Predictor, &[2]).tiles(16, &[zstd])),
    ];
    for (name, file) in sound_files().into_iter().chain(others) {
        for _ in 0..2000 {
            let mut file = file.clone();
            for _ in 0..random.usize(1..4) {
                let at = random.usize(..file.len());
                file[at] = if random.bool() { random.u8(..) } else { random.u8(..9) };
            }
            match HeightField::decode(name, &file) {
                Ok(field) => assert!(heights(&field).iter().all(|height| height.is_finite())),
                Err(error) => assert!(error.to_string().starts_with(name)),
            }
        }
    }
}
