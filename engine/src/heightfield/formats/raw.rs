//! Samples without a header: how they are described, and what a file's length tells.

use std::{fmt, str::FromStr};

use super::Input;
use crate::heightfield::grid::{Encoding, Grid, Kind, check_size};
use crate::heightfield::{MAX_SIDE, error::Problem};
use crate::image::has_extension;

const U8: Encoding = Encoding::grey(Kind::U8, false);
const U16LE: Encoding = Encoding::grey(Kind::U16, false);
const F32LE: Encoding = Encoding::grey(Kind::F32, false);
const I16BE: Encoding = Encoding::grey(Kind::I16, true);

const TYPES: [(&str, Encoding); 7] = [
    ("u8", U8),
    ("u16le", U16LE),
    ("u16be", Encoding::grey(Kind::U16, true)),
    ("i16le", Encoding::grey(Kind::I16, false)),
    ("i16be", I16BE),
    ("f32le", F32LE),
    ("f32be", Encoding::grey(Kind::F32, true)),
];

/// The smallest map that terrain tools export.
const SMALLEST_EXPORT: usize = 17;

/// The size and sample type of a file without a header, parsed from text such as `403x344:u16be`.
///
/// The types are `u8`, `u16le`, `u16be`, `i16le`, `i16be`, `f32le` and `f32be`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RawLayout {
    columns: usize,
    rows: usize,
    encoding: Encoding,
}

/// Text that is no [`RawLayout`].
#[derive(Debug, thiserror::Error)]
#[error(
    "expected WIDTHxHEIGHT:TYPE, such as 403x344:u16be, with sides of 2 to {MAX_SIDE} \
     and one of the types {}",
    TYPES.map(|(name, _)| name).join(", ")
)]
#[non_exhaustive]
pub struct RawLayoutError;

impl FromStr for RawLayout {
    type Err = RawLayoutError;

    fn from_str(text: &str) -> Result<Self, RawLayoutError> {
        let parse = || {
            let (size, wanted) = text.split_once(':')?;
            let (columns, rows) = size.split_once(['x', 'X'])?;
            let (columns, rows) = (columns.parse().ok()?, rows.parse().ok()?);
            check_size(columns, rows).ok()?;
            let (_, encoding) =
                TYPES.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(wanted))?;
            Some(Self { columns, rows, encoding })
        };
        parse().ok_or(RawLayoutError)
    }
}

impl fmt::Display for RawLayout {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}x{}:{}", self.columns, self.rows, type_name(self.encoding))
    }
}

impl RawLayout {
    /// Rows of big-endian, signed words.
    pub(super) const fn srtm(columns: usize, rows: usize) -> Self {
        Self { columns, rows, encoding: I16BE }
    }

    pub(super) fn big_endian(self) -> Self {
        Self { encoding: Encoding { big_endian: true, ..self.encoding }, ..self }
    }

    /// The square that has this many bytes, which may be past the limit.
    fn square(length: u64, encoding: Encoding) -> Option<Self> {
        let side = (length / encoding.pixel_length() as u64).isqrt() as usize;
        Some(Self { columns: side, rows: side, encoding })
            .filter(|square| square.length() == length)
    }

    pub(in crate::heightfield) fn length(self) -> u64 {
        self.columns as u64 * self.rows as u64 * self.encoding.pixel_length() as u64
    }

    pub(super) fn read(self, input: &mut Input) -> Result<Grid, Problem> {
        let mut grid = Grid::new(self.columns, self.rows, self.encoding.kind)?;
        if !input.is_outline {
            grid.stream(0..self.columns * self.rows, &mut *input.file, self.encoding)?;
        }
        Ok(grid)
    }
}

fn type_name(wanted: Encoding) -> &'static str {
    TYPES.iter().find(|(_, encoding)| *encoding == wanted).map_or("", |(name, _)| name)
}

pub fn has_raw_extension(name: &str) -> bool {
    has_extension(name, "raw") || named_type(name).is_some()
}

fn named_type(name: &str) -> Option<Encoding> {
    let named =
        [("r16", U16LE), ("r32", F32LE)].into_iter().find(|(end, _)| has_extension(name, end));
    named.map(|(_, encoding)| encoding)
}

/// The length of the largest map.
fn largest(encoding: Encoding) -> u64 {
    RawLayout { columns: MAX_SIDE, rows: MAX_SIDE, encoding }.length()
}

/// The greatest length for which [`infer`] can succeed.
pub fn longest(name: &str) -> u64 {
    largest(named_type(name).unwrap_or(U8))
}

/// The layout of a file that nobody described, if there is little doubt of it.
pub fn infer(name: &str, head: &[u8], length: u64) -> Result<RawLayout, Problem> {
    let square = |encoding| RawLayout::square(length, encoding);
    let not_square = |deepest: Encoding, hint| {
        if length > largest(deepest) {
            Problem::FileTooLong(length)
        } else {
            Problem::NotSquare(length, hint)
        }
    };
    if let Some(encoding) = named_type(name) {
        return square(encoding).ok_or_else(|| not_square(encoding, type_name(encoding)));
    }
    if let Some(words) = square(U16LE) {
        check_size(words.columns, words.rows)?;
        return Err(Problem::MaybeWords(words.columns));
    }
    let bytes = square(U8).ok_or_else(|| not_square(F32LE, "TYPE"))?;
    match square(F32LE).map(|floats| floats.columns) {
        Some(floats) if floats <= MAX_SIDE && bytes.columns > MAX_SIDE => {
            Err(Problem::OnlyFloats(floats))
        }
        Some(floats @ SMALLEST_EXPORT..=MAX_SIDE)
            if (floats - 1).is_power_of_two() || looks_deep(head) =>
        {
            Err(Problem::MaybeFloats { floats, bytes: bytes.columns })
        }
        _ => Ok(bytes),
    }
}

/// Whether one byte in every four jumps about while another barely moves, as the low and high
/// bytes of wide numbers do. In a map of bytes, all four behave alike.
fn looks_deep(head: &[u8]) -> bool {
    let groups = head.as_chunks::<4>().0;
    let mut jumps: [usize; 4] = std::array::from_fn(|place| {
        groups.windows(2).map(|pair| usize::from(pair[0][place].abs_diff(pair[1][place]))).sum()
    });
    jumps.sort_unstable();
    jumps[3] > 8 * jumps[0].max(groups.len())
}
