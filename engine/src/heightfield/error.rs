//! What can be wrong with a height map's file.

use std::{fmt, io};

use super::{MAX_SIDE, RawLayout};
use crate::image::Cause;

/// A file that is no height map. The message names it, the cause and what would have done.
#[derive(Debug, thiserror::Error)]
pub struct HeightFieldError {
    pub(super) file: String,
    pub(super) problem: Problem,
    /// Whether palette indices would have done as heights.
    pub(super) indexed: bool,
}

impl fmt::Display for HeightFieldError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        use Problem::*;
        write!(formatter, "{}: {}", self.file, self.problem)?;
        if let File(_) | UnknownFormat | FileTooLong(_) | Device | Size(..) | Coloured =
            self.problem
        {
            let bmp = if self.indexed { "an 8-bit BMP, " } else { "" };
            write!(
                formatter,
                "; expected a height map of 2 to {MAX_SIDE} samples a side, \
                 as {bmp}an SRTM tile, a TIFF, a grey image or raw samples"
            )?;
        }
        Ok(())
    }
}

#[derive(Debug, thiserror::Error)]
pub(super) enum Problem {
    #[error(transparent)]
    File(#[from] Cause),
    #[error("not a TIFF, PNG, BMP, PCX, TGA or JPEG image")]
    UnknownFormat,
    #[error("the file is too large, at {0} bytes")]
    FileTooLong(u64),
    #[error("the input is too large: it goes on past {0} bytes")]
    StreamTooLong(u64),
    #[error("this is a device, not a file or a pipe")]
    Device,
    #[error("the map is {0}x{1}")]
    Size(usize, usize),
    #[error("the image is in colour")]
    Coloured,
    #[error("the map has no heights: every sample is a void")]
    AllVoid,
    #[error("this is a {0} archive; unpack it first")]
    Packed(&'static str),
    #[error("TIFF compression {0} is not supported; save the file with LZW, deflate or none")]
    Compression(String),
    #[error("a strip or tile takes {0} bytes, and the limit is {1}; save it in smaller ones")]
    ChunkTooLong(u64, u64),
    #[error(
        "an SRTM tile has 2884802 bytes (1201x1201) or 25934402 (3601x3601), and this has {0}; \
         if it is not cut off, describe it with --raw WIDTHxHEIGHT:i16be"
    )]
    NotATile(u64),
    #[error(
        "{0} bytes do not make a square, so the size is ambiguous; \
         if the file is not cut off, describe it with --raw WIDTHxHEIGHT:{1}"
    )]
    NotSquare(u64, &'static str),
    #[error(
        "the depth and byte order are ambiguous: the length fits {0}x{0} samples of 16 bits; \
         describe them with --raw {0}x{0}:u16le (or u16be, i16le, i16be)"
    )]
    MaybeWords(usize),
    #[error(
        "the depth is ambiguous: the length fits floats, and bytes at twice the side; \
         say which with --raw {floats}x{floats}:f32le or --raw {bytes}x{bytes}:u8"
    )]
    MaybeFloats { floats: usize, bytes: usize },
    #[error(
        "the depth is ambiguous: as bytes the map is too large, with over {MAX_SIDE} a side; \
         if it holds floats, say so with --raw {0}x{0}:f32le"
    )]
    OnlyFloats(usize),
    #[error("--raw {layout} needs {needed} bytes, and the file has {length}", needed = layout.length())]
    WrongLength { layout: RawLayout, length: u64 },
}

impl From<io::Error> for Problem {
    fn from(error: io::Error) -> Self {
        Self::File(match error.kind() {
            io::ErrorKind::UnexpectedEof => Cause::CutOff,
            // Decompressors report damage in this way.
            _ if error.raw_os_error().is_none() => Cause::Invalid(error.to_string()),
            _ => error.into(),
        })
    }
}
