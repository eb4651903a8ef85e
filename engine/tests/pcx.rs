//! The PCX codec, against files made by hand, itself and the `pcx` crate.

use engine::image::{Cause, Image, PcxCompression, PcxFormat};
use fastrand::Rng;

const COMPRESSIONS: [PcxCompression; 3] =
    [PcxCompression::None, PcxCompression::RunsWithinRows, PcxCompression::RunsAcrossRows];

/// A picture with short and long runs, which the depth can hold exactly.
fn random_image(rng: &mut Rng, bits: u8, planes: u8) -> Image {
    let colour = |_| {
        let [a, b, c, d] = rng.u32(..).to_le_bytes();
        match (bits, planes) {
            (4, 3) => [a, b, c, 15].map(|value| value % 16 * 17),
            (4, 4) => [a, b, c, d].map(|value| value % 16 * 17),
            (8, 2) => [a, a, a, d],
            (8, 4) => [a, b, c, d],
            _ => [a, b, c, 255],
        }
    };
    let colours: Vec<_> = (0..1 << (bits * planes).min(8)).map(colour).collect();
    let (width, height) = (rng.u32(1..90), rng.u32(1..9));
    let runs = std::iter::repeat_with(|| {
        let length = if rng.u8(..20) == 0 { rng.usize(..200) } else { 1 };
        colours[rng.usize(..colours.len())].repeat(length)
    });
    Image { width, height, rgba: runs.flatten().take((width * height * 4) as usize).collect() }
}

/// A compressed, version 5 file with an empty palette in its header.
fn file(bits: u8, planes: u8, [width, height, bytes_per_line]: [u8; 3], body: &[u8]) -> Vec<u8> {
    let mut header = [0; 128];
    header[..12].copy_from_slice(&[10, 5, 1, bits, 0, 0, 0, 0, width - 1, 0, height - 1, 0]);
    header[65..69].copy_from_slice(&[planes, bytes_per_line, 0, 1]);
    [&header, body].concat()
}

/// A trailer in which index i is the colour (i, 0, 0).
fn red_palette() -> Vec<u8> {
    [12].into_iter().chain((0..=255).flat_map(|red| [red, 0, 0])).collect()
}

fn rgb(file: &[u8]) -> Vec<u8> {
    Image::decode("test.pcx", file).unwrap().rgb()
}

fn rgb_as_published(file: &[u8]) -> Vec<u8> {
    Image::decode_as_published("test.pcx", file).unwrap().rgb()
}

fn reds(rgb: Vec<u8>) -> Vec<u8> {
    rgb.into_iter().step_by(3).collect()
}

#[test]
fn every_depth_and_compression_survives_a_round_trip() {
    let mut rng = Rng::with_seed(1);
    for (bits, planes) in [1, 2, 4, 8].into_iter().flat_map(|b| (1..=4).map(move |p| (b, p))) {
        for compression in COMPRESSIONS.repeat(15) {
            let format = PcxFormat::new(bits, planes).unwrap().with_compression(compression);
            let image = random_image(&mut rng, bits, planes);
            let file = image.encode_pcx(format).unwrap();
            assert_eq!(Image::decode("test.pcx", &file).unwrap(), image, "{format:?}");
        }
    }
}

#[test]
fn the_pcx_crate_reads_what_we_write() {
    let mut rng = Rng::with_seed(2);
    for (bits, planes) in [(8, 3), (8, 1), (4, 1), (2, 1), (1, 2), (1, 3), (1, 4)].repeat(15) {
        let image = random_image(&mut rng, bits, planes);
        let file = image.encode_pcx(PcxFormat::new(bits, planes).unwrap()).unwrap();
        let mut theirs = vec![0; image.rgb().len()];
        pcx::Reader::from_mem(&file).unwrap().read_rgb_pixels(&mut theirs).unwrap();
        assert!(theirs == image.rgb(), "{bits} bits in {planes} planes, {image:?}");
    }
}

#[test]
fn we_read_what_the_pcx_crate_writes() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..50 {
        let image = random_image(&mut rng, 8, 3);
        let mut file = Vec::new();
        let size = (image.width as u16, image.height as u16);
        let mut writer = pcx::WriterRgb::new(&mut file, size, (72, 72)).unwrap();
        for row in image.rgb().chunks(image.width as usize * 3) {
            writer.write_row(row).unwrap();
        }
        writer.finish().unwrap();
        assert_eq!(rgb(&file), image.rgb());
    }
}

#[test]
fn padding_is_dropped_but_shears_as_published() {
    let indexed = [file(8, 1, [3, 2, 4], &[1, 2, 3, 99, 4, 5, 6, 99]), red_palette()].concat();
    assert_eq!(reds(rgb(&indexed)), [1, 2, 3, 4, 5, 6]);
    assert_eq!(reds(rgb_as_published(&indexed)), [1, 2, 3, 99, 4, 5]);

    let true_colour = file(8, 3, [1, 1, 2], &[1, 99, 2, 99, 3, 99]);
    assert_eq!(rgb(&true_colour), [1, 2, 3]);
    assert_eq!(rgb_as_published(&true_colour), [1, 99, 2]);
}

#[test]
fn a_run_carries_into_the_next_row_but_wraps_as_published() {
    let file = file(8, 3, [2, 2, 2], &[1, 2, 3, 4, 5, 0xC2, 9, 6, 7, 8, 10, 11]);
    assert_eq!(rgb(&file), [1, 3, 5, 2, 4, 9, 9, 7, 10, 6, 8, 11]);
    assert_eq!(rgb_as_published(&file), [1, 3, 5, 9, 4, 9, 6, 8, 11, 7, 10, 0]);
}

#[test]
fn a_last_run_may_overshoot() {
    let file = file(8, 3, [2, 1, 2], &[0xFF, 7]);
    assert_eq!(rgb(&file), [7; 6]);
    assert_eq!(rgb_as_published(&file), [7; 6]);
}

#[test]
fn the_palette_is_found_among_spare_bytes() {
    let pixels = file(8, 1, [2, 1, 2], &[5, 6]);
    assert_eq!(reds(rgb(&[&pixels[..], &[0; 7], &red_palette()].concat())), [5, 6]);
    assert_eq!(reds(rgb(&[&pixels[..], &red_palette(), &[0x1A; 7]].concat())), [5, 6]);
}

#[test]
fn files_without_a_palette_get_the_usual_one() {
    assert_eq!(rgb(&file(1, 1, [2, 1, 1], &[0b0100_0000])), [0, 0, 0, 255, 255, 255]);
    assert_eq!(rgb(&file(4, 1, [2, 1, 1], &[0x1E])), [0, 0, 0xAA, 0xFF, 0xFF, 0x55]);
    let mut grey = file(8, 1, [2, 1, 2], &[5, 6]);
    grey[68] = 2;
    assert_eq!(rgb(&grey), [5, 5, 5, 6, 6, 6]);
}

#[test]
fn each_bad_header_field_is_named() {
    for (offset, value, expected) in [
        (2, 7, "encoding 7"),
        (3, 3, "not 3 bits in 3"),
        (65, 0, "not 8 bits in 0"),
        (4, 9, "ends before it starts"),
        (66, 1, "cannot hold 2 pixels"),
    ] {
        let mut file = file(8, 3, [2, 1, 2], &[0xC6, 7]);
        file[offset] = value;
        let message = Image::decode("bad.pcx", &file).unwrap_err().to_string();
        assert!(message.starts_with("bad.pcx: ") && message.contains(expected), "{message}");
    }
}

#[test]
fn images_that_a_format_cannot_hold_are_refused() {
    let three_colours = Image { width: 3, height: 1, rgba: (0..12).collect() };
    let error = three_colours.encode_pcx(PcxFormat::new(1, 1).unwrap()).unwrap_err();
    assert!(error.to_string().contains("more than 2 colours"), "{error}");
    let too_few_pixels = Image { width: 4, ..three_colours };
    let error = too_few_pixels.encode_pcx(PcxFormat::RGB).unwrap_err();
    assert!(matches!(error.cause, Cause::Unwritable(_)));
}
