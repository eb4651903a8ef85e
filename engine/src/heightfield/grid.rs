//! A map while it is read: takes a file's pixels piece by piece, so the file is never held whole.

use std::io::Read;
use std::ops::Range;

use glam::{DVec2, dvec2};

use super::ground::{System, Transform};
use super::samples::{Sample, Samples, with_samples};
use super::{ColourEncoding, MAX_SIDE, error::Problem, survey::Mask};

/// How far the channels of a grey pixel may differ after lossy compression, as a share of white.
const GREY_TOLERANCE: f64 = 2.5 / 255.0;

/// How much of a file is converted at once. It stays in the processor's cache.
const BLOCK_LENGTH: usize = 1 << 17;

/// The type of a file's numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    U8,
    I8,
    U16,
    I16,
    U32,
    I32,
    F32,
    F64,
}

impl Kind {
    pub fn length(self) -> usize {
        match self {
            Self::U8 | Self::I8 => 1,
            Self::U16 | Self::I16 => 2,
            Self::U32 | Self::I32 | Self::F32 => 4,
            Self::F64 => 8,
        }
    }

    /// The value of white in a picture.
    pub fn white(self) -> f64 {
        match self {
            Self::F32 | Self::F64 => 1.0,
            _ => ((1u64 << (8 * self.length())) - 1) as f64,
        }
    }
}

/// How a file stores a pixel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Encoding {
    pub kind: Kind,
    pub big_endian: bool,
    /// The first is the height.
    pub channels: usize,
    /// Whether the first three channels are colours, which must agree.
    pub is_rgb: bool,
    /// How those colours give the height instead.
    pub colours: Option<ColourEncoding>,
    /// The channel that is zero for voids.
    pub alpha: Option<usize>,
}

impl Encoding {
    pub const fn grey(kind: Kind, big_endian: bool) -> Self {
        Self { kind, big_endian, channels: 1, is_rgb: false, colours: None, alpha: None }
    }

    /// Grey or RGB, with or without alpha.
    pub fn picture(kind: Kind, channels: usize) -> Self {
        Self { channels, is_rgb: channels >= 3, ..Self::grey(kind, true) }
    }

    pub fn with_colours(self, colours: Option<ColourEncoding>) -> Result<Self, Problem> {
        let fits = colours.is_none() || (self.is_rgb && self.kind == Kind::U8);
        if fits { Ok(Self { colours, ..self }) } else { Err(Problem::NotColours) }
    }

    /// The kind of grid that such pixels go into.
    pub fn kept(self) -> Kind {
        if self.colours.is_some() { Kind::F32 } else { self.kind }
    }

    pub fn pixel_length(self) -> usize {
        self.kind.length() * self.channels
    }

    fn convert<const N: usize, S: Copy + Into<f64>, T>(
        self,
        bytes: &[u8],
        samples: &mut [T],
        from_le_bytes: impl Fn([u8; N]) -> S,
        keep: impl Fn(S) -> T,
    ) -> Result<(), Problem> {
        let read = |mut number: [u8; N]| {
            if self.big_endian {
                number.reverse();
            }
            from_le_bytes(number)
        };
        let numbers = bytes.as_chunks().0;
        if self.channels == 1 {
            // Apart, so that it is vectorised.
            samples
                .iter_mut()
                .zip(numbers)
                .for_each(|(sample, &number)| *sample = keep(read(number)));
            return Ok(());
        }
        let tolerance = GREY_TOLERANCE * self.kind.white();
        for (sample, pixel) in samples.iter_mut().zip(numbers.chunks_exact(self.channels)) {
            let tint = |channel: usize| (read(pixel[channel]).into() - read(pixel[1]).into()).abs();
            if self.is_rgb && (tint(0) > tolerance || tint(2) > tolerance) {
                return Err(Problem::Coloured);
            }
            *sample = keep(read(pixel[usize::from(self.is_rgb)]));
        }
        Ok(())
    }
}

pub(super) struct Grid {
    pub columns: usize,
    pub rows: usize,
    pub samples: Samples,
    /// The value that the file declares for voids. Among floats, NaN takes its place.
    pub no_data: Option<f64>,
    /// The samples that are voids whatever their value.
    pub masked: Mask,
    /// A height is its sample times `scale`, plus `offset`.
    pub scale: f64,
    pub offset: f64,
    pub transform: Option<Transform>,
    pub system: System,
    pub is_from_colours: bool,
    pub notes: Vec<String>,
}

pub(super) fn check_size(columns: usize, rows: usize) -> Result<(), Problem> {
    let fits = columns.min(rows) >= 2 && columns.max(rows) <= MAX_SIDE;
    if fits { Ok(()) } else { Err(Problem::Size(columns, rows)) }
}

impl Grid {
    /// A grid of zeros that can hold numbers of this kind.
    pub fn new(columns: usize, rows: usize, kind: Kind) -> Result<Self, Problem> {
        check_size(columns, rows)?;
        let mut grid = Self::empty(columns, rows);
        grid.allocate(kind);
        Ok(grid)
    }

    /// A grid that has no samples yet.
    pub fn empty(columns: usize, rows: usize) -> Self {
        Self {
            columns,
            rows,
            samples: Samples::Bytes(Vec::new()),
            no_data: None,
            masked: Mask::new(columns, rows),
            scale: 1.0,
            offset: 0.0,
            transform: None,
            system: System::default(),
            is_from_colours: false,
            notes: Vec::new(),
        }
    }

    pub fn allocate(&mut self, kind: Kind) {
        let count = self.columns * self.rows;
        self.samples = match kind {
            Kind::U8 => Samples::Bytes(vec![0; count]),
            Kind::U16 => Samples::Words(vec![0; count]),
            Kind::I8 | Kind::I16 => Samples::Signed(vec![0; count]),
            _ => Samples::Floats(vec![0.0; count]),
        };
    }

    pub fn size(&self) -> DVec2 {
        dvec2(self.columns as f64, self.rows as f64)
    }

    /// Takes a reference system from a sidecar or a citation. A unit of the heights' own stays.
    pub fn adopt(&mut self, system: System) {
        if system.plan.is_some() {
            let height_unit = self.system.height_unit.or(system.height_unit);
            self.system = System { height_unit, ..system };
        }
    }

    /// The memory of some samples.
    pub fn bytes_mut(&mut self, samples: Range<usize>) -> &mut [u8] {
        with_samples!(&mut self.samples, all => bytemuck::cast_slice_mut(&mut all[samples]))
    }

    /// Sets the samples from `start` on to these pixels, whose kind is the grid's.
    pub fn put(&mut self, start: usize, bytes: &[u8], encoding: Encoding) -> Result<(), Problem> {
        let pixels = bytes.chunks_exact(encoding.pixel_length());
        if let (Some(colours), Samples::Floats(all)) = (encoding.colours, &mut self.samples) {
            all[start..].iter_mut().zip(pixels).for_each(|(to, from)| *to = colours.height(from));
            self.is_from_colours = true;
            return Ok(());
        }
        if let Some(channel) = encoding.alpha {
            let length = encoding.kind.length();
            for (index, pixel) in (start..).zip(pixels) {
                if pixel[channel * length..][..length].iter().all(|byte| *byte == 0) {
                    let column = index % self.columns;
                    self.masked.set(index / self.columns, column..column + 1);
                }
            }
        }
        let no_data = self.no_data.unwrap_or(f64::NAN);
        let narrow = |value: f64| if value == no_data { f32::NAN } else { value as f32 };
        match (&mut self.samples, encoding.kind) {
            (Samples::Bytes(all), _) => {
                encoding.convert(bytes, &mut all[start..], u8::from_le_bytes, u8::from)
            }
            (Samples::Words(all), _) => {
                encoding.convert(bytes, &mut all[start..], u16::from_le_bytes, u16::from)
            }
            (Samples::Signed(all), Kind::I8) => {
                encoding.convert(bytes, &mut all[start..], i8::from_le_bytes, i16::from)
            }
            (Samples::Signed(all), _) => {
                encoding.convert(bytes, &mut all[start..], i16::from_le_bytes, i16::from)
            }
            (Samples::Floats(all), kind) => {
                let floats = &mut all[start..];
                match kind {
                    Kind::U32 => {
                        encoding.convert(bytes, floats, u32::from_le_bytes, |n| narrow(n.into()))
                    }
                    Kind::I32 => {
                        encoding.convert(bytes, floats, i32::from_le_bytes, |n| narrow(n.into()))
                    }
                    Kind::F64 => encoding.convert(bytes, floats, f64::from_le_bytes, narrow),
                    _ => encoding.convert(bytes, floats, f32::from_le_bytes, |n| {
                        if n == no_data as f32 { f32::NAN } else { n }
                    }),
                }
            }
        }
    }

    /// Reads these samples from a file's uncompressed pixels.
    pub fn stream(
        &mut self,
        samples: Range<usize>,
        mut file: impl Read,
        encoding: Encoding,
    ) -> Result<(), Problem> {
        let pixel = encoding.pixel_length();
        let per_block = BLOCK_LENGTH.div_ceil(pixel);
        let mut block = vec![0; per_block.min(samples.len()) * pixel];
        for start in samples.clone().step_by(per_block) {
            let block = &mut block[..per_block.min(samples.end - start) * pixel];
            file.read_exact(block)?;
            self.put(start, block, encoding)?;
        }
        Ok(())
    }

    /// Makes these samples voids, if the file has a value for voids.
    pub fn clear(&mut self, samples: Range<usize>) {
        match (&mut self.samples, self.no_data) {
            (_, None) => {}
            (Samples::Floats(all), _) => all[samples].fill(f32::NAN),
            (other, Some(value)) => {
                with_samples!(other, all => all[samples].fill(Sample::nearest(value as f32)))
            }
        }
    }

    /// Puts the last row first.
    pub fn flip(&mut self, is_outline: bool) {
        self.transform.iter_mut().for_each(|transform| transform.flip(self.rows));
        if is_outline {
            return;
        }
        self.masked.rows.reverse();
        with_samples!(&mut self.samples, all => {
            all.reverse();
            all.chunks_mut(self.columns).for_each(<[_]>::reverse);
        })
    }
}
