//! Uploads an image of any size as a complete set of mipmaps.

use std::ops::RangeInclusive;

use super::pixel_data::{image_bytes, pixel_store, status};
use super::resample::{line_start, resample};
use super::scale::scale;
use crate::api::arguments::Source;
use crate::error::{Outcome, allocate, invalid_enum, invalid_value, require};
use crate::layout::{Direction, Layout, PixelStore, component_count};
use crate::types::*;
use crate::{Data, NULL, Number};
use crate::{glGetTexLevelParameteriv, glPixelStorei, glTexImage1D, glTexImage2D, glTexImage3D};

/// [`gluBuild2DMipmaps`] for a 1D texture.
#[track_caller]
pub fn gluBuild1DMipmaps(
    target: GLenum,
    internalFormat: impl Number,
    width: GLsizei,
    format: GLenum,
    type_: GLenum,
    data: impl Data,
) -> GLint {
    let upload = Upload::new(target, internalFormat, format, type_);
    status("gluBuild1DMipmaps", upload.build_all([width], data.source()))
}

/// Scales an image to the nearest powers of two that the driver takes, and uploads every level
/// of it to the bound texture.
///
/// It reads `data` under the current unpack state, like [`glTexImage2D`], but does not take
/// `GL_BITMAP`. Returns 0, or an error such as [`GLU_INVALID_VALUE`](super::GLU_INVALID_VALUE) if
/// `data` is too short.
#[track_caller]
pub fn gluBuild2DMipmaps(
    target: GLenum,
    internalFormat: impl Number,
    width: GLsizei,
    height: GLsizei,
    format: GLenum,
    type_: GLenum,
    data: impl Data,
) -> GLint {
    let upload = Upload::new(target, internalFormat, format, type_);
    status("gluBuild2DMipmaps", upload.build_all([width, height], data.source()))
}

/// [`gluBuild2DMipmaps`] for a 3D texture.
#[track_caller]
#[expect(clippy::too_many_arguments, reason = "the signature is C's")]
pub fn gluBuild3DMipmaps(
    target: GLenum,
    internalFormat: impl Number,
    width: GLsizei,
    height: GLsizei,
    depth: GLsizei,
    format: GLenum,
    type_: GLenum,
    data: impl Data,
) -> GLint {
    let upload = Upload::new(target, internalFormat, format, type_);
    status("gluBuild3DMipmaps", upload.build_all([width, height, depth], data.source()))
}

/// [`gluBuild2DMipmapLevels`] for a 1D texture.
#[track_caller]
#[expect(clippy::too_many_arguments, reason = "the signature is C's")]
pub fn gluBuild1DMipmapLevels(
    target: GLenum,
    internalFormat: impl Number,
    width: GLsizei,
    format: GLenum,
    type_: GLenum,
    level: GLint,
    base: GLint,
    max: GLint,
    data: impl Data,
) -> GLint {
    let upload = Upload::new(target, internalFormat, format, type_);
    status("gluBuild1DMipmapLevels", upload.build_levels([width], level, base..=max, data.source()))
}

/// Uploads the levels `base` to `max`, made from an image that stands for `level`.
///
/// It works like [`gluBuild2DMipmaps`], except that the sides must be powers of two.
#[track_caller]
#[expect(clippy::too_many_arguments, reason = "the signature is C's")]
pub fn gluBuild2DMipmapLevels(
    target: GLenum,
    internalFormat: impl Number,
    width: GLsizei,
    height: GLsizei,
    format: GLenum,
    type_: GLenum,
    level: GLint,
    base: GLint,
    max: GLint,
    data: impl Data,
) -> GLint {
    let upload = Upload::new(target, internalFormat, format, type_);
    status(
        "gluBuild2DMipmapLevels",
        upload.build_levels([width, height], level, base..=max, data.source()),
    )
}

/// [`gluBuild2DMipmapLevels`] for a 3D texture.
#[track_caller]
#[expect(clippy::too_many_arguments, reason = "the signature is C's")]
pub fn gluBuild3DMipmapLevels(
    target: GLenum,
    internalFormat: impl Number,
    width: GLsizei,
    height: GLsizei,
    depth: GLsizei,
    format: GLenum,
    type_: GLenum,
    level: GLint,
    base: GLint,
    max: GLint,
    data: impl Data,
) -> GLint {
    let upload = Upload::new(target, internalFormat, format, type_);
    status(
        "gluBuild3DMipmapLevels",
        upload.build_levels([width, height, depth], level, base..=max, data.source()),
    )
}

/// The arguments of `glTexImage*` that all levels of a texture with `N` sides share.
#[derive(Clone, Copy)]
struct Upload<const N: usize> {
    target: GLenum,
    internal_format: GLint,
    format: GLenum,
    type_: GLenum,
}

/// Which levels are sent, and which one has the full size.
struct Levels<const N: usize> {
    full_size: [GLsizei; N],
    largest: GLint,
    wanted: RangeInclusive<GLint>,
}

impl<const N: usize> Upload<N> {
    fn new(target: GLenum, internal_format: impl Number, format: GLenum, type_: GLenum) -> Self {
        Self { target, internal_format: internal_format.value() as GLint, format, type_ }
    }

    #[track_caller]
    fn build_all(self, size: [GLsizei; N], data: Source) -> Outcome {
        let (bytes, layout) = self.image(size, data)?;
        let full_size = self.closest_fit(size);
        self.build(
            bytes,
            layout,
            &Levels { full_size, largest: 0, wanted: 0..=halvings(full_size) },
        )
    }

    #[track_caller]
    fn build_levels(
        self,
        full_size: [GLsizei; N],
        largest: GLint,
        wanted: RangeInclusive<GLint>,
        data: Source,
    ) -> Outcome {
        let (bytes, layout) = self.image(full_size, data)?;
        let is_halvable = layout.size.iter().all(|side| side.is_power_of_two());
        require(is_halvable, invalid_value("a side is not a power of two"))?;
        let smallest = largest.saturating_add(halvings(full_size));
        let in_order = [largest.max(0), *wanted.start(), *wanted.end(), smallest].is_sorted();
        require(in_order, invalid_value("the image does not have those levels"))?;
        self.build(bytes, layout, &Levels { full_size, largest, wanted })
    }

    fn image(self, size: [GLsizei; N], data: Source<'_>) -> Outcome<(&[u8], Layout)> {
        component_count(self.format)?;
        let is_filterable = self.format != GL_STENCIL_INDEX && self.type_ != GL_BITMAP;
        require(is_filterable, invalid_enum("such pixels cannot be averaged"))?;
        let layout = self.layout(pixel_store(Direction::Unpack), size)?;
        Ok((image_bytes(data, &layout)?, layout))
    }

    #[track_caller]
    fn build(self, bytes: &[u8], layout: Layout, levels: &Levels<N>) -> Outcome {
        let store = layout.store;
        glPixelStorei(GL_UNPACK_SKIP_ROWS, 0);
        glPixelStorei(GL_UNPACK_SKIP_PIXELS, 0);
        glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
        if N == 3 {
            glPixelStorei(GL_UNPACK_SKIP_IMAGES, 0);
        }
        let is_full_size = levels.full_size.map(|side| side as usize) == layout.size[..N];
        if is_full_size && levels.wanted.contains(&levels.largest) {
            glPixelStorei(GL_UNPACK_ROW_LENGTH, store.row_length);
            self.send(levels.largest, levels.full_size, &bytes[line_start(&layout, 0, 0)..]);
            glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
        }
        glPixelStorei(GL_UNPACK_SWAP_BYTES, 0);
        if N == 3 {
            glPixelStorei(GL_UNPACK_IMAGE_HEIGHT, 0);
        }
        let outcome = self.send_resampled(bytes, layout, levels, is_full_size);

        glPixelStorei(GL_UNPACK_ALIGNMENT, store.alignment);
        glPixelStorei(GL_UNPACK_SKIP_ROWS, store.skip_rows);
        glPixelStorei(GL_UNPACK_SKIP_PIXELS, store.skip_pixels);
        glPixelStorei(GL_UNPACK_ROW_LENGTH, store.row_length);
        glPixelStorei(GL_UNPACK_SWAP_BYTES, store.swap_bytes);
        if N == 3 {
            glPixelStorei(GL_UNPACK_SKIP_IMAGES, store.skip_images);
            glPixelStorei(GL_UNPACK_IMAGE_HEIGHT, store.image_height);
        }
        outcome
    }

    /// Sends the levels that the image itself is not, each made from the one before.
    #[track_caller]
    fn send_resampled(
        self,
        image: &[u8],
        mut layout: Layout,
        levels: &Levels<N>,
        is_full_size: bool,
    ) -> Outcome {
        // libGLU makes 1D levels as `gluScaleImage` would, in 16 bits.
        let upload = if N == 1 { Self { type_: GL_UNSIGNED_SHORT, ..self } } else { self };
        let store = PixelStore { alignment: layout.store.alignment, ..PixelStore::TIGHT };
        let mut previous: Option<Vec<u8>> = None;
        for level in (levels.largest..=*levels.wanted.end()).skip(is_full_size.into()) {
            let size = halved(levels.full_size, level - levels.largest);
            let (bytes, next) = (previous.as_deref().unwrap_or(image), upload.layout(store, size)?);
            let pixels = if N == 1 {
                let mut pixels = allocate(next.len())?;
                scale(bytes, &layout, &mut pixels, &next).map(|()| pixels)
            } else {
                resample(bytes, &layout, &next)
            }?;
            if levels.wanted.contains(&level) {
                upload.send(level, size, &pixels);
            }
            (previous, layout) = (Some(pixels), next);
        }
        Ok(())
    }

    /// Tries level 1 on the proxy texture, where success means that all the levels fit.
    #[track_caller]
    fn closest_fit(self, size: [GLsizei; N]) -> [GLsizei; N] {
        let proxy = match self.target {
            GL_TEXTURE_CUBE_MAP_POSITIVE_X..=GL_TEXTURE_CUBE_MAP_NEGATIVE_Z if N == 2 => {
                GL_PROXY_TEXTURE_CUBE_MAP
            }
            _ => [GL_PROXY_TEXTURE_1D, GL_PROXY_TEXTURE_2D, GL_PROXY_TEXTURE_3D][N - 1],
        };
        let mut size = size.map(nearest_power_of_two);
        loop {
            Self { target: proxy, ..self }.send(1, halved(size, 1), NULL);
            let mut accepted_width = [0];
            glGetTexLevelParameteriv(proxy, 1, GL_TEXTURE_WIDTH, &mut accepted_width);
            if accepted_width != [0] || size == [1; N] {
                return size;
            }
            size = halved(size, 1);
        }
    }

    fn layout(self, store: PixelStore, size: [GLsizei; N]) -> Outcome<Layout> {
        Layout::new(store, &size, self.format, self.type_)
    }

    #[track_caller]
    fn send(self, level: GLint, size: [GLsizei; N], data: impl Data) {
        let Self { target, internal_format: inner, format, type_ } = self;
        match size[..] {
            [w] => glTexImage1D(target, level, inner, w, 0, format, type_, data),
            [w, h] => glTexImage2D(target, level, inner, w, h, 0, format, type_, data),
            [w, h, d] => glTexImage3D(target, level, inner, w, h, d, 0, format, type_, data),
            _ => unreachable!("a texture has one to three sides"),
        }
    }
}

fn halved<const N: usize>(size: [GLsizei; N], times: GLint) -> [GLsizei; N] {
    size.map(|side| (side >> times).max(1))
}

/// How many levels follow one of this size.
fn halvings<const N: usize>(size: [GLsizei; N]) -> GLint {
    size.into_iter().fold(1, GLsizei::max).ilog2() as GLint
}

/// A side halfway between two powers goes up.
fn nearest_power_of_two(side: GLsizei) -> GLsizei {
    let below = 1 << side.ilog2();
    if 2 * (side - below) < below { below } else { GLsizei::checked_mul(below, 2).unwrap_or(below) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{GLU_INVALID_ENUM, GLU_INVALID_OPERATION, GLU_INVALID_VALUE};

    #[test]
    fn sides_go_to_the_nearest_power_of_two() {
        let sides = [1, 2, 3, 5, 6, 383, 384, GLsizei::MAX];
        assert_eq!(sides.map(nearest_power_of_two), [1, 2, 4, 4, 8, 256, 512, 1 << 30]);
    }

    #[test]
    fn bad_arguments_give_glu_errors() {
        let build = |width, format, type_| {
            gluBuild2DMipmaps(GL_TEXTURE_2D, 3, width, 1, format, type_, &[0u8; 6])
        };
        assert_eq!(build(0, GL_RGB, GL_UNSIGNED_BYTE), GLU_INVALID_VALUE);
        assert_eq!(build(-1, GL_RGB, GL_UNSIGNED_BYTE), GLU_INVALID_VALUE);
        assert_eq!(build(3, GL_RGB, GL_UNSIGNED_BYTE), GLU_INVALID_VALUE);
        assert_eq!(build(1, GL_TEXTURE_2D, GL_UNSIGNED_BYTE), GLU_INVALID_ENUM);
        assert_eq!(build(1, GL_STENCIL_INDEX, GL_UNSIGNED_BYTE), GLU_INVALID_ENUM);
        assert_eq!(build(1, GL_RGB, GL_DOUBLE), GLU_INVALID_ENUM);
        assert_eq!(build(1, GL_RGBA, GL_UNSIGNED_SHORT_5_6_5), GLU_INVALID_OPERATION);
    }
}
