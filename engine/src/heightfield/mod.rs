//! Grids of heights, read from elevation files, grey images or raw samples.

mod colour;
mod error;
mod files;
mod formats;
mod grid;
mod ground;
mod join;
mod load;
mod outside;
mod samples;
mod settle;
mod survey;
mod voids;

use std::path::Path;

use glam::Vec2;

pub use colour::ColourEncoding;
pub use error::HeightFieldError;
pub use formats::raw::{RawLayout, RawLayoutError};
use grid::{Grid, Kind};
pub use load::{Options, Progress};
use samples::{Sample, Samples, with_samples};
use survey::Mask;

/// The most samples along a side. Terrain tools export a power of two plus one.
pub const MAX_SIDE: usize = 16_385;

/// A grid of at least 2x2 finite heights.
///
/// Row 0 is the start of a raw file, the top of an image, or the north of a map.
///
/// ```
/// let field = engine::heightfield::HeightField::decode("slope.raw", &[0, 10, 20, 30])?;
/// assert_eq!((field.columns(), field.rows(), field.get(0, 1)), (2, 2, 20.0));
/// # Ok::<(), engine::heightfield::HeightFieldError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct HeightField {
    columns: usize,
    rows: usize,
    samples: Samples,
    range: [f32; 2],
    /// The heights that stand for black and white, unless heights are grey levels already.
    greys: Option<[f32; 2]>,
    voids: usize,
    outside: Mask,
    has_missing_tiles: bool,
    spacing: Option<Vec2>,
    notes: Vec<String>,
}

impl HeightField {
    /// Reads a file, and fills its voids from their neighbours.
    ///
    /// It may be an SRTM `.hgt` tile, a TIFF or GeoTIFF file, an ESRI grid, a grey image, a square
    /// `.r16` or `.r32` file, or a square of raw bytes. The maps in a folder or an archive are
    /// [joined](Self::open_all).
    pub fn open(path: &Path) -> Result<Self, HeightFieldError> {
        Self::open_with(path, Options::default())
    }

    /// Like [`open`](Self::open), with options.
    pub fn open_with(path: &Path, options: Options) -> Result<Self, HeightFieldError> {
        load::files(&[path], options)
    }

    /// Joins the maps in these files and folders by their coordinates.
    ///
    /// Sidecars and documents among them are passed over. Ground that no tile covers
    /// [is outside](Self::is_outside).
    pub fn open_all(
        paths: &[impl AsRef<Path>],
        options: Options,
    ) -> Result<Self, HeightFieldError> {
        load::files(&Vec::from_iter(paths.iter().map(AsRef::as_ref)), options)
    }

    /// Like [`open`](Self::open), for the contents of a file.
    ///
    /// `name` appears in errors, and tells the formats without a header apart.
    pub fn decode(name: &str, bytes: &[u8]) -> Result<Self, HeightFieldError> {
        Self::decode_with(name, bytes, Options::default())
    }

    /// Like [`decode`](Self::decode), with options.
    pub fn decode_with(
        name: &str,
        bytes: &[u8],
        options: Options,
    ) -> Result<Self, HeightFieldError> {
        load::contents(name, bytes, options)
    }

    /// The field of `height(column, row)`, which is called in row order.
    ///
    /// NaN and heights beyond ±10³⁰ are voids. A field of nothing but voids is level at 0.
    ///
    /// # Panics
    /// If a side is shorter than 2 or longer than [`MAX_SIDE`].
    pub fn from_fn(
        columns: usize,
        rows: usize,
        mut height: impl FnMut(usize, usize) -> f32,
    ) -> Self {
        let blank = || {
            Grid::new(columns, rows, Kind::F32)
                .expect("a height field has 2 to MAX_SIDE samples a side")
        };
        let mut grid = blank();
        for (row, heights) in grid.bytes_mut(0..columns * rows).chunks_mut(4 * columns).enumerate()
        {
            for (column, sample) in heights.as_chunks_mut().0.iter_mut().enumerate() {
                *sample = height(column, row).to_ne_bytes();
            }
        }
        let field = match settle::survey(&grid) {
            Some((range, voids)) => {
                Self::complete(grid, range, &voids, &Mask::default(), &mut |_| ())
            }
            None => Self::new(blank(), [0.0; 2], columns * rows),
        };
        Self { greys: None, ..field }
    }

    /// Samples in a row.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// Number of rows.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The lowest and highest height, in the file's own units and without voids.
    pub fn range(&self) -> [f32; 2] {
        self.range
    }

    /// How many samples had no height in the file.
    pub fn voids(&self) -> usize {
        self.voids
    }

    /// What the user should know of how the files were read, such as what had to be guessed.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// Whether a sample is among the voids that reach the map's edge, as those beyond a coast or a
    /// border do, or a missing tile. [`get`](Self::get) gives it a height all the same.
    #[inline]
    pub fn is_outside(&self, column: usize, row: usize) -> bool {
        self.outside.is_void(column.min(self.columns - 1), row.min(self.rows - 1))
    }

    /// Whether any sample [is outside](Self::is_outside).
    pub(crate) fn has_outside(&self) -> bool {
        self.outside.rows.iter().any(|words| !words.is_empty())
    }

    /// Whether it is joined from tiles that do not cover all of it.
    pub fn has_missing_tiles(&self) -> bool {
        self.has_missing_tiles
    }

    /// Gives what is outside the lowest height.
    pub(crate) fn lower_outside(&mut self) {
        let Self { columns, samples, outside, range: [lowest, _], .. } = self;
        with_samples!(samples, all => {
            for (row, all) in all.chunks_mut(*columns).enumerate().take(outside.rows.len()) {
                outside.visit(row, 0, 1, |column| all[column] = Sample::nearest(*lowest));
            }
        })
    }

    /// The ground distance between columns and between rows, if the file tells.
    ///
    /// It is in the unit of the heights, which is the metre unless the file names another.
    pub fn spacing(&self) -> Option<Vec2> {
        self.spacing
    }

    /// A height in the file's own units, such as metres, or 0 to 255 for bytes.
    ///
    /// A position past the edge gives the nearest sample.
    #[inline]
    pub fn get(&self, column: usize, row: usize) -> f32 {
        let index = row.min(self.rows - 1) * self.columns + column.min(self.columns - 1);
        with_samples!(&self.samples, all => all[index].height())
    }

    /// Sets `heights[i]` to `get(i * step, row)`.
    pub(crate) fn read_row(&self, row: usize, step: usize, heights: &mut [f32]) {
        let start = row.min(self.rows - 1) * self.columns;
        with_samples!(&self.samples, all => samples::read(&all[start..][..self.columns], step, heights))
    }

    /// Sets `heights` to those of some columns, which must be on the map.
    pub(crate) fn gather(&self, row: u32, columns: &[u32], heights: &mut Vec<f32>) {
        heights.clear();
        with_samples!(&self.samples, all => {
            let row = &all[row as usize * self.columns..];
            heights.extend(columns.iter().map(|column| row[*column as usize].height()))
        })
    }

    /// The height at a fractional column `x` and row `y`, in the units of [`get`](Self::get).
    ///
    /// It lies on the triangles of [`mesh::grid`](crate::mesh::grid). A position past the edge
    /// gives the nearest point of the edge, and NaN counts as 0.
    pub fn height_at(&self, x: f32, y: f32) -> f32 {
        let split = |at: f32, samples: usize| {
            let at = at.max(0.0).min((samples - 1) as f32);
            (at as usize, at.fract())
        };
        let ((column, across), (row, down)) = (split(x, self.columns), split(y, self.rows));
        let (first, opposite) = (self.get(column, row), self.get(column + 1, row + 1));
        let third =
            if across > down { self.get(column + 1, row) } else { self.get(column, row + 1) };
        first + (third - first) * across.max(down) + (opposite - third) * across.min(down)
    }

    /// A height from 0 to 255 whatever the file's depth, for code written for maps of bytes.
    ///
    /// A deeper map is stretched from its lowest sample to its highest, without rounding.
    /// Heights from [`from_fn`](Self::from_fn) are given as they are.
    #[inline]
    pub fn grey_level(&self, column: usize, row: usize) -> f32 {
        let height = self.get(column, row);
        self.greys.map_or(height, |[black, white]| (height - black) / (white - black) * 255.0)
    }

    /// Fills the voids. `gaps` are those of them that no tile covers.
    fn complete(
        mut grid: Grid,
        range: [f32; 2],
        voids: &Mask,
        gaps: &Mask,
        progress: &mut dyn FnMut(Progress),
    ) -> Self {
        grid.masked = Mask::default();
        with_samples!(&mut grid.samples, all => {
            voids::fill(all, voids, range, &mut |share| progress(Progress::FillingVoids(share)));
        });
        let (outside, has_missing_tiles) = (outside::outside(voids, gaps), gaps.count() > 0);
        Self { outside, has_missing_tiles, ..Self::new(grid, range, voids.count()) }
    }

    fn new(grid: Grid, range: [f32; 2], voids: usize) -> Self {
        let spacing = grid.transform.and_then(|it| it.spacing(grid.size(), &grid.system));
        let Grid { columns, rows, samples, mut notes, system, .. } = grid;
        notes.extend(system.doubt().filter(|_| spacing.is_some()));
        // Each tile may have said the same.
        notes.sort();
        notes.dedup();
        let [lowest, highest] = range;
        let greys = match samples {
            Samples::Bytes(_) => None,
            _ if lowest < highest => Some(range),
            // A level map has no range to stretch, so it gets that of 16 bits.
            _ => Some([lowest.min(0.0), highest.max(f32::from(u16::MAX))]),
        };
        Self {
            columns,
            rows,
            samples,
            range,
            greys,
            voids,
            outside: Mask::default(),
            has_missing_tiles: false,
            spacing,
            notes,
        }
    }
}
