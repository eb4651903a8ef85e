//! Images as textures. [`load`] only reads a file. The other functions leave their new texture
//! bound, and return its name.
//!
//! The bottom row goes first, so t = 0 is the bottom of the picture.

use std::path::Path;

use anyhow::{Result, ensure};
use compat_gl::*;

use crate::image::{Image, ImageError};

/// A picture as `glTexImage2D`, `gluBuild2DMipmaps` and `glDrawPixels` take it.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct TextureImage {
    /// Pixels in a row.
    pub width: GLsizei,
    /// Number of rows.
    pub height: GLsizei,
    /// `GL_RGBA` if the file has an alpha channel, or else `GL_RGB`.
    pub format: GLenum,
    /// Values of type `GL_UNSIGNED_BYTE`, bottom row first. Each row is padded to a multiple of
    /// four bytes, as the default `GL_UNPACK_ALIGNMENT` expects.
    pub pixels: Vec<u8>,
}

impl TextureImage {
    /// The pixels without row padding, for a program that sets `GL_UNPACK_ALIGNMENT` to 1.
    pub fn unpadded(&self) -> Vec<u8> {
        let length = self.width.max(1) as usize * if self.format == GL_RGBA { 4 } else { 3 };
        let rows = self.pixels.chunks(length.next_multiple_of(4));
        rows.flat_map(|row| row.iter().take(length)).copied().collect()
    }
}

/// Leaves out the pixels.
impl std::fmt::Debug for TextureImage {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "TextureImage({}x{}, {:#x})", self.width, self.height, self.format)
    }
}

/// Reads a BMP, TGA, PCX, PNG, JPEG, SGI or PPM file. It needs no context.
///
/// As on Windows, the name's case does not matter, and it may have backslashes: see
/// [`locate`](crate::file::locate).
///
/// ```no_run
/// # use compat_gl::*;
/// let image = engine::texture::load("crate.bmp")?;
/// glTexImage2D(
///     GL_TEXTURE_2D, 0, image.format, image.width, image.height, 0,
///     image.format, GL_UNSIGNED_BYTE, &image.pixels,
/// );
/// # Ok::<(), engine::image::ImageError>(())
/// ```
///
/// # Errors
/// If the file is missing, damaged, too large or of another format. The error names file and cause.
pub fn load(path: impl AsRef<Path>) -> Result<TextureImage, ImageError> {
    let (image, has_alpha) = Image::open_noting_alpha(path.as_ref())?;
    let (format, channels) = if has_alpha { (GL_RGBA, 4) } else { (GL_RGB, 3) };
    let (width, height) = (image.width as usize, image.height as usize);
    let mut pixels = Vec::with_capacity((width * channels).next_multiple_of(4) * height);
    for row in image.rgba.chunks(width.max(1) * 4).rev() {
        pixels.extend(row.chunks(4).flat_map(|pixel| &pixel[..channels]));
        pixels.resize(pixels.len().next_multiple_of(4), 0);
    }
    Ok(TextureImage { width: width as GLsizei, height: height as GLsizei, format, pixels })
}

/// A 2D texture with mipmaps, and OpenGL's default filters and wrapping.
pub fn mipmapped(image: &Image) -> GLuint {
    let (format, pixels) = pixels(image);
    let texture = generate(GL_TEXTURE_2D);
    let (width, height) = (image.width as GLsizei, image.height as GLsizei);
    gluBuild2DMipmaps(GL_TEXTURE_2D, format, width, height, format, GL_UNSIGNED_BYTE, &pixels);
    texture
}

/// A 2D texture of one level, sampled with `GL_NEAREST` or `GL_LINEAR`.
///
/// # Errors
/// If the image is larger than the driver's textures can be.
pub fn filtered(image: &Image, filter: GLenum) -> Result<GLuint> {
    let (width, height) = (side(image.width)?, side(image.height)?);
    let (format, pixels) = pixels(image);
    let texture = generate(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    glTexImage2D(GL_TEXTURE_2D, 0, format, width, height, 0, format, GL_UNSIGNED_BYTE, &pixels);
    Ok(texture)
}

/// A linearly filtered 1D texture from the image's top row.
///
/// # Errors
/// If the image is taller than it is wide, or wider than the driver's textures can be.
pub fn ramp(image: &Image, wrap: GLenum) -> Result<GLuint> {
    let Image { width, height, .. } = *image;
    ensure!(width >= height, "a ramp runs from left to right, but this one is {width}x{height}");
    let width = side(width)?;
    let texture = generate(GL_TEXTURE_1D);
    glTexParameteri(GL_TEXTURE_1D, GL_TEXTURE_WRAP_S, wrap);
    glTexParameteri(GL_TEXTURE_1D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexImage1D(GL_TEXTURE_1D, 0, GL_RGBA, width, 0, GL_RGB, GL_UNSIGNED_BYTE, &image.rgb());
    Ok(texture)
}

fn generate(target: GLenum) -> GLuint {
    let mut texture = [0];
    glGenTextures(1, &mut texture);
    glBindTexture(target, texture[0]);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    texture[0]
}

fn pixels(image: &Image) -> (GLenum, Vec<u8>) {
    let image = image.flipped();
    if image.has_alpha() { (GL_RGBA, image.rgba) } else { (GL_RGB, image.rgb()) }
}

fn side(pixels: u32) -> Result<GLsizei> {
    let mut limit = [0];
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &mut limit);
    let [limit] = limit;
    ensure!(
        i64::from(pixels) <= i64::from(limit),
        "the image has {pixels} pixels a side, but this driver's textures have at most {limit}"
    );
    Ok(pixels as GLsizei)
}
