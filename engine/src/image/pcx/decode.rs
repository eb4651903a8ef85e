//! From a PCX file to pixels.

use image::{Rgba, RgbaImage};

use super::header::Header;
use super::palette;
use super::runs::Runs;
use crate::image::Cause;

/// A file that is known to hold all its pixels.
pub(super) struct Contents<'a> {
    pub header: Header,
    pub runs: Runs<'a>,
    /// `None` where the planes are channels.
    pub palette: Option<Vec<[u8; 3]>>,
}

impl<'a> Contents<'a> {
    pub fn of(bytes: &'a [u8]) -> Result<Self, Cause> {
        let (header, body) = Header::split(bytes)?;
        let runs = Runs::new(body, header.format);
        let trailer = runs.clone().after(header.bytes_per_row() as u64 * header.height as u64)?;
        let palette =
            header.format.palette_size().map(|size| palette::find(&header, size, trailer));
        Ok(Self { palette: palette.transpose()?, header, runs })
    }
}

pub(in crate::image) fn decode(bytes: &[u8]) -> Result<RgbaImage, Cause> {
    let Contents { header, runs, palette } = Contents::of(bytes)?;
    let mut image = RgbaImage::new(header.width as u32, header.height as u32);
    let mut stream = runs.bytes();
    let mut row = Vec::new();
    for pixels in image.rows_mut() {
        row.clear();
        row.extend(stream.by_ref().take(header.bytes_per_row()));
        for (x, pixel) in pixels.enumerate() {
            *pixel = Rgba(colour_at(x, &row, &header, palette.as_deref()));
        }
    }
    Ok(image)
}

fn colour_at(x: usize, row: &[u8], header: &Header, palette: Option<&[[u8; 3]]>) -> [u8; 4] {
    let format = header.format;
    let (byte, shift) = format.locate(x);
    let sample = |plane: u8| {
        row[usize::from(plane) * header.bytes_per_line + byte] >> shift & format.max_sample()
    };
    if let Some(palette) = palette {
        let index: u8 =
            (0..format.planes).map(|plane| sample(plane) << (plane * format.bits)).sum();
        let [red, green, blue] = palette[usize::from(index)];
        return [red, green, blue, u8::MAX];
    }
    let channel = |plane| sample(plane) * (u8::MAX / format.max_sample());
    match format.planes {
        2 => [0, 0, 0, 1].map(channel),
        3 => [channel(0), channel(1), channel(2), u8::MAX],
        _ => [0, 1, 2, 3].map(channel),
    }
}
