//! Reads the first image of a TIFF file, one strip or tile at a time.

mod geotiff;
pub mod mask;
mod zstd;

use std::io::SeekFrom;
use std::ops::Range;

use tiff::decoder::{ChunkType, DecodingResult, DecodingSampleType, Limits};
use tiff::tags::{ByteOrder, Tag};
use tiff::{ColorType, TiffError};

use super::Input;
use crate::heightfield::grid::{Encoding, Grid, Kind, check_size};
use crate::heightfield::{
    ColourEncoding, MAX_SIDE, error::Problem, files::source::Source, survey::Mask,
};
use crate::image::Cause;

type Decoder<'a> = tiff::decoder::Decoder<&'a mut dyn Source>;

/// LZW writes at best 4,096 bytes for 12 bits, which beats deflate and PackBits.
const BEST_RATIO: u64 = 4096 * 8 / 12;

/// A strip or tile is decoded whole. This is the largest map in one strip of 64-bit pixels.
const MAX_CHUNK_LENGTH: u64 = 8 * (MAX_SIDE * MAX_SIDE) as u64;

/// Uncompressed, LZW, deflate under both its numbers, PackBits and Zstandard.
const COMPRESSIONS: [u16; 6] = [1, 5, 8, 32_946, 32_773, zstd::COMPRESSION];

pub fn has_signature(head: &[u8]) -> bool {
    matches!(head, [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..])
}

pub fn read(input: &mut Input) -> Result<Grid, Problem> {
    let mut decoder = Decoder::new(input.file)?;
    let (width, height) = decoder.dimensions()?;
    let (columns, rows) = (width as usize, height as usize);
    check_size(columns, rows)?;
    let mut storage = Storage::of(&mut decoder, input.hints.colours)?;
    let chunks = chunks(&mut decoder, &storage, input.length)?;

    let kind = storage.encoding.kind;
    let mut grid = Grid::new(columns, rows, storage.encoding.kept())?;
    // The decoder turns such an image over, voids included.
    let as_decoded = |value| if storage.white_is_zero { kind.white() - value } else { value };
    grid.no_data = geotiff::no_data(&mut decoder).map(as_decoded);
    geotiff::describe(&mut decoder, &mut grid);
    if input.is_outline {
        return Ok(grid);
    }
    // In a mere picture, alpha may mean anything.
    storage.encoding.alpha.take_if(|_| grid.transform.is_none());
    mask::apply_own(&mut decoder, &mut grid)?;
    if chunks.iter().all(|chunk| chunk.offset.is_none()) {
        grid.masked = Mask::new(columns, rows).inverted();
        return Ok(grid);
    }
    // The default limits guarded the tags. They would refuse the strips of a large map.
    let mut decoder = decoder.with_limits(Limits::unlimited());
    for chunk in &chunks {
        storage.read(&mut decoder, chunk, chunks.len() as u32, &mut grid)?;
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

/// The offset and length of every chunk.
fn places(decoder: &mut Decoder) -> Result<Vec<(u64, u64)>, Problem> {
    let (offsets, counts) = match decoder.get_chunk_type() {
        ChunkType::Strip => (Tag::StripOffsets, Tag::StripByteCounts),
        ChunkType::Tile => (Tag::TileOffsets, Tag::TileByteCounts),
    };
    Ok(decoder
        .get_tag_u64_vec(offsets)?
        .into_iter()
        .zip(decoder.get_tag_u64_vec(counts)?)
        .collect())
}

/// The chunks of the first plane, if the file is long enough to hold them.
fn chunks(decoder: &mut Decoder, storage: &Storage, length: u64) -> Result<Vec<Chunk>, Problem> {
    let places = places(decoder)?;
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
    let chunk = |(index, &(offset, count)): (u32, &(u64, u64))| {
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
    let chunks = (0..across * height.div_ceil(chunk_height)).zip(&places).map(chunk).collect();
    let ratio = match storage.zstd {
        Some(_) => zstd::BEST_RATIO,
        None if storage.is_compressed => BEST_RATIO,
        None => 1,
    };
    if stored / ratio > length
        || places.iter().any(|&(offset, count)| offset.saturating_add(count) > length)
    {
        return Err(Cause::CutOff.into());
    }
    Ok(chunks)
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
    zstd: Option<zstd::Chunks>,
}

impl Storage {
    fn of(decoder: &mut Decoder, colours: Option<ColourEncoding>) -> Result<Self, Problem> {
        let compression = decoder.find_tag_unsigned(Tag::Compression)?.unwrap_or(1);
        if !COMPRESSIONS.contains(&compression) {
            return Err(unread(compression));
        }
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
            _ => return Err(Problem::SampleType(bits)),
        };
        // Each of these tags is 1 by default, which means none, or black for zero.
        let mut tag = |tag| decoder.find_tag_unsigned::<u16>(tag).map(|value| value.unwrap_or(1));
        let is_planar = tag(Tag::PlanarConfiguration)? != 1;
        let is_compressed = compression != 1;
        let white_is_zero = tag(Tag::PhotometricInterpretation)? == 0;
        let samples = usize::from(tag(Tag::SamplesPerPixel)?);
        let is_plain = samples == 1 && tag(Tag::Predictor)? == 1;
        let extras = decoder.find_tag_unsigned_vec::<u16>(Tag::ExtraSamples)?.unwrap_or_default();
        let colour_count = if is_rgb { 3 } else { 1 };
        // It is the last of at most four bands, as in GDAL.
        let alpha = matches!(extras[..], [.., 1 | 2]).then_some(samples - 1);
        let alpha = alpha.filter(|alpha| (colour_count..4).contains(alpha));
        let planes = if is_planar { alpha.map_or(colour_count, |alpha| alpha + 1) } else { 1 };
        let is_zstd = compression == zstd::COMPRESSION;
        if is_zstd && white_is_zero {
            return Err(Problem::Compression("ZSTD with white as zero".into()));
        }
        let channels = match () {
            _ if is_planar => planes,
            _ if is_zstd => samples,
            _ => colour.num_samples().into(),
        };
        let alpha = alpha.filter(|alpha| *alpha < channels);
        let native = Encoding::grey(kind, cfg!(target_endian = "big"));
        let zstd = is_zstd.then(|| zstd::Chunks::new(decoder, kind.length(), channels / planes));
        Ok(Self {
            encoding: Encoding { channels, is_rgb, alpha, ..native }.with_colours(colours)?,
            zstd: zstd.transpose()?,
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
            && self.zstd.is_none()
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
            if let Some(zstd) = &self.zstd {
                return zstd.read(decoder, index, chunk.rows).map(DecodingResult::U8);
            }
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

fn unread(compression: u16) -> Problem {
    Problem::Compression(match compression {
        2..=4 => "CCITT".into(),
        6 | 7 => "JPEG".into(),
        34_887 => "LERC".into(),
        34_925 => "LZMA".into(),
        50_001 => "WebP".into(),
        50_002 | 52_546 => "JPEG XL".into(),
        other => other.to_string(),
    })
}

impl From<TiffError> for Problem {
    fn from(error: TiffError) -> Self {
        match error {
            TiffError::IoError(error) => error.into(),
            other => Cause::Invalid(other.to_string()).into(),
        }
    }
}
