//! Takes pipes and packed files into memory, since they cannot go back. They may have no end either.

use std::io::{self, Read};

use super::archive::Packing;
use crate::file::inputs::read_within;
use crate::file::source::{File, is_character_device};
use crate::heightfield::error::Problem;
use crate::heightfield::formats::{self, Hints, MAX_LENGTH};
use crate::image::{Cause, HEAD_LENGTH};

/// So much of a packed file is kept before its length is known.
const TRUSTED_LENGTH: u64 = 64 << 20;

/// The length of the longest file of any use that has this name and start.
fn longest(name: &str, head: &[u8], hints: Hints) -> u64 {
    match hints.raw {
        _ if Packing::of(head).is_some() => MAX_LENGTH,
        Some(layout) => layout.length(),
        None => formats::longest(name, head),
    }
}

pub fn pipe(name: &str, mut file: File, hints: Hints) -> Result<Vec<u8>, Problem> {
    let mut bytes = Vec::new();
    file.by_ref().take(HEAD_LENGTH).read_to_end(&mut bytes)?;
    if bytes.len() as u64 == HEAD_LENGTH && is_character_device(&file)? {
        return Err(Problem::Device);
    }
    let limit = longest(name, &bytes, hints);
    if read_within(file, &mut bytes, limit)? {
        Ok(bytes)
    } else {
        Err(Problem::StreamTooLong(limit))
    }
}

/// A packed file, which can be unpacked more than once.
pub trait Packed {
    fn unpack(&mut self) -> Result<Box<dyn Read + '_>, Problem>;

    /// What the archive says its length is, which may be untrue.
    fn declared_length(&self) -> Option<u64>;
}

/// A long file is measured first and unpacked again, so one past the limit takes little memory.
pub fn unpack(name: &str, packed: &mut dyn Packed, hints: Hints) -> Result<Vec<u8>, Problem> {
    let declared = packed.declared_length().unwrap_or(0);
    let (mut file, mut bytes) = (packed.unpack()?, Vec::new());
    file.by_ref().take(HEAD_LENGTH).read_to_end(&mut bytes)?;
    let limit = longest(name, &bytes, hints);
    if declared > limit {
        return Err(Problem::UnpacksTooLong(limit));
    }
    if read_within(&mut file, &mut bytes, limit.min(TRUSTED_LENGTH))? {
        return Ok(bytes);
    }
    let seen = std::mem::take(&mut bytes).len() as u64;
    let length =
        seen + io::copy(&mut file.take((limit + 1).saturating_sub(seen)), &mut io::sink())?;
    if length > limit {
        return Err(Problem::UnpacksTooLong(limit));
    }
    bytes
        .try_reserve_exact(length as usize)
        .map_err(|_| Cause::Unreadable(io::ErrorKind::OutOfMemory.into()))?;
    packed.unpack()?.take(length).read_to_end(&mut bytes)?;
    Ok(bytes)
}
