//! Tells the voids beyond a coast or a border from the holes in a map.

use std::ops::Range;

use super::survey::Mask;

/// The voids that are joined side by side to the map's edge, or to the `gaps` between its tiles.
/// It follows runs of them, and not samples.
pub(super) fn outside(voids: &Mask, gaps: &Mask) -> Mask {
    let (columns, rows) = (voids.columns, voids.rows.len());
    let mut found = Mask::new(columns, rows);
    let sides = (0..rows).flat_map(|row| [(row, 0..1), (row, columns - 1..columns)]);
    let mut seeds = Vec::from_iter(sides.chain([(0, 0..columns), (rows - 1, 0..columns)]));
    for row in 0..gaps.rows.len() {
        let mut start = 0;
        while let Some(gap) = first(start..columns, |index| gaps.word(row, index)) {
            seeds.push((row, gap..gap + 1));
            start = run_around(gaps, row, gap).end;
        }
    }
    while let Some((row, Range { mut start, end })) = seeds.pop() {
        while let Some(seed) = first(start..end, |i| voids.word(row, i) & !found.word(row, i)) {
            let run = run_around(voids, row, seed);
            found.set(row, run.clone());
            start = run.end;
            let neighbours = [row.wrapping_sub(1), row + 1].into_iter().filter(|row| *row < rows);
            seeds.extend(neighbours.map(|row| (row, run.clone())));
        }
    }
    found
}

/// The first of some columns whose bit is set. `word` gives those of 64 columns.
fn first(Range { start, end }: Range<usize>, word: impl Fn(usize) -> u64) -> Option<usize> {
    let found = (start / 64..end.div_ceil(64)).find_map(|index| {
        let bits = word(index) & u64::MAX << start.saturating_sub(64 * index);
        (bits != 0).then(|| 64 * index + bits.trailing_zeros() as usize)
    });
    found.filter(|column| *column < end)
}

fn run_around(voids: &Mask, row: usize, column: usize) -> Range<usize> {
    let heights = |index| !voids.word(row, index);
    let start = (0..=column / 64).rev().find_map(|index| {
        let bits = heights(index) & u64::MAX >> (64 * index + 63).saturating_sub(column);
        (bits != 0).then(|| 64 * index + 64 - bits.leading_zeros() as usize)
    });
    start.unwrap_or(0)..first(column..voids.columns, heights).unwrap_or(voids.columns)
}
