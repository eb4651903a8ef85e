//! Pipes without an end, and files far longer than their pictures.
#![cfg(unix)]

use std::fs::{self, File};
use std::io::{self, Cursor, Write};
use std::os::{fd::AsRawFd, unix::fs::symlink};
use std::{path::Path, thread};

use engine::heightfield::{HeightField, Options};
use engine::image::{Cause, Image, PcxFormat};
use image::{ExtendedColorType::Rgb8, ImageFormat};

const MIB: usize = 1 << 20;

fn grey(side: u32) -> Image {
    Image { width: side, height: side, rgba: [90, 90, 90, 255].repeat((side * side) as usize) }
}

fn encode(name: &str, image: &Image) -> Vec<u8> {
    let Ok(format) = ImageFormat::from_path(name) else {
        return image.encode_pcx(PcxFormat::RGB).unwrap();
    };
    let (mut file, side) = (Cursor::new(Vec::new()), image.width);
    image::write_buffer_with_format(&mut file, &image.rgb(), side, side, Rgb8, format).unwrap();
    file.into_inner()
}

/// Gives `read` a pipe called `name` with `start` and then mebibytes of zeros. Also returns how many
/// of those went in.
fn pipe<T>(name: &str, start: &[u8], zeros: usize, read: impl FnOnce(&Path) -> T) -> (T, usize) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    let (reader, mut writer) = io::pipe().unwrap();
    symlink(format!("/dev/fd/{}", reader.as_raw_fd()), &path).unwrap();
    thread::scope(|scope| {
        let sent = scope.spawn(move || {
            writer.write_all(start).unwrap();
            let block = vec![0; MIB];
            (0..zeros).take_while(|_| writer.write_all(&block).is_ok()).count()
        });
        let outcome = read(&path);
        drop(reader);
        (outcome, sent.join().unwrap())
    })
}

const NAMES: [&str; 5] = ["a.bmp", "a.jpg", "a.pcx", "a.png", "a.tga"];

#[test]
fn an_endless_image_is_read_no_further_than_its_limit() {
    for name in NAMES {
        let file = encode(name, &grey(8));
        // With its signature alone, the size never comes.
        for start in [&file[..], &file[..8]] {
            for open in [Image::open, Image::open_as_published] {
                let (outcome, sent) = pipe(name, start, 100, open);
                let error = outcome.unwrap_err();
                assert!(matches!(error.cause, Cause::TooLong { .. }), "{error}");
                assert!(sent <= 65, "{name}: {sent} MiB");
            }
        }
    }
}

#[test]
fn an_endless_map_is_read_no_further_than_its_limit() {
    let png = encode("a.png", &grey(8));
    for (name, start, raw, limit) in [
        ("N46E007.hgt", &[][..], None, 25_934_402),
        ("map", &[], None, 16_385 * 16_385),
        ("map", &png, None, 16_385 * 16_385),
        ("map", &[], Some("300x200:u16be"), 120_000),
    ] {
        let mut options = Options::default();
        options.raw = raw.map(|raw| raw.parse().unwrap());
        let (outcome, sent) = pipe(name, start, 300, |path| HeightField::open_with(path, options));
        let message = outcome.unwrap_err().to_string();
        assert!(message.contains(&format!("past {limit} bytes")), "{message}");
        assert!(sent <= limit / MIB + 1, "{name}: {sent} MiB");
    }
}

#[test]
fn a_pipe_that_ends_is_read() {
    for name in NAMES {
        let file = encode(name, &grey(300));
        let (image, _) = pipe(name, &file, 0, Image::open);
        assert_eq!(image.unwrap(), Image::decode(name, &file).unwrap());
        let (field, _) = pipe(name, &file, 0, HeightField::open);
        assert!(field.unwrap() == HeightField::decode(name, &file).unwrap(), "{name}");
    }
    let (tile, _) = pipe("N46E007.hgt", &vec![1; 2 * 3601 * 3601], 0, HeightField::open);
    assert_eq!(tile.unwrap().columns(), 3601);
}

#[test]
fn a_file_may_be_as_long_as_its_limit_and_no_longer() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.bmp");
    fs::write(&path, encode("a.bmp", &grey(8))).unwrap();
    let lengthen = |length| File::options().write(true).open(&path)?.set_len(length);
    let limit = 64 * MIB as u64 + 10 * 8 * 8;

    lengthen(limit).unwrap();
    assert_eq!(Image::open(&path).unwrap(), grey(8));
    assert_eq!(HeightField::open(&path).unwrap().columns(), 8);

    lengthen(limit + 1).unwrap();
    let as_map = HeightField::open(&path).unwrap_err().to_string();
    for message in [Image::open(&path).unwrap_err().to_string(), as_map] {
        assert!(message.contains(&format!("{limit} bytes")), "{message}");
    }
}

#[test]
fn the_size_may_come_after_long_metadata() {
    let plain = encode("a.jpg", &grey(8));
    let comment = [&[0xFF, 0xFE, 0xFF, 0xFF][..], &[b'x'; 0xFFFD]].concat();
    let file = [&plain[..2], &comment.repeat(3), &plain[2..]].concat();
    let (image, _) = pipe("a.jpg", &file, 0, Image::open);
    assert_eq!(image.unwrap(), Image::decode("a.jpg", &plain).unwrap());
}

#[test]
fn a_long_tga_is_known_by_its_footer() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("texture");
    let footer = b"\0\0\0\0\0\0\0\0TRUEVISION-XFILE.\0";
    fs::write(&path, [&encode("a.tga", &grey(8))[..], &vec![0; MIB], footer].concat()).unwrap();
    for open in [Image::open, Image::open_as_published] {
        assert_eq!(open(&path).unwrap(), grey(8));
    }
}
