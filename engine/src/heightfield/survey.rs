//! Finds a map's range and its voids in one pass.

use std::ops::Range;

use super::samples::Sample;

/// One bit for each sample, set for voids. A row without voids takes no memory.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Mask {
    pub columns: usize,
    pub rows: Vec<Vec<u64>>,
}

impl Mask {
    pub fn new(columns: usize, rows: usize) -> Self {
        Self { columns, rows: vec![Vec::new(); rows] }
    }

    pub fn inverted(mut self) -> Self {
        let columns = self.columns;
        for words in &mut self.rows {
            words.resize(columns.div_ceil(64), 0);
            for (index, word) in words.iter_mut().enumerate() {
                *word = !*word & u64::MAX >> (64 * index + 64).saturating_sub(columns);
            }
            if words.iter().all(|word| *word == 0) {
                *words = Vec::new();
            }
        }
        self
    }

    pub fn count(&self) -> usize {
        self.rows.iter().flatten().map(|word| word.count_ones() as usize).sum()
    }

    /// The bits of 64 columns. There are no voids outside the map.
    #[inline]
    pub fn word(&self, row: usize, index: usize) -> u64 {
        self.rows.get(row).and_then(|words| words.get(index)).copied().unwrap_or(0)
    }

    #[inline]
    pub fn is_void(&self, column: usize, row: usize) -> bool {
        self.word(row, column / 64) >> (column % 64) & 1 == 1
    }

    pub fn set(&mut self, row: usize, Range { start, end }: Range<usize>) {
        let words = &mut self.rows[row];
        words.resize(self.columns.div_ceil(64), 0);
        for (index, word) in words.iter_mut().enumerate().take(end.div_ceil(64)).skip(start / 64) {
            let beyond = u64::MAX.unbounded_shl((end - 64 * index).min(64) as u32);
            *word |= u64::MAX << start.saturating_sub(64 * index) & !beyond;
        }
    }

    /// Sets the bits of a row from column `first` on, where `bits` are true.
    pub fn set_where(&mut self, row: usize, first: usize, bits: impl Iterator<Item = bool>) {
        let (words, length) = (&mut self.rows[row], self.columns.div_ceil(64));
        for (column, _) in (first..).zip(bits).filter(|(_, bit)| *bit) {
            if words.is_empty() {
                words.resize(length, 0);
            }
            words[column / 64] |= 1 << (column % 64);
        }
    }

    /// Visits the voids of a row among the columns `first`, `first + stride` and so on.
    /// `stride` is a power of two, and more than `first`.
    #[inline]
    pub fn visit(&self, row: usize, first: usize, stride: usize, mut visit: impl FnMut(usize)) {
        let every_stride = if stride < 64 { u64::MAX / ((1 << stride) - 1) } else { 1 };
        let words = self.rows[row].iter().enumerate();
        for (index, word) in words.skip(first / 64).step_by(stride.div_ceil(64)) {
            let mut voids = word & every_stride << (first % 64);
            while voids != 0 {
                visit(index * 64 + voids.trailing_zeros() as usize);
                voids &= voids - 1;
            }
        }
    }
}

/// The lowest and highest height, and the voids, of which the `masked` are known already.
/// Gives `None` if there is no height.
pub(super) fn survey<T: Sample>(
    samples: &[T],
    no_data: Option<f64>,
    masked: &Mask,
) -> Option<([f32; 2], Mask)> {
    let columns = masked.columns;
    // A declared value that an integer type cannot hold marks nothing.
    let no_data = no_data.and_then(|value| {
        Some(T::nearest(value as f32)).filter(|sample| sample.height() == value as f32)
    });
    let is_void = |sample: T| sample.is_void() | (Some(sample) == no_data);
    let is_height = |&(index, &sample): &(usize, &T)| {
        !is_void(sample) && !masked.is_void(index % columns, index / columns)
    };
    let first = *samples.iter().enumerate().find(is_height)?.1;
    let mut range = [first; 2];
    let mut patched = Vec::new();
    let rows = samples.chunks(columns).enumerate().map(|(number, row)| {
        // Without a way out, so that it is vectorised.
        let has_voids = row.iter().fold(false, |any, &sample| any | is_void(sample));
        if !has_voids && masked.rows[number].is_empty() {
            range = widen(range, row);
            return Vec::new();
        }
        patched.clear();
        patched.extend(row.iter().map(|&sample| if is_void(sample) { first } else { sample }));
        masked.visit(number, 0, 1, |column| patched[column] = first);
        range = widen(range, &patched);
        let word = |(index, part): (usize, &[T])| {
            let own = part.iter().rfold(0, |word, &sample| word << 1 | u64::from(is_void(sample)));
            own | masked.word(number, index)
        };
        row.chunks(64).enumerate().map(word).collect()
    });
    let mask = Mask { columns, rows: rows.collect() };
    Some((range.map(T::height), mask))
}

/// Keeps many running extremes, because the compiler will not reorder comparisons of floats.
fn widen<T: Sample>([lowest, highest]: [T; 2], row: &[T]) -> [T; 2] {
    const LANES: usize = 16;
    let lower = |a: T, b: T| if a < b { a } else { b };
    let higher = |a: T, b: T| if a > b { a } else { b };
    let (groups, rest) = row.as_chunks::<LANES>();
    let (mut lows, mut highs) = ([lowest; LANES], [highest; LANES]);
    for group in groups {
        for lane in 0..LANES {
            lows[lane] = lower(lows[lane], group[lane]);
            highs[lane] = higher(highs[lane], group[lane]);
        }
    }
    [
        lows.iter().chain(rest).copied().fold(lowest, lower),
        highs.iter().chain(rest).copied().fold(highest, higher),
    ]
}
