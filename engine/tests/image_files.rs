//! Sound, cut-off, damaged and oversized files of every format.

use std::io::Cursor;

use engine::image::{Cause, Image, PcxCompression, PcxFormat};
use fastrand::Rng;
use image::codecs::tga::TgaEncoder;
use image::{ExtendedColorType::Rgb8, ImageFormat};

fn picture(width: u32, height: u32) -> Image {
    let pixel = |i: u32| [(i / 3 % 50 * 5) as u8, (i / width * 20) as u8, 200, 255];
    Image { width, height, rgba: (0..width * height).flat_map(pixel).collect() }
}

/// With junk for a name, as old programs left it.
fn sgi(image: &Image, channels: usize, has_runs: bool) -> Vec<u8> {
    let sizes = [3, image.width as u16, image.height as u16, channels as u16].map(u16::to_be_bytes);
    let mut file =
        [&[1, 0xDA, has_runs.into(), 1], sizes.as_flattened(), &[0; 12], &[0xEE; 80]].concat();
    file.resize(512, 0);
    let upwards = image.flipped().rgba;
    let rows = (0..channels).flat_map(|channel| {
        let rows = upwards.chunks(4 * image.width as usize);
        rows.map(move |row| Vec::from_iter(row[channel..].iter().step_by(4).copied()))
    });
    let coded = |row: Vec<u8>| {
        let runs = row.chunk_by(u8::eq).flat_map(|run| run.chunks(127));
        Vec::from_iter(runs.flat_map(|run| [run.len() as u8, run[0]]).chain([0]))
    };
    let rows = Vec::from_iter(rows.map(|row| if has_runs { coded(row) } else { row }));
    if has_runs {
        let lengths = rows.iter().map(|row| row.len() as u32);
        let starts = lengths.clone().scan(512 + 8 * rows.len() as u32, |end, length| {
            *end += length;
            Some(*end - length)
        });
        file.extend(starts.chain(lengths).flat_map(u32::to_be_bytes));
    }
    [file, rows.concat()].concat()
}

fn files(image: &Image) -> Vec<(&'static str, Vec<u8>)> {
    let (rgb, width, height) = (image.rgb(), image.width, image.height);
    let common = |format| {
        let mut file = Cursor::new(Vec::new());
        image::write_buffer_with_format(&mut file, &rgb, width, height, Rgb8, format).unwrap();
        file.into_inner()
    };
    let mut plain_tga = Vec::new();
    TgaEncoder::new(&mut plain_tga).disable_rle().encode(&rgb, width, height, Rgb8).unwrap();
    let pcx = |format| image.encode_pcx(format).unwrap();
    vec![
        ("a.bmp", common(ImageFormat::Bmp)),
        ("a.png", common(ImageFormat::Png)),
        ("a.jpg", common(ImageFormat::Jpeg)),
        ("a.tga", common(ImageFormat::Tga)),
        ("PLAIN.TGA", plain_tga),
        (
            "a.ppm",
            [format!("P6\n{width:5} {height:5}\n# made by hand\n255\n").as_bytes(), &rgb].concat(),
        ),
        ("plain.rgb", sgi(image, 3, false)),
        ("runs.rgb", sgi(image, 4, true)),
        ("rgb.pcx", pcx(PcxFormat::RGB)),
        ("indexed.pcx", pcx(PcxFormat::INDEXED)),
        ("plain.pcx", pcx(PcxFormat::RGB.with_compression(PcxCompression::None))),
    ]
}

/// Rewrites a header so that it declares a square of `side` pixels.
fn declare_side(name: &str, file: &mut [u8], side: u16) {
    let find = |marker: [u8; 2]| file.windows(2).position(|pair| pair == marker).unwrap();
    let (offset, field) = match name.to_lowercase().rsplit('.').next().unwrap() {
        "bmp" => (18, u32::from(side).to_le_bytes().repeat(2)),
        "tga" => (12, side.to_le_bytes().repeat(2)),
        "jpg" => (find([0xFF, 0xC0]) + 5, side.to_be_bytes().repeat(2)),
        "ppm" => (3, format!("{side} {side}").into_bytes()),
        "rgb" => (6, side.to_be_bytes().repeat(2)),
        "png" => {
            let size = u32::from(side).to_be_bytes().repeat(2);
            let chunk = [b"IHDR", &size[..], &file[24..29]].concat();
            (12, [&chunk[..], &crc32fast::hash(&chunk).to_be_bytes()].concat())
        }
        _ => {
            file[66..68].copy_from_slice(&side.to_le_bytes());
            (8, (side - 1).to_le_bytes().repeat(2))
        }
    };
    file[offset..][..field.len()].copy_from_slice(&field);
}

#[test]
fn lossless_files_give_back_their_pixels() {
    let image = picture(13, 7);
    for (name, file) in files(&image).into_iter().filter(|(name, _)| *name != "a.jpg") {
        assert_eq!(Image::decode(name, &file).unwrap(), image, "{name}");
    }
}

#[test]
fn every_kind_of_netpbm_file_is_read() {
    let files: [&[u8]; 5] = [
        b"P1 2 1 1 0",
        b"P2\r\n# grey\r\n2 1\r\n15\r\n0 15\r\n",
        b"P3 2 1 255 0 0 0 255 255 255",
        b"P4 2 1\n\x80",
        b"P5 2 1 65535\n\0\0\xFF\xFF",
    ];
    for file in files {
        assert_eq!(Image::decode("a", file).unwrap().rgba, [0, 0, 0, 255, 255, 255, 255, 255]);
    }
}

#[test]
fn a_tga_without_alpha_bits_is_opaque_unless_it_stores_an_alpha() {
    let alphas = |bits, [first, second]: [u8; 2]| {
        let head = [0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 1, 0, 32, bits];
        let file = [&head[..], &[9, 9, 9, first, 9, 9, 9, second]].concat();
        let rgba = Image::decode("a.tga", &file).unwrap().rgba;
        [rgba[3], rgba[7]]
    };
    assert_eq!(
        [alphas(0, [0, 0]), alphas(0, [0, 70]), alphas(8, [0, 0])],
        [[255, 255], [0, 70], [0, 0]]
    );
}

#[test]
fn contents_outrank_the_extension() {
    for (name, file) in files(&picture(13, 7)) {
        let misnamed = Image::decode("misnamed.tga", &file).unwrap();
        assert_eq!(misnamed, Image::decode(name, &file).unwrap(), "{name}");
    }
}

#[test]
fn a_file_cut_anywhere_is_refused_unless_it_keeps_every_pixel() {
    let mut rng = Rng::with_seed(4);
    for _ in 0..4 {
        for (name, file) in files(&picture(rng.u32(1..20), rng.u32(1..10))) {
            let whole = Image::decode(name, &file).unwrap();
            for length in 0..file.len() {
                match Image::decode(name, &file[..length]) {
                    Ok(image) => assert_eq!(image, whole, "{name} cut to {length}"),
                    Err(error) => assert!(error.to_string().starts_with(name), "{error}"),
                }
            }
        }
    }
}

#[test]
fn a_file_without_its_last_quarter_is_called_cut_off() {
    for (name, file) in files(&picture(19, 9)) {
        let error = Image::decode(name, &file[..file.len() * 3 / 4]).unwrap_err();
        assert!(matches!(error.cause, Cause::CutOff), "{error}");
    }
}

#[test]
fn damaged_files_give_a_whole_image_or_an_error() {
    let mut rng = Rng::with_seed(5);
    for (name, file) in files(&picture(13, 7)) {
        for _ in 0..400 {
            let mut file = file.clone();
            for reach in [32, 128.min(file.len()), file.len()] {
                file[rng.usize(..reach)] ^= if rng.bool() { rng.u8(..) } else { 0 };
            }
            match Image::decode_as_published(name, &file) {
                Ok(image) => assert_eq!(image.rgba.len() as u32, image.width * image.height * 4),
                Err(error) => assert_eq!(error.file, name),
            }
        }
    }
}

#[test]
fn headers_past_the_limit_or_past_their_data_are_refused() {
    for (name, mut file) in files(&picture(13, 7)) {
        declare_side(name, &mut file, 16_384);
        let error = Image::decode(name, &file).unwrap_err();
        assert!(matches!(error.cause, Cause::CutOff), "{error}");

        declare_side(name, &mut file, 16_385);
        let message = Image::decode(name, &file).unwrap_err().to_string();
        assert!(
            message.ends_with("16385x16385 pixels, and the limit is 16384 a side"),
            "{message}"
        );
    }
}

#[test]
fn plain_pictures_at_the_limit_are_accepted() {
    let image = Image { width: 16_384, height: 8, rgba: [0, 0, 0, 255].repeat(16_384 * 8) };
    for (name, file) in files(&image) {
        assert_eq!(Image::decode(name, &file).unwrap(), image, "{name}");
    }
}

#[test]
fn files_on_disk_are_saved_opened_and_named_in_errors() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("picture.png");
    let cause = || {
        let error = Image::open(&path).unwrap_err();
        assert!(error.to_string().contains("picture.png: "), "{error}");
        error.cause
    };
    assert!(matches!(cause(), Cause::Unreadable(_)));
    std::fs::write(&path, "").unwrap();
    assert!(matches!(cause(), Cause::Empty));
    std::fs::write(&path, "<html>").unwrap();
    assert!(matches!(cause(), Cause::UnknownFormat));

    let mut rng = Rng::with_seed(6);
    let noise = Image { width: 200, height: 100, rgba: (0..80_000).map(|_| rng.u8(..)).collect() };
    noise.save_png(&path).unwrap();
    assert_eq!(Image::open(&path).unwrap(), noise);
}

#[test]
fn rows_flip_and_alpha_drops() {
    let image = Image { width: 1, height: 2, rgba: vec![1, 2, 3, 255, 4, 5, 6, 7] };
    assert_eq!(image.flipped().rgb(), [4, 5, 6, 1, 2, 3]);
    assert!(image.has_alpha() && !picture(2, 2).has_alpha());
}

#[test]
fn a_png_is_not_saved_over_another_format() {
    let (folder, image) =
        (tempfile::tempdir().unwrap(), Image { width: 1, height: 1, rgba: vec![0; 4] });
    for name in ["photo.bmp", "photo.JPG", "photo.pcx"] {
        let path = folder.path().join(name);
        assert!(image.save_png(&path).unwrap_err().to_string().contains(".png"));
        assert!(!path.exists());
    }
}
