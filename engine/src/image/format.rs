//! Recognises a file's format and hands it to the right decoder, once its header is credible.

use std::io::{Cursor, ErrorKind};
use std::path::Path;

use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, RgbaImage, imageops};

use super::{Cause, length, pcx, sgi};

/// Its low four bits count those of alpha.
const TGA_DESCRIPTOR: usize = 17;

/// A readable file format.
#[derive(Clone, Copy)]
pub(crate) enum Format {
    Pcx,
    Sgi,
    /// One that the `image` crate decodes.
    Common(ImageFormat),
}

impl Format {
    pub(crate) fn of(name: &str, bytes: &[u8]) -> Result<Self, Cause> {
        use ImageFormat::{Bmp, Jpeg, Png, Pnm, Tga};
        match image::guess_format(bytes) {
            _ if bytes.is_empty() => Err(Cause::Empty),
            Ok(format @ (Bmp | Jpeg | Png)) => Ok(Self::Common(format)),
            Ok(Pnm) if bytes.get(2).is_some_and(|it| it.is_ascii_whitespace() || *it == b'#') => {
                Ok(Self::Common(Pnm))
            }
            _ if sgi::has_signature(bytes) => Ok(Self::Sgi),
            _ if pcx::has_signature(bytes) => Ok(Self::Pcx),
            _ if has_extension(name, "tga") || bytes.ends_with(b"TRUEVISION-XFILE.\0") => {
                Ok(Self::Common(Tga))
            }
            _ => Err(Cause::UnknownFormat),
        }
    }

    /// The width and height that the header declares.
    pub(crate) fn size(self, bytes: &[u8]) -> Result<(u32, u32), Cause> {
        match self {
            Self::Pcx => pcx::size(bytes),
            _ => Ok(self.decoder(bytes)?.dimensions()),
        }
    }

    /// Decodes the image at the file's own depth.
    pub(crate) fn decode(self, bytes: &[u8], max_side: u32) -> Result<DynamicImage, Cause> {
        let (mut image, orientation) = self.decode_as_stored(bytes, max_side)?;
        image.apply_orientation(orientation);
        Ok(image)
    }

    /// Decodes the image to eight bits a channel, and tells whether the file has alpha.
    pub(super) fn decode_rgba(
        self,
        bytes: &[u8],
        max_side: u32,
    ) -> Result<(RgbaImage, bool), Cause> {
        let (image, orientation) = self.decode_as_stored(bytes, max_side)?;
        let has_alpha =
            if let Self::Pcx = self { pcx::has_alpha(bytes) } else { image.color().has_alpha() };
        let mut image = upright(image.into_rgba8(), orientation);
        // Some writers declare no alpha and store one all the same, so only a blank one is spare.
        let is_spare = matches!(self, Self::Common(ImageFormat::Tga))
            && bytes[TGA_DESCRIPTOR] & 0x0F == 0
            && image.pixels().all(|pixel| pixel[3] == 0);
        if is_spare {
            image.pixels_mut().for_each(|pixel| pixel[3] = u8::MAX);
        }
        Ok((image, has_alpha && !is_spare))
    }

    fn decode_as_stored(
        self,
        bytes: &[u8],
        max_side: u32,
    ) -> Result<(DynamicImage, Orientation), Cause> {
        let size = self.size(bytes).map_err(|cause| match self {
            // Too short even for no pixels: the cut is in the header.
            Self::Common(_) if !length::can_fill(self, bytes, (0, 0)) => Cause::CutOff,
            _ => cause,
        })?;
        check_size(size, max_side)?;
        if let Self::Pcx = self {
            return Ok((pcx::decode(bytes)?.into(), Orientation::NoTransforms));
        }
        if !length::can_fill(self, bytes, size) {
            return Err(Cause::CutOff);
        }
        let mut decoder = self.decoder(bytes)?;
        let orientation = decoder.orientation().map_err(cause)?;
        Ok((DynamicImage::from_decoder(decoder).map_err(cause)?, orientation))
    }

    /// For all but PCX.
    fn decoder(self, bytes: &[u8]) -> Result<Box<dyn ImageDecoder + '_>, Cause> {
        Ok(match self {
            Self::Common(format) => Box::new(
                ImageReader::with_format(Cursor::new(bytes), format)
                    .into_decoder()
                    .map_err(cause)?,
            ),
            _ => Box::new(sgi::decoder(bytes).map_err(cause)?),
        })
    }
}

/// `apply_orientation` would bring a page this code for each of ten types of pixel.
fn upright(image: RgbaImage, orientation: Orientation) -> RgbaImage {
    use Orientation::*;
    let mut image = match orientation {
        Rotate90 | Rotate270 | Rotate90FlipH | Rotate270FlipH => imageops::rotate90(&image),
        _ => image,
    };
    if matches!(orientation, FlipHorizontal | Rotate180 | Rotate270 | Rotate90FlipH) {
        imageops::flip_horizontal_in_place(&mut image);
    }
    if matches!(orientation, FlipVertical | Rotate180 | Rotate270 | Rotate270FlipH) {
        imageops::flip_vertical_in_place(&mut image);
    }
    image
}

/// Whether the name promises an image of any format, readable or not.
pub(crate) fn has_image_extension(name: &str) -> bool {
    has_extension(name, "pcx") || ImageFormat::from_path(name).is_ok()
}

pub(crate) fn has_extension(name: &str, wanted: &str) -> bool {
    Path::new(name).extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

pub(super) fn check_size((width, height): (u32, u32), limit: u32) -> Result<(), Cause> {
    if width.max(height) > limit { Err(Cause::TooLarge { width, height, limit }) } else { Ok(()) }
}

fn cause(error: image::ImageError) -> Cause {
    match error {
        image::ImageError::IoError(io) if io.kind() == ErrorKind::UnexpectedEof => Cause::CutOff,
        other => Cause::Invalid(other.to_string().trim_end().to_owned()),
    }
}

#[test]
fn pictures_turn_as_in_the_image_crate() {
    let stored = RgbaImage::from_raw(3, 2, Vec::from_iter(0..24)).unwrap();
    for orientation in (1..=8).map(|exif| Orientation::from_exif(exif).unwrap()) {
        let mut expected = DynamicImage::from(stored.clone());
        expected.apply_orientation(orientation);
        assert_eq!(upright(stored.clone(), orientation), expected.into_rgba8(), "{orientation:?}");
    }
}
