//! Takes a pipe into memory, since it has no length and cannot go back. It may have no end either.

use std::io::Read;

use super::{MAX_SIDE, RawLayout, error::Problem, picture, raw, srtm, tiff};
use crate::file::inputs::read_within;
use crate::file::source::{File, is_character_device};
use crate::image::{Format, HEAD_LENGTH, has_extension};

pub(super) fn read(name: &str, mut file: File, raw: Option<RawLayout>) -> Result<Vec<u8>, Problem> {
    let mut bytes = Vec::new();
    file.by_ref().take(HEAD_LENGTH).read_to_end(&mut bytes)?;
    if bytes.len() as u64 == HEAD_LENGTH && is_character_device(&file)? {
        return Err(Problem::Device);
    }
    let limit = raw.map_or_else(|| longest(name, &bytes), RawLayout::length);
    if read_within(file, &mut bytes, limit)? {
        Ok(bytes)
    } else {
        Err(Problem::StreamTooLong(limit))
    }
}

/// The length of the longest map that has this name and start.
fn longest(name: &str, head: &[u8]) -> u64 {
    let as_samples = if has_extension(name, "hgt") { srtm::LONGEST } else { raw::longest(name) };
    let as_picture = match Format::of(name, head) {
        _ if tiff::has_signature(head) => picture::MAX_LENGTH,
        Ok(format) => format.longest(head, MAX_SIDE as u32).unwrap_or(0),
        Err(_) => 0,
    };
    // Raw heights can start like an image by chance.
    as_samples.max(as_picture.min(picture::MAX_LENGTH))
}
