//! Turns a file's numbers into heights: finds which are voids, and scales the others.

use super::grid::Grid;
use super::samples::{Sample, Samples, with_samples};
use super::survey::{self, Mask};

/// Values that stand for voids in many files that do not say so.
const MARKERS: [f32; 3] = [-32_768.0, -32_767.0, -9999.0];

/// The range and the voids, or `None` if there is no height.
pub(super) fn settle(grid: &mut Grid) -> Option<([f32; 2], Mask)> {
    let mut found = survey(grid)?;
    // In 16 bits this one is always a void.
    if let Samples::Signed(all) = &grid.samples
        && grid.no_data != Some(i16::MIN.into())
        && found.1.count() > 0
        && all.contains(&i16::MIN)
    {
        grid.notes.push(undeclared(i16::MIN.into()));
    }
    while let ([lowest, _], voids) = &mut found
        && with_samples!(&grid.samples, all => mark(all, *lowest, voids))
    {
        grid.notes.push(undeclared(*lowest));
        grid.masked = found.1;
        found = survey(grid)?;
    }
    if (grid.scale, grid.offset) == (1.0, 0.0) {
        return Some(found);
    }
    let Grid { scale, offset, .. } = *grid;
    grid.samples.widen(|number| (f64::from(number) * scale + offset) as f32);
    (grid.masked, grid.no_data, grid.scale, grid.offset) = (found.1, None, 1.0, 0.0);
    survey(grid)
}

pub(super) fn survey(grid: &Grid) -> Option<([f32; 2], Mask)> {
    with_samples!(&grid.samples, all => survey::survey(all, grid.no_data, &grid.masked))
}

fn undeclared(marker: f32) -> String {
    format!("samples of {marker} are taken for voids, though the file does not declare them")
}

/// Adds the samples of `lowest` to the voids, if it is a marker. In a map that fills its type's
/// range, or one of a trench, other heights come near it, and then it is a height too.
fn mark<T: Sample>(samples: &[T], lowest: f32, voids: &mut Mask) -> bool {
    let columns = voids.columns;
    let is_near = |(index, sample): (usize, &T)| {
        sample.height() < lowest / 2.0
            && !MARKERS.contains(&sample.height())
            && !voids.is_void(index % columns, index / columns)
    };
    if !MARKERS.contains(&lowest) || samples.iter().enumerate().any(is_near) {
        return false;
    }
    for (row, samples) in samples.chunks(columns).enumerate() {
        voids.set_where(row, 0, samples.iter().map(|sample| sample.height() == lowest));
    }
    true
}
