//! Grids of heights, read from raw bytes or grey images.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use glam::Vec2;
use image::DynamicImage;

use crate::image::{Cause, Format, has_extension, has_image_extension, show_indices};

/// The most samples along a side. Terrain tools export a power of two plus one.
pub const MAX_SIDE: usize = 16_385;

/// No height map within [`MAX_SIDE`] has a longer file: four bytes a sample, and headers.
const MAX_FILE_LENGTH: u64 = 4 * (MAX_SIDE * MAX_SIDE) as u64 + (1 << 20);

/// How far the channels of a grey pixel may differ, out of 255, after lossy compression.
const GREY_TOLERANCE: u8 = 2;

/// A grid of at least 2x2 heights. Row 0 is the start of a raw file, or the top of an image.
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
    voids: usize,
    spacing: Option<Vec2>,
}

/// Kept at the file's own depth, which neither loses precision nor wastes memory.
#[derive(Clone, Debug, PartialEq)]
enum Samples {
    Bytes(Vec<u8>),
    /// With the values that stand for black and white.
    Words(Vec<u16>, [u16; 2]),
    Floats(Vec<f32>),
}

/// A file that is no height map. The message names it, the cause and what was expected.
#[derive(Debug, thiserror::Error)]
#[error(
    "{file}: {problem}; expected a height map of 2 to {MAX_SIDE} samples a side, \
     as {}a square of raw bytes or a grey image",
    if *.indexed { "an 8-bit BMP, " } else { "" }
)]
pub struct HeightFieldError {
    file: String,
    problem: Problem,
    /// Whether palette indices would have done as heights.
    indexed: bool,
}

#[derive(Debug, thiserror::Error)]
enum Problem {
    #[error(transparent)]
    File(#[from] Cause),
    #[error("{0} bytes do not make a square")]
    NotSquare(usize),
    #[error("the file is too large, at {0} bytes")]
    FileTooLong(u64),
    #[error("the map is {0}x{1}")]
    Size(usize, usize),
    #[error("the image is in colour")]
    Coloured,
}

impl HeightField {
    /// Reads and decodes a file.
    pub fn open(path: &Path) -> Result<Self, HeightFieldError> {
        let file = path.display().to_string();
        let field = read(path).and_then(|bytes| Self::from_any(&file, &bytes));
        field.map_err(|problem| HeightFieldError { file, problem, indexed: false })
    }

    /// Decodes a square of raw bytes, or a grey image of any shape with 8 or 16 bits a sample.
    ///
    /// `name` appears in errors, and its extension settles contents that could be either.
    pub fn decode(name: &str, bytes: &[u8]) -> Result<Self, HeightFieldError> {
        Self::from_any(name, bytes).map_err(|problem| HeightFieldError {
            file: name.to_owned(),
            problem,
            indexed: false,
        })
    }

    /// The field of `height(column, row)`, which is called in row order.
    ///
    /// # Panics
    /// If a side is shorter than 2 or longer than [`MAX_SIDE`].
    pub fn from_fn(
        columns: usize,
        rows: usize,
        mut height: impl FnMut(usize, usize) -> f32,
    ) -> Self {
        let sample = |index| height(index % columns, index / columns);
        Self::new(columns, rows, || Ok(Samples::Floats((0..columns * rows).map(sample).collect())))
            .expect("a height field has 2 to MAX_SIDE samples a side")
    }

    /// Like [`open`](Self::open), but an 8-bit BMP gives its palette indices, whatever their colours.
    pub fn open_indexed(path: &Path) -> Result<Self, HeightFieldError> {
        Self::indexed(path.display().to_string(), read(path))
    }

    /// Like [`decode`](Self::decode), but an 8-bit BMP gives its palette indices.
    pub fn decode_indexed(name: &str, bytes: &[u8]) -> Result<Self, HeightFieldError> {
        Self::indexed(name.to_owned(), Ok(bytes.to_vec()))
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

    /// The ground distance between columns and between rows, in metres, if the file tells.
    pub fn spacing(&self) -> Option<Vec2> {
        self.spacing
    }

    /// Sets `heights[i]` to `get(i * step, row)`.
    pub(crate) fn read_row(&self, row: usize, step: usize, heights: &mut [f32]) {
        fn read<T: Copy + Into<f32>>(row: &[T], step: usize, heights: &mut [f32]) {
            let inside = if step == 0 { 0 } else { row.len().div_ceil(step).min(heights.len()) };
            let (inside, beyond) = heights.split_at_mut(inside);
            if step == 1 {
                inside.iter_mut().zip(row).for_each(|(height, &sample)| *height = sample.into());
            } else {
                inside
                    .iter_mut()
                    .enumerate()
                    .for_each(|(i, height)| *height = row[i * step].into());
            }
            beyond.fill(row[if step == 0 { 0 } else { row.len() - 1 }].into());
        }
        let start = row.min(self.rows - 1) * self.columns;
        let row = start..start + self.columns;
        match &self.samples {
            Samples::Bytes(bytes) => read(&bytes[row], step, heights),
            Samples::Words(words, _) => read(&words[row], step, heights),
            Samples::Floats(floats) => read(&floats[row], step, heights),
        }
    }

    /// A height in the file's own units: 0 to 255 for bytes, 0 to 65,535 for 16-bit images.
    ///
    /// A position past the edge gives the nearest sample.
    #[inline]
    pub fn get(&self, column: usize, row: usize) -> f32 {
        let index = row.min(self.rows - 1) * self.columns + column.min(self.columns - 1);
        match &self.samples {
            Samples::Bytes(bytes) => f32::from(bytes[index]),
            Samples::Words(words, _) => f32::from(words[index]),
            Samples::Floats(floats) => floats[index],
        }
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
    /// A 16-bit map is stretched from its lowest sample to its highest, because heights in metres
    /// fill little of 16 bits. Heights from [`from_fn`](Self::from_fn) are given as they are.
    #[inline]
    pub fn grey_level(&self, column: usize, row: usize) -> f32 {
        match self.samples {
            Samples::Bytes(_) | Samples::Floats(_) => self.get(column, row),
            Samples::Words(_, [black, white]) => {
                (self.get(column, row) - f32::from(black)) * 255.0 / f32::from(white - black)
            }
        }
    }

    fn indexed(file: String, bytes: Result<Vec<u8>, Problem>) -> Result<Self, HeightFieldError> {
        let field = bytes.and_then(|mut bytes| {
            show_indices(&mut bytes);
            Self::from_any(&file, &bytes)
        });
        field.map_err(|problem| HeightFieldError { file, problem, indexed: true })
    }

    fn from_any(name: &str, bytes: &[u8]) -> Result<Self, Problem> {
        let side = bytes.len().isqrt();
        let is_square = side * side == bytes.len();
        let raw = || Self::new(side, side, || Ok(Samples::Bytes(bytes.to_vec())));
        // Raw heights can start like an image by chance.
        if is_square && has_extension(name, "raw") {
            return raw();
        }
        match Format::of(name, bytes).and_then(|format| format.decode(bytes, MAX_SIDE as u32)) {
            Ok(image) => {
                Self::new(image.width() as usize, image.height() as usize, || grey_samples(image))
            }
            Err(cause) if has_image_extension(name) => Err(cause.into()),
            Err(_) if is_square => raw(),
            Err(Cause::UnknownFormat) => Err(Problem::NotSquare(bytes.len())),
            Err(cause) => Err(cause.into()),
        }
    }

    /// Takes the samples only once the size is known to be acceptable.
    fn new(
        columns: usize,
        rows: usize,
        samples: impl FnOnce() -> Result<Samples, Problem>,
    ) -> Result<Self, Problem> {
        if columns.min(rows) < 2 || columns.max(rows) > MAX_SIDE {
            return Err(Problem::Size(columns, rows));
        }
        let range = [f32::INFINITY, f32::NEG_INFINITY];
        let mut field = Self { columns, rows, samples: samples()?, range, voids: 0, spacing: None };
        let mut heights = vec![0.0; columns];
        for row in 0..rows {
            field.read_row(row, 1, &mut heights);
            let widen = |[low, high]: [f32; 2], &height: &f32| [low.min(height), high.max(height)];
            field.range = heights.iter().fold(field.range, widen);
        }
        Ok(field)
    }
}

fn read(path: &Path) -> Result<Vec<u8>, Problem> {
    let file = File::open(path).map_err(Cause::from)?;
    let length = file.metadata().map_err(Cause::from)?.len();
    let is_raw = has_extension(&path.to_string_lossy(), "raw");
    if length > if is_raw { (MAX_SIDE * MAX_SIDE) as u64 } else { MAX_FILE_LENGTH } {
        return Err(Problem::FileTooLong(length));
    }
    let mut bytes = Vec::with_capacity(length as usize);
    file.take(MAX_FILE_LENGTH).read_to_end(&mut bytes).map_err(Cause::from)?;
    Ok(bytes)
}

/// Accepts grey saved in a colour format, as paint programs often do, and ignores alpha.
fn grey_samples(image: DynamicImage) -> Result<Samples, Problem> {
    use image::GenericImageView;
    let is_tinted = |[red, green, blue, _]: [u8; 4]| {
        red.abs_diff(green).max(blue.abs_diff(green)) > GREY_TOLERANCE
    };
    let colour = image.color();
    if colour.has_color() && image.pixels().any(|(_, _, pixel)| is_tinted(pixel.0)) {
        return Err(Problem::Coloured);
    }
    Ok(if colour.bytes_per_pixel() == colour.channel_count() {
        Samples::Bytes(image.into_luma8().into_raw())
    } else {
        let words = image.into_luma16().into_raw();
        let range = grey_range(&words);
        Samples::Words(words, range)
    })
}

/// The lowest and highest sample. A level map has no range to stretch, so it gets that of 16 bits.
fn grey_range(words: &[u16]) -> [u16; 2] {
    match (words.iter().min(), words.iter().max()) {
        (Some(&lowest), Some(&highest)) if lowest < highest => [lowest, highest],
        _ => [0, u16::MAX],
    }
}
