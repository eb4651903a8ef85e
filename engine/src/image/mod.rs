//! Reads PCX, BMP, TGA, PNG, JPEG, SGI and PPM files into RGBA pixels, and writes PNG and PCX.
//!
//! ```
//! use engine::image::{Image, PcxFormat};
//!
//! let red = Image { width: 1, height: 1, rgba: vec![255, 0, 0, 255] };
//! let file = red.encode_pcx(PcxFormat::RGB)?;
//! assert_eq!(Image::decode("red.pcx", &file)?, red);
//! # Ok::<(), engine::image::ImageError>(())
//! ```

mod bmp;
mod error;
mod format;
mod length;
mod pcx;
mod read;
mod sgi;

use std::io::{Cursor, Read};
use std::path::Path;

use image::{ColorType, ImageFormat};

use crate::file::{self, inputs, source};
pub(crate) use bmp::show_indices;
pub use error::{Cause, ImageError};
pub(crate) use format::{Format, has_extension, has_image_extension};
pub(crate) use length::BEST_DEFLATE_RATIO;
pub use pcx::{PcxCompression, PcxFormat};
pub(crate) use read::tail;

/// The greatest width or height of an image, in pixels.
pub const MAX_SIDE: u32 = 16_384;

/// How much of a file is enough to learn its format and, nearly always, its size.
pub(crate) const HEAD_LENGTH: u64 = 1 << 16;

/// A picture with eight bits each of red, green, blue and alpha.
#[derive(Clone, PartialEq, Eq)]
pub struct Image {
    /// Pixels in a row.
    pub width: u32,
    /// Number of rows.
    pub height: u32,
    /// Four bytes a pixel, top row first, without padding.
    pub rgba: Vec<u8>,
}

impl Image {
    /// Reads and decodes a file.
    pub fn open(path: &Path) -> Result<Self, ImageError> {
        Ok(Self::open_noting_alpha(path)?.0)
    }

    /// Like [`open`](Self::open), but decodes [as published](Self::decode_as_published).
    pub fn open_as_published(path: &Path) -> Result<Self, ImageError> {
        let name = path.display().to_string();
        let bytes = read_if_acceptable(path, &name).map_err(|cause| cause.in_file(&name))?;
        Self::decode_as_published(&name, &bytes)
    }

    /// Also tells whether the file has an alpha channel, though every pixel may be opaque.
    pub(crate) fn open_noting_alpha(path: &Path) -> Result<(Self, bool), ImageError> {
        let name = path.display().to_string();
        let bytes = read_if_acceptable(path, &name).map_err(|cause| cause.in_file(&name))?;
        Self::decode_noting_alpha(&name, &bytes)
    }

    /// Decodes the contents of a file.
    ///
    /// The contents decide the format. `name` appears in errors, and its extension
    /// identifies TGA, which has no signature.
    pub fn decode(name: &str, bytes: &[u8]) -> Result<Self, ImageError> {
        Ok(Self::decode_noting_alpha(name, bytes)?.0)
    }

    fn decode_noting_alpha(name: &str, bytes: &[u8]) -> Result<(Self, bool), ImageError> {
        let format = Format::of(name, bytes).map_err(|cause| cause.in_file(name))?;
        let (pixels, has_alpha) =
            format.decode_rgba(bytes, MAX_SIDE).map_err(|cause| cause.in_file(name))?;
        let (width, height) = pixels.dimensions();
        Ok((Self { width, height, rgba: pixels.into_raw() }, has_alpha))
    }

    /// Like [`decode`](Self::decode), but with the visible defects of the published PCX loader.
    ///
    /// In 8-bit and 24-bit PCX files, row padding is taken for pixels. In 24-bit files, a run
    /// that passes the end of a row overwrites that row's start. Other files decode correctly.
    pub fn decode_as_published(name: &str, bytes: &[u8]) -> Result<Self, ImageError> {
        let mut image = Self::decode(name, bytes)?;
        if let Ok(Format::Pcx) = Format::of(name, bytes) {
            pcx::redraw_as_published(bytes, &mut image).map_err(|cause| cause.in_file(name))?;
        }
        Ok(image)
    }

    /// Writes the image as an RGBA PNG file. A name that promises another image format is refused.
    ///
    /// A failure leaves an existing file whole, as with [`file::write`].
    pub fn save_png(&self, path: &Path) -> Result<(), ImageError> {
        let Self { width, height, rgba } = self;
        let save = || {
            self.check_length()?;
            check_png_name(path)?;
            let (mut png, colour) = (Cursor::new(Vec::new()), ColorType::Rgba8);
            image::write_buffer_with_format(
                &mut png,
                rgba,
                *width,
                *height,
                colour,
                ImageFormat::Png,
            )
            .map_err(Cause::unwritable)?;
            file::write(path, png.get_ref()).map_err(Cause::unwritable)
        };
        save().map_err(|cause| cause.in_file(&path.display().to_string()))
    }

    /// Returns the contents of a PCX file that shows this image.
    ///
    /// Formats without an alpha plane drop alpha. Fails if the image has more colours than
    /// the format's palette holds.
    pub fn encode_pcx(&self, format: PcxFormat) -> Result<Vec<u8>, ImageError> {
        let file = self.check_length().and_then(|()| pcx::encode(self, format));
        file.map_err(|cause| cause.in_file("PCX output"))
    }

    /// Returns a copy with the bottom row first, the order that `glTexImage2D` expects.
    #[must_use]
    pub fn flipped(&self) -> Self {
        let rows: Vec<_> = self.rgba.chunks(self.width.max(1) as usize * 4).rev().collect();
        Self { rgba: rows.concat(), ..*self }
    }

    /// Returns three bytes a pixel, without alpha or row padding.
    pub fn rgb(&self) -> Vec<u8> {
        self.pixels().iter().flat_map(|&[red, green, blue, _]| [red, green, blue]).collect()
    }

    /// Whether any pixel is less than opaque.
    pub fn has_alpha(&self) -> bool {
        self.pixels().iter().any(|pixel| pixel[3] < u8::MAX)
    }

    fn pixels(&self) -> &[[u8; 4]] {
        self.rgba.as_chunks().0
    }

    /// The fields are public, so they may disagree.
    fn check_length(&self) -> Result<(), Cause> {
        let Self { width, height, rgba } = self;
        if rgba.is_empty() || rgba.len() as u128 != u128::from(*width) * u128::from(*height) * 4 {
            let problem = format!("{} bytes are not {width}x{height} RGBA pixels", rgba.len());
            return Err(Cause::Unwritable(problem));
        }
        Ok(())
    }
}

/// Leaves out the pixels, which would bury a failed assertion.
impl std::fmt::Debug for Image {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "Image({}x{})", self.width, self.height)
    }
}

/// Finds beforehand what would stop [`Image::save_png`] from starting.
#[cfg(feature = "shell")]
pub(crate) fn check_png_path(path: &Path) -> Result<(), ImageError> {
    let check = || check_png_name(path).and(file::check_writable(path).map_err(Cause::unwritable));
    check().map_err(|cause| cause.in_file(&path.display().to_string()))
}

fn check_png_name(path: &Path) -> Result<(), Cause> {
    let is_pcx = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("pcx"));
    if is_pcx || ImageFormat::from_path(path).is_ok_and(|named| named != ImageFormat::Png) {
        return Err(Cause::unwritable("only PNG is written, so end the name in .png"));
    }
    Ok(())
}

/// Reads a whole file only if its start shows a known format and an acceptable size.
fn read_if_acceptable(path: &Path, name: &str) -> Result<Vec<u8>, Cause> {
    let mut file = inputs::open(path)?;
    let length = source::length(&file)?;
    let mut head = Vec::new();
    file.by_ref().take(HEAD_LENGTH).read_to_end(&mut head)?;
    let mut ends = head.clone();
    if let Some(length) = length {
        ends.extend(tail(&mut file, length)?);
    }
    Format::of(name, &ends)?.read_rest(file, length, head, MAX_SIDE)
}
