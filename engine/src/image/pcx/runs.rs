//! Run-length coding: a byte of 192 + n repeats the next byte n times.

use std::iter::repeat_n;

use super::{PcxCompression, PcxFormat};
use crate::image::Cause;

const RUN_MARK: u8 = 0xC0;
const LONGEST_RUN: usize = 63;

/// Yields each stored byte with the number of times that it occurs.
#[derive(Clone)]
pub(super) struct Runs<'a> {
    rest: &'a [u8],
    is_compressed: bool,
}

impl<'a> Runs<'a> {
    pub fn new(body: &'a [u8], format: PcxFormat) -> Self {
        Self { rest: body, is_compressed: format.compression != PcxCompression::None }
    }

    /// The decoded bytes as one stream, so that runs may cross planes and rows.
    pub fn bytes(self) -> impl Iterator<Item = u8> {
        self.flat_map(|(value, count)| repeat_n(value, count))
    }

    /// What follows the first `length` decoded bytes. Takes no memory.
    pub fn after(mut self, length: u64) -> Result<&'a [u8], Cause> {
        let mut decoded = 0;
        while decoded < length {
            decoded += self.next().ok_or(Cause::CutOff)?.1 as u64;
        }
        Ok(self.rest)
    }
}

impl Iterator for Runs<'_> {
    type Item = (u8, usize);

    fn next(&mut self) -> Option<Self::Item> {
        let first = *self.rest.split_off_first()?;
        if self.is_compressed && first >= RUN_MARK {
            Some((*self.rest.split_off_first()?, usize::from(first - RUN_MARK)))
        } else {
            Some((first, 1))
        }
    }
}

pub(super) fn compress(bytes: &[u8], output: &mut Vec<u8>) {
    for run in bytes.chunk_by(u8::eq).flat_map(|run| run.chunks(LONGEST_RUN)) {
        match *run {
            [literal] if literal < RUN_MARK => output.push(literal),
            _ => output.extend([RUN_MARK + run.len() as u8, run[0]]),
        }
    }
}
