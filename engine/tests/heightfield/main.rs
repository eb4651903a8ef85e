//! Height maps as users save them.

mod archives;
mod elevation;
mod esri;
mod geotiffs;
mod guesses;
mod joins;
mod pictures;
mod refusals;
mod tiff_file;
mod tiffs;
mod voids;

use std::io::Cursor;

use engine::heightfield::{HeightField, HeightFieldError, Options};
use image::{DynamicImage, GrayImage, ImageBuffer, ImageFormat, Luma, Rgb, RgbImage};

/// Every height, in row order.
fn heights(field: &HeightField) -> Vec<f32> {
    let row = |row| (0..field.columns()).map(move |column| field.get(column, row));
    (0..field.rows()).flat_map(row).collect()
}

fn decode_raw(layout: &str, bytes: &[u8]) -> Result<HeightField, HeightFieldError> {
    let mut options = Options::default();
    options.raw = Some(layout.parse().unwrap());
    HeightField::decode_with("map.raw", bytes, options)
}

fn assert_spacing(field: &HeightField, [across, down]: [f32; 2]) {
    let spacing = field.spacing().unwrap();
    assert!(
        spacing.abs_diff_eq(glam::vec2(across, down), 0.01),
        "{spacing}, not {across} by {down}"
    );
}

#[track_caller]
fn assert_refused(outcome: Result<HeightField, HeightFieldError>, causes: &[&str]) {
    let Err(message) = outcome.map_err(|error| error.to_string()) else {
        panic!("not refused for {causes:?}")
    };
    assert!(causes.iter().all(|cause| message.contains(cause)), "{message}, not {causes:?}");
}

/// The field must have one note with these words, or none.
#[track_caller]
fn assert_note(field: &HeightField, words: Option<&str>) {
    match (field.notes(), words) {
        ([], None) => {}
        ([note], Some(words)) if note.contains(words) => {}
        (notes, _) => panic!("{notes:?}, not {words:?}"),
    }
}

struct Folder(tempfile::TempDir);

impl Folder {
    fn with(files: &[(&str, impl AsRef<[u8]>)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        for (name, bytes) in files {
            std::fs::write(folder.path().join(name), bytes).unwrap();
        }
        Self(folder)
    }

    /// The empty name is the folder's own.
    fn open(&self, names: &[&str]) -> Result<HeightField, HeightFieldError> {
        let paths = Vec::from_iter(names.iter().map(|name| self.0.path().join(name)));
        HeightField::open_all(&paths, Options::default())
    }
}

fn saved(image: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    image.into().write_to(&mut file, format).unwrap();
    file.into_inner()
}

fn decode_indexed(name: &str, bytes: &[u8]) -> Result<HeightField, HeightFieldError> {
    let mut options = Options::default();
    options.indexed = true;
    HeightField::decode_with(name, bytes, options)
}

#[test]
fn raw_bytes_are_rows_and_edges_extend() {
    let field = HeightField::decode("map", &[1, 2, 3, 4, 5, 6, 7, 8, 9]).unwrap();
    assert_eq!((field.columns(), field.rows()), (3, 3));
    assert_eq!([field.get(2, 0), field.get(0, 2), field.get(3, 1)], [3.0, 7.0, 6.0]);
}

#[test]
fn raw_bytes_may_start_like_an_image() {
    for name in ["map.raw", "map"] {
        assert_eq!(HeightField::decode(name, b"BMBM").unwrap().get(1, 1), 77.0);
        assert_eq!(HeightField::decode(name, &[10, 5, 1, 8]).unwrap().get(1, 1), 8.0);
    }
}

#[test]
fn oblong_grey_images_agree_in_grey_and_colour_formats() {
    let grey = DynamicImage::from(GrayImage::from_fn(256, 2, |x, y| Luma([x as u8 ^ y as u8])));
    for format in [ImageFormat::Png, ImageFormat::Bmp, ImageFormat::Tga] {
        for image in [grey.clone(), grey.to_rgb8().into(), grey.to_rgba8().into()] {
            let name = format!("map.{}", format.extensions_str()[0]);
            let field = HeightField::decode(&name, &saved(image, format)).unwrap();
            assert_eq!((field.columns(), field.rows()), (256, 2));
            assert!((0..256).all(|x| field.get(x, 1) == (x ^ 1) as f32), "{name}");
        }
    }
}

#[test]
fn sixteen_bits_keep_their_precision() {
    let image = ImageBuffer::from_fn(16_385, 2, |x, _| Luma([u16::MAX - x as u16]));
    let field = HeightField::decode("map.png", &saved(image, ImageFormat::Png)).unwrap();
    assert_eq!((field.get(1, 0), field.grey_level(0, 0)), (65_534.0, 255.0));
}

#[test]
fn sixteen_bits_are_stretched_to_their_own_range_unless_level() {
    for (heights, greys) in [
        ([0, 200, 1000], [0.0, 51.0, 255.0]),
        ([236, 656, 1076], [0.0, 127.5, 255.0]),
        ([25_700; 3], [100.0; 3]),
    ] {
        let image = ImageBuffer::from_fn(3, 2, |x, _| Luma::<u16>([heights[x as usize]]));
        let field = HeightField::decode("metres.png", &saved(image, ImageFormat::Png)).unwrap();
        assert_eq!([0, 1, 2].map(|column| field.grey_level(column, 1)), greys);
    }
}

#[test]
fn errors_give_the_file_the_cause_and_what_was_expected() {
    let png = |image: RgbImage| saved(image, ImageFormat::Png);
    for (name, bytes, cause) in [
        ("empty.raw", vec![], "empty"),
        ("dot.raw", vec![7], "1x1"),
        ("line.png", png(RgbImage::new(9, 1)), "9x1"),
        ("wide.png", png(RgbImage::new(16_386, 2)), "16386x2"),
        ("red.png", png(RgbImage::from_pixel(2, 2, Rgb([200, 0, 0]))), "in colour"),
        ("cut.png", png(RgbImage::new(9, 9))[..49].to_vec(), "cut off"),
        ("other.gif", b"GIF89a...".to_vec(), "not a TIFF"),
    ] {
        let message = HeightField::decode(name, &bytes).unwrap_err().to_string();
        assert!(message.starts_with(name) && message.contains(cause), "{message}");
        assert!(message.ends_with("a grey image or raw samples"), "{message}");
    }
}

#[test]
fn files_on_disk_are_opened_or_refused() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("map.raw");
    let message = || HeightField::open(&path).unwrap_err().to_string();
    assert!(message().contains("map.raw: cannot read the file"));
    std::fs::File::create(&path).unwrap().set_len(16_386 * 16_386).unwrap();
    assert!(message().contains("too large"));
    std::fs::write(&path, [1, 2, 3, 4]).unwrap();
    assert_eq!(HeightField::open(&path).unwrap().get(1, 1), 4.0);
}

/// A 3x2 BMP of 8 bits whose palette is all red. `pixels` has the bottom row first.
fn red_bmp(header: &[u32], entry: &[u8], pixels: &[u8]) -> Vec<u8> {
    let start = (14 + 4 * header.len() + 256 * entry.len()) as u32;
    let words = [start + pixels.len() as u32, 0, start].into_iter().chain(header.iter().copied());
    let headers: Vec<u8> = words.flat_map(u32::to_le_bytes).collect();
    [b"BM", &headers[..], &entry.repeat(256), pixels].concat()
}

#[test]
fn palette_indices_are_heights_in_padded_compressed_and_os2_files() {
    const PLANES_AND_BITS: u32 = 1 | 8 << 16;
    let windows = |compression| [40, 3, 2, PLANES_AND_BITS, compression, 0, 0, 0, 0, 0];
    let padded = [7, 7, 255, 99, 1, 2, 3, 99];
    let runs = [2, 7, 1, 255, 0, 0, 1, 1, 1, 2, 1, 3, 0, 1];
    for file in [
        red_bmp(&windows(0), &[0, 0, 255, 0], &padded),
        red_bmp(&windows(1), &[0, 0, 255, 0], &runs),
        red_bmp(&[12, 3 | 2 << 16, PLANES_AND_BITS], &[0, 0, 255], &padded),
    ] {
        let field = decode_indexed("map.bmp", &file).unwrap();
        let heights = [0, 1].map(|row| [0, 1, 2].map(|column| field.get(column, row)));
        assert_eq!(heights, [[1.0, 2.0, 3.0], [7.0, 7.0, 255.0]]);
        for length in 0..60 {
            assert!(decode_indexed("map.bmp", &file[..length]).is_err());
        }
    }
}

#[test]
fn where_indices_are_wanted_other_maps_still_work_and_errors_say_so() {
    let bmp = |colour| saved(RgbImage::from_pixel(2, 2, Rgb(colour)), ImageFormat::Bmp);
    assert_eq!(decode_indexed("grey.bmp", &bmp([9; 3])).unwrap().get(1, 1), 9.0);
    let error = decode_indexed("red.bmp", &bmp([200, 0, 0])).unwrap_err().to_string();
    assert!(error.contains("in colour") && error.contains("an 8-bit BMP"), "{error}");
}
