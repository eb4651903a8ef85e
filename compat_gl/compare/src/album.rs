//! The frames' pictures for the report, within a budget of bytes.

use anyhow::Result;
use engine::{frame::Difference, image::Image};
use image::codecs::{jpeg::JpegEncoder, png::PngEncoder};
use image::{ExtendedColorType::Rgb8, ImageEncoder, RgbImage};

use crate::judge::Both;

const BUDGET: usize = 24 << 20;
/// Bytes a pixel, of a busy picture.
const PNG_COST: f64 = 1.5;
const JPEG_COST: f64 = 0.15;
const JPEG_QUALITY: u8 = 80;

pub const FOLDER: &str = "frames";

pub struct Album {
    /// How many frames the budget must last for. With 0, only telling frames are kept.
    planned: usize,
    bytes: usize,
    /// For each frame, the files of the original, the port and their difference.
    pub frames: Vec<[Option<String>; 3]>,
    pub files: Vec<(String, Vec<u8>)>,
}

impl Album {
    pub fn new(planned: usize) -> Self {
        Self { planned, bytes: 0, frames: Vec::new(), files: Vec::new() }
    }

    /// A telling frame is kept without loss.
    pub fn add(
        &mut self,
        pictures @ [old, new]: Both<&Image>,
        are_equal: bool,
        is_telling: bool,
    ) -> Result<()> {
        let frames_left = self.planned.saturating_sub(self.frames.len()).max(1);
        let room = BUDGET.saturating_sub(self.bytes) / frames_left;
        let mut names = <[Option<String>; 3]>::default();
        if is_telling || (self.planned > 0 && room > 0) {
            let is_one_size = (old.width, old.height) == (new.width, new.height);
            let difference =
                (is_one_size && !are_equal).then(|| Difference::between(new, old).image());
            let kept = Vec::from_iter(
                pictures[..if are_equal { 1 } else { 2 }].iter().copied().chain(&difference),
            );
            let room = if is_telling { usize::MAX } else { room / kept.len() };
            for ((picture, name), part) in
                kept.into_iter().zip(&mut names).zip(["original", "port", "difference"])
            {
                let (bytes, extension) = encode(picture, room)?;
                let file = format!("{FOLDER}/{}-{part}.{extension}", self.frames.len() + 1);
                self.bytes += bytes.len();
                self.files.push((name.insert(file).clone(), bytes));
            }
            names[1] = names[1].take().or_else(|| names[0].clone());
        }
        self.frames.push(names);
        Ok(())
    }
}

/// The best form that should fit the room, and its extension.
fn encode(picture: &Image, room: usize) -> Result<(Vec<u8>, &'static str)> {
    let (&Image { width, height, .. }, mut bytes) = (picture, Vec::new());
    let bytes_a_pixel = room as f64 / (f64::from(width) * f64::from(height));
    if bytes_a_pixel >= PNG_COST {
        PngEncoder::new(&mut bytes).write_image(&picture.rgb(), width, height, Rgb8)?;
        return Ok((bytes, "png"));
    }
    let divisor = (JPEG_COST / bytes_a_pixel).sqrt().ceil() as u32;
    let rgb = shrunk(picture, divisor.clamp(1, width.min(height)));
    JpegEncoder::new_with_quality(&mut bytes, JPEG_QUALITY).encode_image(&rgb)?;
    bytes.shrink_to_fit();
    Ok((bytes, "jpg"))
}

/// Takes one pixel in so many. A filter would cost more than the encoding.
fn shrunk(Image { width, height, rgba }: &Image, divisor: u32) -> RgbImage {
    RgbImage::from_fn(width / divisor, height / divisor, |x, y| {
        let at = 4 * divisor as usize * (y as usize * *width as usize + x as usize);
        [rgba[at], rgba[at + 1], rgba[at + 2]].into()
    })
}
