//! Reads the first image of a TIFF file, one strip or tile at a time.

use std::io::SeekFrom;
use std::ops::Range;

use glam::dvec2;
use tiff::decoder::{ChunkType, DecodingResult, DecodingSampleType, Limits};
use tiff::tags::{ByteOrder, Tag};
use tiff::{ColorType, TiffError, TiffUnsupportedError};

use super::grid::{Encoding, Grid, Kind, check_size};
use super::{MAX_SIDE, error::Problem, geotiff, source::Source};
use crate::image::Cause;

pub(super) type Decoder<'a> = tiff::decoder::Decoder<&'a mut dyn Source>;

/// LZW writes at best 4,096 bytes for 12 bits, which beats deflate and PackBits.
const BEST_RATIO: u64 = 4096 * 8 / 12;

/// A strip or tile is decoded whole. This is the largest map in one strip of 64-bit pixels.
const MAX_CHUNK_LENGTH: u64 = 8 * (MAX_SIDE * MAX_SIDE) as u64;

pub(super) fn has_signature(head: &[u8]) -> bool {
    matches!(head, [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..])
}

pub(super) fn read(file: &mut dyn Source, length: u64) -> Result<Grid, Problem> {
    let mut decoder = Decoder::new(file)?;
    let (width, height) = decoder.dimensions()?;
    let (columns, rows) = (width as usize, height as usize);
    check_size(columns, rows)?;
    let storage = Storage::of(&mut decoder)?;
    let chunks = chunks(&mut decoder, &storage, length)?;

    let kind = storage.encoding.kind;
    let mut grid = Grid::new(columns, rows, kind)?;
    // The decoder turns such an image over, voids included.
    let as_decoded = |value| if storage.white_is_zero { kind.white() - value } else { value };
    grid.no_data = geotiff::no_data(&mut decoder).map(as_decoded);
    let placement = geotiff::placement(&mut decoder, dvec2(width.into(), height.into()));
    // The default limits guarded the tags. They would refuse the strips of a large map.
    let mut decoder = decoder.with_limits(Limits::unlimited());
    for chunk in &chunks {
        storage.read(&mut decoder, chunk, chunks.len() as u32, &mut grid)?;
    }
    if let Some(placement) = placement {
        grid.spacing = Some(placement.spacing);
        if placement.starts_in_the_south {
            grid.flip();
        }
    }
    Ok(grid)
}

/// A strip or tile, without its padding.
struct Chunk {
    index: u32,
    /// The index in the map of its first sample.
    start: usize,
    columns: usize,
    rows: usize,
    /// `None` where a sparse file leaves it out.
    offset: Option<u64>,
}

impl Chunk {
    /// The samples of each row in a map of this width.
    fn lines(&self, width: usize) -> impl Iterator<Item = Range<usize>> {
        (self.start..).step_by(width).take(self.rows).map(|start| start..start + self.columns)
    }
}

/// The chunks of the first plane, if the file is long enough to hold them.
fn chunks(decoder: &mut Decoder, storage: &Storage, length: u64) -> Result<Vec<Chunk>, Problem> {
    let (offsets, counts) = match decoder.get_chunk_type() {
        ChunkType::Strip => (Tag::StripOffsets, Tag::StripByteCounts),
        ChunkType::Tile => (Tag::TileOffsets, Tag::TileByteCounts),
    };
    let (offsets, counts) = (decoder.get_tag_u64_vec(offsets)?, decoder.get_tag_u64_vec(counts)?);
    let ((width, height), (chunk_width, chunk_height)) =
        (decoder.dimensions()?, decoder.chunk_dimensions());
    let is_tiled = decoder.get_chunk_type() == ChunkType::Tile;
    if is_tiled && chunk_width.max(chunk_height) as usize > 2 * MAX_SIDE {
        return Err(Cause::Invalid(format!("its tiles are {chunk_width}x{chunk_height}")).into());
    }
    let decoded = u64::from(chunk_width)
        * u64::from(chunk_height.min(height))
        * storage.encoding.pixel_length() as u64;
    if decoded > MAX_CHUNK_LENGTH {
        return Err(Problem::ChunkTooLong(decoded, MAX_CHUNK_LENGTH));
    }
    let across = width.div_ceil(chunk_width);
    let mut stored = 0;
    let chunk = |(index, (&offset, &count)): (u32, (&u64, &u64))| {
        let (columns, rows) = decoder.chunk_data_dimensions(index);
        let start = index / across * chunk_height * width + index % across * chunk_width;
        let offset = Some(offset).filter(|_| count > 0 || offset > 0);
        if offset.is_some() {
            let stored_rows = if is_tiled { chunk_height } else { rows };
            stored += u64::from(chunk_width * stored_rows) * storage.encoding.pixel_length() as u64;
        }
        Chunk {
            index,
            start: start as usize,
            columns: columns as usize,
            rows: rows as usize,
            offset,
        }
    };
    let places = || offsets.iter().zip(&counts);
    let chunks = (0..across * height.div_ceil(chunk_height)).zip(places()).map(chunk).collect();
    let ratio = if storage.is_compressed { BEST_RATIO } else { 1 };
    if stored / ratio > length
        || places().any(|(offset, &count)| offset.saturating_add(count) > length)
    {
        return Err(Cause::CutOff.into());
    }
    if stored == 0 { Err(Problem::AllVoid) } else { Ok(chunks) }
}

/// How the pixels are stored.
struct Storage {
    /// Of the decoder's output, once any planes are put together.
    encoding: Encoding,
    /// How many planes make up a pixel of `encoding`.
    planes: usize,
    is_compressed: bool,
    white_is_zero: bool,
    /// Whether the file holds the pixels just as the decoder gives them, but for the byte order.
    is_plain: bool,
}

impl Storage {
    fn of(decoder: &mut Decoder) -> Result<Self, Problem> {
        let colour = decoder.colortype()?;
        let is_rgb = match colour {
            ColorType::Gray(_) | ColorType::GrayA(_) | ColorType::Multiband { .. } => false,
            ColorType::RGB(_) | ColorType::RGBA(_) => true,
            _ => return Err(Problem::Coloured),
        };
        let bits = colour.bit_depth();
        let kind = match (decoder.image_chunk_buffer_layout(0)?.sample_type, bits) {
            (Some(DecodingSampleType::U8), 8) => Kind::U8,
            (Some(DecodingSampleType::I8), 8) => Kind::I8,
            (Some(DecodingSampleType::U16), 16) => Kind::U16,
            (Some(DecodingSampleType::I16), 16) => Kind::I16,
            (Some(DecodingSampleType::U32), 32) => Kind::U32,
            (Some(DecodingSampleType::I32), 32) => Kind::I32,
            (Some(DecodingSampleType::F32), 32) => Kind::F32,
            (Some(DecodingSampleType::F64), 64) => Kind::F64,
            _ => {
                let wanted = "integers of 8, 16 or 32 bits, or floats of 32 or 64";
                return Err(
                    Cause::Invalid(format!("its {bits}-bit samples are not {wanted}")).into()
                );
            }
        };
        // Each of these tags is 1 by default, which means none, or black for zero.
        let mut tag = |tag| decoder.find_tag_unsigned::<u16>(tag).map(|value| value.unwrap_or(1));
        let is_planar = tag(Tag::PlanarConfiguration)? != 1;
        let is_compressed = tag(Tag::Compression)? != 1;
        let white_is_zero = tag(Tag::PhotometricInterpretation)? == 0;
        let is_plain = tag(Tag::SamplesPerPixel)? == 1 && tag(Tag::Predictor)? == 1;
        let planes = if is_planar && is_rgb { 3 } else { 1 };
        let channels = if is_planar { planes } else { colour.num_samples().into() };
        Ok(Self {
            encoding: Encoding { kind, big_endian: cfg!(target_endian = "big"), channels, is_rgb },
            planes,
            is_compressed,
            white_is_zero,
            is_plain: is_plain && !is_compressed && !white_is_zero,
        })
    }

    /// A strip may be the whole image, so it gets no buffer of its own where that can be helped.
    fn read(
        &self,
        decoder: &mut Decoder,
        chunk: &Chunk,
        per_plane: u32,
        grid: &mut Grid,
    ) -> Result<(), Problem> {
        let Self { encoding, .. } = *self;
        let mut lines = chunk.lines(grid.columns);
        let Some(offset) = chunk.offset else {
            lines.for_each(|line| grid.clear(line));
            return Ok(());
        };
        let is_strip = decoder.chunk_dimensions().0 as usize == grid.columns;
        let strip = chunk.start..chunk.start + chunk.columns * chunk.rows;
        if is_strip && self.is_plain {
            let big_endian = decoder.byte_order() == ByteOrder::BigEndian;
            decoder.inner().seek(SeekFrom::Start(offset))?;
            grid.stream(strip, decoder.inner(), Encoding { big_endian, ..encoding })
        } else if is_strip
            && encoding.channels == 1
            && grid.bytes_mut(0..1).len() == encoding.kind.length()
        {
            decoder.read_chunk_bytes(chunk.index, grid.bytes_mut(strip))?;
            lines.try_for_each(|line| {
                let pixels = grid.bytes_mut(line.clone()).to_vec();
                grid.put(line.start, &pixels, encoding)
            })
        } else {
            let width = decoder.chunk_dimensions().0 as usize;
            let mut pixels = self.pixels(decoder, chunk, per_plane)?;
            let pixels = pixels.as_buffer(0);
            let rows = pixels.as_bytes().chunks(width * encoding.pixel_length());
            let length = chunk.columns * encoding.pixel_length();
            lines
                .zip(rows)
                .try_for_each(|(line, row)| grid.put(line.start, &row[..length], encoding))
        }
    }

    /// Rows keep their padding. To drop it, `tiff` 0.11 would decompress row by row, and then
    /// fails on some sound LZW tiles (its issue 395).
    fn pixels(
        &self,
        decoder: &mut Decoder,
        chunk: &Chunk,
        per_plane: u32,
    ) -> Result<DecodingResult, Problem> {
        let stride = decoder.chunk_dimensions().0 as usize * self.encoding.pixel_length();
        let mut plane = |plane: usize| -> Result<_, Problem> {
            let (mut numbers, index) =
                (DecodingResult::U8(Vec::new()), chunk.index + plane as u32 * per_plane);
            decoder.read_chunk_to_buffer(&mut numbers, index, stride / self.planes)?;
            Ok(numbers)
        };
        if self.planes == 1 {
            return plane(0);
        }
        let length = self.encoding.kind.length();
        let mut pixels = vec![0; stride * chunk.rows];
        for channel in 0..self.planes {
            let places = pixels.chunks_mut(length).skip(channel).step_by(self.planes);
            for (to, from) in places.zip(plane(channel)?.as_buffer(0).as_bytes().chunks(length)) {
                to.copy_from_slice(from);
            }
        }
        Ok(DecodingResult::U8(pixels))
    }
}

impl From<TiffError> for Problem {
    fn from(error: TiffError) -> Self {
        match error {
            TiffError::IoError(error) => error.into(),
            TiffError::UnsupportedError(TiffUnsupportedError::UnsupportedCompressionMethod(
                method,
            )) => Self::Compression(format!("{method:?}")),
            other => Cause::Invalid(other.to_string()).into(),
        }
    }
}
