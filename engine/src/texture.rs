//! Images as textures. Each function leaves its new texture bound, and returns its name.
//!
//! The bottom row goes first, so t = 0 is the bottom of the picture.

use anyhow::{Result, ensure};
use compat_gl::*;

use crate::image::Image;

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
