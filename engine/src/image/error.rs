//! What can go wrong with an image file.

use std::io;

/// A failure to read or write an image. Its message names the file and the cause.
#[derive(Debug, thiserror::Error)]
#[error("{file}: {cause}")]
#[non_exhaustive]
pub struct ImageError {
    /// The path or name that the caller gave.
    pub file: String,
    /// What was wrong.
    pub cause: Cause,
}

/// Why an image could not be read or written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Cause {
    /// The operating system could not read the file.
    #[error("cannot read the file: {0}")]
    Unreadable(io::Error),
    /// The file has no bytes.
    #[error("the file is empty")]
    Empty,
    /// The file is in none of the supported formats.
    #[error(
        "not a PCX, BMP, PNG, JPEG, SGI or PPM image, nor a TGA image with a name that ends in .tga"
    )]
    UnknownFormat,
    /// The header declares a size past the limit.
    #[error("the image is {width}x{height} pixels, and the limit is {limit} a side")]
    TooLarge {
        /// The declared width.
        width: u32,
        /// The declared height.
        height: u32,
        /// The greatest side allowed.
        limit: u32,
    },
    /// The file ends before the image that its header declares is complete.
    #[error("the file is cut off: it ends before the image is complete")]
    CutOff,
    /// The file breaks its format's rules, or uses a variant that is not supported.
    #[error("damaged or unsupported image: {0}")]
    Invalid(String),
    /// The image could not be encoded or stored.
    #[error("cannot write the image: {0}")]
    Unwritable(String),
    /// The file is far longer than its picture can need, or has no end.
    #[error("the file is too large: the limit for its picture is {limit} bytes")]
    TooLong {
        /// The greatest length allowed.
        limit: u64,
    },
}

impl Cause {
    pub(super) fn unwritable(reason: impl ToString) -> Self {
        Self::Unwritable(reason.to_string())
    }

    pub(super) fn in_file(self, name: &str) -> ImageError {
        ImageError { file: name.to_owned(), cause: self }
    }
}

// Not `#[from]`, which would make error reports print the system's message twice.
impl From<io::Error> for Cause {
    fn from(error: io::Error) -> Self {
        Self::Unreadable(error)
    }
}
