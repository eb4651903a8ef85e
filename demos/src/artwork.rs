//! The user's files, or the built-in artwork in their place.

use std::path::Path;

use anyhow::Result;
use assets::Asset;
use engine::image::Image;

/// The image in `file`, or else `built_in`.
pub fn image(file: Option<&Path>, built_in: Asset) -> Result<Image> {
    Ok(file.map_or_else(|| Image::decode(built_in.name, built_in.bytes), Image::open)?)
}
