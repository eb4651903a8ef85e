//! Fills voids with a membrane that is stretched over their rims.
//!
//! Each void becomes the mean of its four neighbours, so it is never a pit or a spike. Repeating
//! that takes for ever to cross a large void, so it is done first among every 4,096th sample, say,
//! then every 2,048th, and so on. The voids themselves hold the coarse results.

use super::{samples::Sample, survey::Mask};

/// Sweeps for each sample of a lattice's step. A lattice of twice the step has a quarter of the
/// samples, so the total is linear in the map.
const SWEEPS: usize = 3;

/// Scattered heights that the coarser lattices missed take longer to reach their neighbours.
const EXTRA_SWEEPS: usize = 24;

/// The change in a sweep, as a share of the range, below which no extra sweep follows.
const SETTLED: f32 = 0.002;

/// How many rows from the nearest height a void is smoothed sample by sample.
const RIM: usize = 12;

pub(super) fn fill<T: Sample>(
    samples: &mut [T],
    mask: &Mask,
    [lowest, highest]: [f32; 2],
    progress: &mut dyn FnMut(f32),
) {
    if mask.rows.iter().all(Vec::is_empty) {
        return;
    }
    let start = mean_of_rims(samples, mask).clamp(lowest, highest);
    let widest = mask.columns.max(mask.rows.len()).next_power_of_two();
    mask.visit(0, 0, widest, |corner| samples[corner] = T::nearest(start));
    let shallows = shallows(mask);
    for step in (0..widest.ilog2()).rev().map(|level| 1 << level) {
        refine(samples, mask, step);
        // Far from its rim a void is smooth already, and the finest lattices are the most work.
        let active = if step <= 2 { &shallows } else { mask };
        let sweeps = SWEEPS * step;
        for sweep in 1..=sweeps + EXTRA_SWEEPS {
            let change =
                relax(samples, mask, active, step, 0).max(relax(samples, mask, active, step, 1));
            // Roughly, each lattice is as much work as all the coarser ones.
            progress((1.0 + sweep.min(sweeps) as f32 / sweeps as f32) / (2 * step) as f32);
            if sweep >= sweeps && change <= (highest - lowest) * SETTLED {
                break;
            }
        }
    }
}

/// The voids that have a height within [`RIM`] rows, in their word of the mask or the next.
fn shallows(mask: &Mask) -> Mask {
    let words = mask.columns.div_ceil(64);
    let is_all_void = |row: &[u64], index: usize| {
        row.get(index)
            .is_some_and(|word| word.count_ones() as usize == (mask.columns - 64 * index).min(64))
    };
    let mut rows = mask.rows.clone();
    // For each word, how many rows on end have had only voids there and to either side.
    let mut runs = vec![RIM; words];
    for ahead in 0..rows.len() + RIM {
        for (index, run) in runs.iter_mut().enumerate() {
            let mut nearby = index.saturating_sub(1)..words.min(index + 2);
            let is_deep =
                mask.rows.get(ahead).is_none_or(|row| nearby.all(|index| is_all_void(row, index)));
            *run = if is_deep { *run + 1 } else { 0 };
            if *run > 2 * RIM {
                rows[ahead - RIM][index] = 0;
            }
        }
    }
    Mask { columns: mask.columns, rows }
}

/// Interpolates the voids that the lattice of `step` adds to that of twice the step.
fn refine<T: Sample>(samples: &mut [T], mask: &Mask, step: usize) {
    let (columns, rows) = (mask.columns, mask.rows.len());
    let between = |at: usize, end: usize| {
        let (before, after) = (at - (at & step), at + (at & step));
        [before, if after < end { after } else { before }]
    };
    for row in (0..rows).step_by(step) {
        let [above, below] = between(row, rows).map(|row| row * columns);
        let (first, stride) = if row & step == 0 { (step, 2 * step) } else { (0, step) };
        mask.visit(row, first, stride, |column| {
            let [left, right] = between(column, columns);
            let corners = [above + left, above + right, below + left, below + right];
            samples[row * columns + column] = mean(samples, corners);
        });
    }
}

/// Averages the `active` voids on one `colour` of the lattice's chequerboard, which do not touch.
/// Returns the greatest change.
fn relax<T: Sample>(
    samples: &mut [T],
    mask: &Mask,
    active: &Mask,
    step: usize,
    colour: usize,
) -> f32 {
    let mut greatest = 0.0;
    let (columns, rows) = (mask.columns, mask.rows.len());
    let around = |at: usize, end: usize| {
        [at.checked_sub(step).unwrap_or(at), if at + step < end { at + step } else { at }]
    };
    for row in (0..rows).step_by(step) {
        let [above, below] = around(row, rows);
        let start = row * columns;
        active.visit(row, (row + colour * step) & step, 2 * step, |column| {
            let [left, right] = around(column, columns);
            let neighbours = [(left, row), (right, row), (column, above), (column, below)];
            let sample = if step == 1 || neighbours.iter().all(|&(x, y)| mask.is_void(x, y)) {
                mean(samples, neighbours.map(|(x, y)| y * columns + x))
            } else {
                mean_at_rim(samples, mask, (column, row), neighbours, step)
            };
            let change = (sample.height() - samples[start + column].height()).abs();
            greatest = if change > greatest { change } else { greatest };
            samples[start + column] = sample;
        });
    }
    greatest
}

/// Like [`mean`], but a neighbour with a height gives way to the rim on the way to it, which
/// weighs more as it is nearer. Otherwise an island's peak would lift the sea around it.
fn mean_at_rim<T: Sample>(
    samples: &[T],
    mask: &Mask,
    void: (usize, usize),
    neighbours: [(usize, usize); 4],
    step: usize,
) -> T {
    let towards = |(mut x, mut y): (usize, usize)| {
        let (mut inside, mut distance) = (void, step);
        let mut gap = if mask.is_void(x, y) { 0 } else { step / 2 };
        while gap > 0 {
            let middle = (inside.0.midpoint(x), inside.1.midpoint(y));
            if mask.is_void(middle.0, middle.1) {
                inside = middle;
            } else {
                ((x, y), distance) = (middle, distance - gap);
            }
            gap /= 2;
        }
        (f64::from(samples[y * mask.columns + x].height()), distance as f64)
    };
    let ends = neighbours.map(towards);
    let (mut sum, mut weights) = (0.0, 0.0);
    for (index, (height, distance)) in ends.into_iter().enumerate() {
        let opposite = ends[index ^ 1].1;
        let weight = 1.0 / (distance * (distance + opposite));
        (sum, weights) = (sum + weight * height, weights + weight);
    }
    T::nearest((sum / weights) as f32)
}

/// The mean of the heights that touch a void. It serves where a coarse lattice meets no height.
fn mean_of_rims<T: Sample>(samples: &[T], mask: &Mask) -> f32 {
    let (mut sum, mut count) = (0.0, 0.0);
    for (row, heights) in samples.chunks(mask.columns).enumerate() {
        for (index, heights) in heights.chunks(64).enumerate() {
            let [above, here, below] =
                [row.wrapping_sub(1), row, row + 1].map(|row| mask.word(row, index));
            let before = mask.word(row, index.wrapping_sub(1)) >> 63;
            let after = mask.word(row, index + 1) << 63;
            let rim = !here & (above | below | here << 1 | before | here >> 1 | after);
            if rim != 0 {
                for (_, sample) in heights.iter().enumerate().filter(|(bit, _)| rim >> bit & 1 == 1)
                {
                    (sum, count) = (sum + f64::from(sample.height()), count + 1.0);
                }
            }
        }
    }
    (sum / count) as f32
}

#[inline(always)]
fn mean<T: Sample>(samples: &[T], [a, b, c, d]: [usize; 4]) -> T {
    let pair = |a: usize, b: usize| samples[a].height() + samples[b].height();
    T::nearest((pair(a, b) + pair(c, d)) / 4.0)
}
