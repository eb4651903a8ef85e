//! Tells from its heights whether a map was read in the wrong byte order.

use crate::heightfield::{grid::Grid, samples::Samples};

/// A narrower map says too little.
const NARROWEST: usize = 16;

/// How many rows are looked at.
const ROWS: usize = 64;

/// How much better the other order must look.
const MARGIN: u64 = 3;

fn some_rows<T>(samples: &[T], columns: usize) -> impl Iterator<Item = &[T]> {
    let wanted = if columns < NARROWEST { 0 } else { usize::MAX };
    samples.chunks(columns).step_by((samples.len() / columns).div_ceil(ROWS)).take(wanted)
}

/// Whether the map is noise as it is, and land with the bytes of each sample reversed.
pub fn looks_swapped(grid: &Grid) -> bool {
    let columns = grid.columns;
    let roughness = |words: &[u16], read: &dyn Fn(u16) -> i32| -> u64 {
        let pairs = some_rows(words, columns).flat_map(|row| row.windows(2));
        pairs.map(|pair| u64::from(read(pair[0]).abs_diff(read(pair[1])))).sum()
    };
    let is_smoother = |words, read: fn(u16) -> i32| {
        MARGIN * roughness(words, &|word| read(word.swap_bytes())) < roughness(words, &read)
    };
    match &grid.samples {
        Samples::Bytes(_) => false,
        Samples::Words(all) => !lacks_low_bytes(grid) && is_smoother(all, i32::from),
        Samples::Signed(all) => is_smoother(bytemuck::cast_slice(all), |word| (word as i16).into()),
        Samples::Floats(all) => {
            let is_wild = |height: &f32| *height != 0.0 && !(1e-12..1e12).contains(&height.abs());
            let heights = || some_rows(all, columns).flatten().copied();
            let swapped = heights().map(|height| f32::from_bits(height.to_bits().swap_bytes()));
            let wild = heights().filter(is_wild).count();
            // Voids are wild too, but these have no large share without being wild both ways.
            16 * wild > heights().count()
                && MARGIN as usize * swapped.filter(is_wild).count() < wild
        }
    }
}

/// Whether only the high bytes vary. Then the map has one shape in either order.
pub fn lacks_low_bytes(grid: &Grid) -> bool {
    let Samples::Words(all) = &grid.samples else { return false };
    let varying =
        some_rows(all, grid.columns).flatten().fold(0, |bits, word| bits | (word ^ all[0]));
    varying != 0 && varying.is_multiple_of(256)
}
