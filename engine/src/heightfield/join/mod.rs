//! Joins tiles into one map. It holds that map and one tile at a time.

mod layout;

use super::error::Problem;
use super::grid::{Grid, Kind};
use super::samples::{self, Sample, with_samples};
use super::{settle, survey::Mask};
pub use layout::Outline;
use layout::{Layout, Misfit, Pair};

/// Copies of a tile may differ by this much, where one is rounded to whole numbers.
const ROUNDING: f32 = 1.0;

pub struct Mosaic {
    /// Its samples come with the first tile that has heights, whose type they take.
    grid: Grid,
    has_samples: bool,
    tiles: Vec<[Pair; 2]>,
    pasted: usize,
    /// The samples that have a height.
    known: Mask,
}

impl Mosaic {
    pub fn new(outlines: &[Outline]) -> Result<Self, Misfit> {
        let Layout { size: [columns, rows], tiles, transform, system, notes } =
            Layout::of(outlines)?;
        let grid = Grid { transform: Some(transform), system, notes, ..Grid::empty(columns, rows) };
        Ok(Self { grid, has_samples: false, tiles, pasted: 0, known: Mask::new(columns, rows) })
    }

    /// The share of all the tiles that is read, once this share of the next is.
    pub fn share_done(&self, of_next: f32) -> f32 {
        (self.pasted as f32 + of_next) / self.tiles.len() as f32
    }

    /// Takes the tiles in the order of their outlines. Where they overlap, the first height stays.
    pub fn paste(&mut self, mut tile: Grid) -> Result<(), Problem> {
        let place = self.tiles.get(self.pasted).filter(|[_, it]| *it == [tile.columns, tile.rows]);
        let &[[left, top], _] = place.ok_or(Problem::Changed)?;
        self.pasted += 1;
        let Some((_, voids)) = settle::settle(&mut tile) else { return Ok(()) };
        self.make_room_for(&tile);

        let Self { grid, known, .. } = self;
        let (mut heights, mut differing) = (vec![0.0; tile.columns], 0);
        for row in 0..tile.rows {
            with_samples!(&tile.samples, all => {
                samples::read(&all[row * tile.columns..][..tile.columns], 1, &mut heights)
            });
            let start = (top + row) * grid.columns + left;
            with_samples!(&mut grid.samples, all => {
                for (column, (sample, &height)) in all[start..].iter_mut().zip(&heights).enumerate() {
                    match (voids.is_void(column, row), known.is_void(left + column, top + row)) {
                        (false, false) => *sample = Sample::nearest(height),
                        (false, true) => differing += usize::from((sample.height() - height).abs() > ROUNDING),
                        (true, _) => {}
                    }
                }
            });
            known.set_where(top + row, left, (0..tile.columns).map(|it| !voids.is_void(it, row)));
        }
        // Such as a surface model beside a terrain model, or a shaded picture of one.
        if 2 * differing > tile.columns * tile.rows - voids.count() {
            return Err(Problem::Contradicts);
        }
        if differing > 0 {
            grid.notes
                .push("tiles overlap with different heights; the first one's are kept".into());
        }
        grid.notes.append(&mut tile.notes);
        Ok(())
    }

    /// Tiles of different types make a map of floats.
    fn make_room_for(&mut self, tile: &Grid) {
        if !std::mem::replace(&mut self.has_samples, true) {
            self.grid.allocate(tile.samples.kind());
        } else if ![Kind::F32, tile.samples.kind()].contains(&self.grid.samples.kind()) {
            self.grid.samples.widen(|height| height);
        }
    }

    /// The map, and the samples that no tile covers.
    pub fn finish(self) -> (Grid, Mask) {
        let mut covered = Mask::new(self.grid.columns, self.grid.rows);
        for [[left, top], [columns, rows]] in self.tiles {
            (top..top + rows).for_each(|row| covered.set(row, left..left + columns));
        }
        (Grid { masked: self.known.inverted(), ..self.grid }, covered.inverted())
    }
}
