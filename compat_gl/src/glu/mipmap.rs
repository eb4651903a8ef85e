//! Uploads an image of any size as a complete set of mipmaps.

use std::borrow::Cow;

use super::resample::{pixel_start, resample};
use super::{GLU_INVALID_ENUM, GLU_INVALID_OPERATION, GLU_INVALID_VALUE, GLU_OUT_OF_MEMORY};
use crate::api::arguments::Source;
use crate::error::{Outcome, invalid_enum, invalid_value, require};
use crate::layout::{Direction, Layout, PixelStore, component_count};
use crate::types::*;
use crate::{Data, NULL, Number};
use crate::{glGetIntegerv, glGetTexLevelParameteriv, glPixelStorei, glTexImage2D};

/// Scales an image to the nearest powers of two that the driver takes, and uploads every level
/// of it to the bound texture.
///
/// It reads `data` under the current unpack state, like [`glTexImage2D`], but does not take
/// `GL_BITMAP`. Returns 0, or an error such as [`GLU_INVALID_VALUE`] if `data` is too short.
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
    let upload = Upload { target, internal_format: internalFormat.value() as GLint, format, type_ };
    match upload.build([width, height], data.source()).map_err(|error| error.code) {
        Ok(()) => 0,
        Err(GL_INVALID_ENUM) => GLU_INVALID_ENUM,
        Err(GL_INVALID_VALUE) => GLU_INVALID_VALUE,
        Err(GL_OUT_OF_MEMORY) => GLU_OUT_OF_MEMORY,
        Err(_) => GLU_INVALID_OPERATION,
    }
}

/// The arguments of `glTexImage2D` that all levels share.
#[derive(Clone, Copy)]
struct Upload {
    target: GLenum,
    internal_format: GLint,
    format: GLenum,
    type_: GLenum,
}

type Size = [GLsizei; 2];

impl Upload {
    #[track_caller]
    fn build(self, size: Size, data: Source) -> Outcome {
        component_count(self.format)?;
        let is_filterable = self.format != GL_STENCIL_INDEX && self.type_ != GL_BITMAP;
        require(is_filterable, invalid_enum("such pixels cannot be averaged"))?;
        let store = unpack_state();
        let layout = self.layout(store, size)?;
        let bytes = match data {
            Source::Bytes(bytes) if !layout.is_empty() && bytes.len() >= layout.len() => bytes,
            _ => return Err(invalid_value("the image is empty, or longer than its data")),
        };

        let base_size = self.closest_fit(size);
        glPixelStorei(GL_UNPACK_SKIP_ROWS, 0);
        glPixelStorei(GL_UNPACK_SKIP_PIXELS, 0);
        glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
        let is_base_ready = base_size == size;
        if is_base_ready {
            glPixelStorei(GL_UNPACK_ROW_LENGTH, store.row_length);
            self.send(0, size, &bytes[pixel_start(&layout, 0, 0)..]);
            glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
        }
        glPixelStorei(GL_UNPACK_SWAP_BYTES, 0);
        let outcome = self.send_resampled(bytes, layout, base_size, is_base_ready.into());

        glPixelStorei(GL_UNPACK_ALIGNMENT, store.alignment);
        glPixelStorei(GL_UNPACK_SKIP_ROWS, store.skip_rows);
        glPixelStorei(GL_UNPACK_SKIP_PIXELS, store.skip_pixels);
        glPixelStorei(GL_UNPACK_ROW_LENGTH, store.row_length);
        glPixelStorei(GL_UNPACK_SWAP_BYTES, store.swap_bytes);
        outcome
    }

    /// Sends the levels from `first` on, each made from the one before.
    #[track_caller]
    fn send_resampled(self, bytes: &[u8], mut layout: Layout, base: Size, first: u32) -> Outcome {
        let store = PixelStore { alignment: layout.store.alignment, ..PixelStore::TIGHT };
        let mut bytes = Cow::from(bytes);
        for level in first..=base[0].max(base[1]).ilog2() {
            let size = at_level(base, level);
            let next = self.layout(store, size)?;
            (bytes, layout) = (resample(&bytes, &layout, &next)?.into(), next);
            self.send(level, size, &*bytes);
        }
        Ok(())
    }

    /// Tries level 1 on the proxy texture, where success means that all the levels fit.
    #[track_caller]
    fn closest_fit(self, size: Size) -> Size {
        let proxy = match self.target {
            GL_TEXTURE_CUBE_MAP_POSITIVE_X..=GL_TEXTURE_CUBE_MAP_NEGATIVE_Z => {
                GL_PROXY_TEXTURE_CUBE_MAP
            }
            _ => GL_PROXY_TEXTURE_2D,
        };
        let mut size = size.map(nearest_power_of_two);
        loop {
            Self { target: proxy, ..self }.send(1, at_level(size, 1), NULL);
            let mut accepted_width = [0];
            glGetTexLevelParameteriv(proxy, 1, GL_TEXTURE_WIDTH, &mut accepted_width);
            if accepted_width != [0] || size == [1, 1] {
                return size;
            }
            size = at_level(size, 1);
        }
    }

    fn layout(self, store: PixelStore, size: Size) -> Outcome<Layout> {
        Layout::new(store, &size, self.format, self.type_)
    }

    #[track_caller]
    fn send(self, level: u32, [width, height]: Size, data: impl Data) {
        let Self { target, internal_format, format, type_ } = self;
        glTexImage2D(
            target,
            level as GLint,
            internal_format,
            width,
            height,
            0,
            format,
            type_,
            data,
        );
    }
}

fn unpack_state() -> PixelStore {
    let mut store = PixelStore::INITIAL;
    for (name, value) in store.fields(Direction::Unpack) {
        glGetIntegerv(name, std::slice::from_mut(value));
    }
    store
}

fn at_level(base: Size, level: u32) -> Size {
    base.map(|side| (side >> level).max(1))
}

/// A side halfway between two powers goes up.
fn nearest_power_of_two(side: GLsizei) -> GLsizei {
    let below = 1 << side.ilog2();
    if 2 * (side - below) < below { below } else { GLsizei::checked_mul(below, 2).unwrap_or(below) }
}

#[cfg(test)]
mod tests {
    use super::*;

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
