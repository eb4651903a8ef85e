//! EXR and PGM files, and tiles whose colours are heights.

use std::io::Cursor;

use engine::heightfield::{ColourEncoding, HeightField, Options};
use exr::prelude::{AnyChannel, AnyChannels, Encoding, FlatSamples, Image, WritableImage, f16};
use image::{ImageFormat, Rgba, RgbaImage};

use crate::{assert_refused, heights, saved};

/// 70x3 pixels whose channels are multiples of their number. Alpha has half floats.
pub fn exr(channels: &[(&str, f32)], encoding: Encoding) -> Vec<u8> {
    let channel = |&(name, factor): &(&str, f32)| {
        let samples = (0..210u8).map(|index| f32::from(index) * factor);
        let samples = match name {
            "A" => FlatSamples::F16(samples.map(f16::from_f32).collect()),
            _ => FlatSamples::F32(samples.collect()),
        };
        AnyChannel::new(name, samples)
    };
    let channels = AnyChannels::sort(channels.iter().map(channel).collect());
    let mut file = Cursor::new(Vec::new());
    Image::from_encoded_channels((70, 3), encoding, channels)
        .write()
        .to_buffered(&mut file)
        .unwrap();
    file.into_inner()
}

#[test]
fn an_exr_file_gives_its_grey_or_only_channel() {
    let expected = Vec::from_iter((0..210u8).map(|index| f32::from(index) * 0.5));
    for encoding in [Encoding::UNCOMPRESSED, Encoding::FAST_LOSSLESS, Encoding::SMALL_FAST_LOSSLESS]
    {
        for channels in [
            &[("Y", 0.5)][..],
            &[("A", 0.5)],
            &[("A", 1.0), ("height", 0.5)],
            &[("R", 0.5), ("G", 0.5), ("B", 0.5), ("A", 1.0)],
            &[("R", 0.5), ("G", 0.0), ("B", 0.0)],
        ] {
            assert_eq!(
                heights(&HeightField::decode("a", &exr(channels, encoding)).unwrap()),
                expected
            );
        }
        let coloured = exr(&[("R", 0.5), ("G", 0.2), ("B", 0.1)], encoding);
        assert_refused(HeightField::decode("a.exr", &coloured), &["in colour"]);
    }
}

#[test]
fn a_pgm_file_gives_its_numbers_whatever_its_white() {
    for (file, highest) in [
        (&b"P5\n2 2\n255\n\0\x01\x02\xFF"[..], 255.0),
        (b"P5\n# metres\n2 2\n8848\n\0\0\0\x01\0\x02\x22\x90", 8848.0),
        (b"P2\r\n2 2\r\n100\r\n0 1\r\n2 99\r\n", 99.0),
        (b"P2 2 2 1023 0 1 2 1000\n", 1000.0),
    ] {
        assert_eq!(heights(&HeightField::decode("a", file).unwrap()), [0.0, 1.0, 2.0, highest]);
    }
    assert_refused(HeightField::decode("a.pgm", b"P5 9000 9000 255 "), &["cut off"]);
}

#[test]
fn colours_are_heights_under_an_encoding() {
    for (encoding, colours, expected) in [
        (ColourEncoding::TerrainRgb, [[1, 134, 160], [2, 224, 72]], [0.0, 8848.8]),
        (ColourEncoding::Terrarium, [[127, 255, 128], [162, 144, 0]], [-0.5, 8848.0]),
    ] {
        let decode = |name, file: &[u8]| {
            let mut options = Options::default();
            options.encoding = Some(encoding);
            HeightField::decode_with(name, file, options)
        };
        let tile = RgbaImage::from_fn(2, 2, |x, y| {
            let [red, green, blue] = colours[x as usize];
            Rgba([red, green, blue, if x + y == 2 { 0 } else { 255 }])
        });
        for (name, format) in [("a.png", ImageFormat::Png), ("a.tga", ImageFormat::Tga)] {
            let file = saved(tile.clone(), format);
            let field = decode(name, &file).unwrap();
            assert_eq!((field.range(), field.voids()), (expected, 1));
            assert_refused(HeightField::decode(name, &file), &["--encoding terrain-rgb"]);
        }
        assert_refused(decode("a.raw", &[0; 4]), &["--encoding"]);
    }
}
