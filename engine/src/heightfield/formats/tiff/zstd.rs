//! Strips and tiles in Zstandard, which the `tiff` crate would hand to a C library.

use std::io::{Read, SeekFrom};

use ruzstd::decoding::StreamingDecoder;
use tiff::tags::{ByteOrder, Tag};

use super::{Decoder, places};
use crate::heightfield::error::Problem;
use crate::image::Cause;

pub const COMPRESSION: u16 = 50_000;

/// A block of four bytes can stand for 128 KiB.
pub const BEST_RATIO: u64 = 1 << 15;

const HORIZONTAL_PREDICTOR: u16 = 2;
const FLOAT_PREDICTOR: u16 = 3;

pub struct Chunks {
    /// The offset and length of each.
    places: Vec<(u64, u64)>,
    predictor: u16,
    /// The bytes in a number.
    width: usize,
    /// The numbers in a pixel of one plane.
    channels: usize,
}

impl Chunks {
    pub fn new(decoder: &mut Decoder, width: usize, channels: usize) -> Result<Self, Problem> {
        let predictor = decoder.find_tag_unsigned(Tag::Predictor)?.unwrap_or(1);
        Ok(Self { places: places(decoder)?, predictor, width, channels })
    }

    /// The first `rows` of a chunk with their padding, in this machine's byte order.
    pub fn read(&self, decoder: &mut Decoder, index: u32, rows: usize) -> Result<Vec<u8>, Problem> {
        let stride = decoder.chunk_dimensions().0 as usize * self.channels * self.width;
        let big_endian = decoder.byte_order() == ByteOrder::BigEndian;
        let &(offset, length) = self.places.get(index as usize).ok_or(Cause::CutOff)?;
        decoder.inner().seek(SeekFrom::Start(offset))?;
        let stream = StreamingDecoder::new(decoder.inner().take(length))
            .map_err(|error| Cause::Invalid(error.to_string()))?;
        let mut pixels = Vec::new();
        if stream.take((stride * rows) as u64).read_to_end(&mut pixels)? < stride * rows {
            return Err(Cause::CutOff.into());
        }
        for row in pixels.chunks_mut(stride) {
            if self.predictor == FLOAT_PREDICTOR {
                self.gather_floats(row);
            } else {
                self.reverse_if(big_endian, row);
            }
            if self.predictor == HORIZONTAL_PREDICTOR {
                match self.width {
                    1 => add_up::<1>(row, self.channels),
                    2 => add_up::<2>(row, self.channels),
                    4 => add_up::<4>(row, self.channels),
                    _ => add_up::<8>(row, self.channels),
                }
            }
            self.reverse_if(cfg!(target_endian = "big"), row);
        }
        Ok(pixels)
    }

    fn reverse_if(&self, is_wanted: bool, row: &mut [u8]) {
        if is_wanted {
            row.chunks_mut(self.width).for_each(<[_]>::reverse);
        }
    }

    /// The row has all the highest bytes, then all the next, and so on, each less the one before.
    /// It becomes little-endian.
    fn gather_floats(&self, row: &mut [u8]) {
        let mut planes = row.to_vec();
        add_up::<1>(&mut planes, self.channels);
        for (place, plane) in planes.rchunks(row.len() / self.width).enumerate() {
            row[place..]
                .iter_mut()
                .step_by(self.width)
                .zip(plane)
                .for_each(|(to, from)| *to = *from);
        }
    }
}

/// Adds to each little-endian number of `N` bytes the one a pixel before.
fn add_up<const N: usize>(row: &mut [u8], channels: usize) {
    let numbers = row.as_chunks_mut::<N>().0;
    let value = |number: [u8; N]| {
        u64::from_le_bytes(std::array::from_fn(|at| number.get(at).copied().unwrap_or(0)))
    };
    for at in channels..numbers.len() {
        let sum = value(numbers[at]).wrapping_add(value(numbers[at - channels]));
        numbers[at].copy_from_slice(&sum.to_le_bytes()[..N]);
    }
}
