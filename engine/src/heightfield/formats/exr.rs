//! Reads the first layer of an OpenEXR file, block by block.

use exr::block::lines::LineRef;
use exr::block::{UncompressedBlock, reader::ChunksReader};
use exr::error::Error;
use exr::meta::BlockDescription;
use exr::meta::attribute::{ChannelList, SampleType};
use exr::prelude::f16;

use super::Input;
use crate::heightfield::grid::{Encoding, Grid, Kind};
use crate::heightfield::{MAX_SIDE, error::Problem};
use crate::image::Cause;

/// A block is decoded whole, with all its channels.
const MAX_BLOCK_LENGTH: u64 = 1 << 28;

/// How far the channels of a grey pixel may differ after lossy compression, as a share of it.
const GREY_TOLERANCE: f32 = 0.05;

pub fn has_signature(head: &[u8]) -> bool {
    head.starts_with(b"\x76\x2F\x31\x01")
}

pub fn read(input: &mut Input) -> Result<Grid, Problem> {
    let reader = exr::block::read(&mut *input.file, false)?;
    let header = reader.headers().first().ok_or(Cause::CutOff)?.clone();
    let size = header.layer_size;
    let mut grid = Grid::new(size.width(), size.height(), Kind::F32)?;
    if let BlockDescription::Tiles(tiles) = header.blocks
        && tiles.tile_size.width().max(tiles.tile_size.height()) > 2 * MAX_SIDE
    {
        return Err(Cause::Invalid("its tiles are too large".into()).into());
    }
    let block =
        header.max_block_pixel_size().area() as u64 * header.channels.bytes_per_pixel as u64;
    if block > MAX_BLOCK_LENGTH {
        return Err(Problem::ChunkTooLong(block, MAX_BLOCK_LENGTH));
    }
    let channels = &header.channels;
    let named = |name: &str| channels.list.iter().position(|channel| channel.name.eq(name));
    let other = channels.list.iter().position(|channel| !channel.name.eq("A"));
    let wanted = named("R").or(named("Y")).or(other).unwrap_or(0);
    let tints = named("R").map_or([None; 2], |_| [named("G"), named("B")]);

    let is_full_size =
        |block: exr::block::BlockIndex| block.layer == 0 && block.level == exr::math::Vec2(0, 0);
    let mut blocks = reader
        .filter_chunks(false, |_, _, block| is_full_size(block))?
        .sequential_decompressor(false);
    while let Some(block) = blocks.decompress_next_block() {
        let block = block?;
        let (at, size) = (block.index.pixel_position, block.index.pixel_size);
        if !is_full_size(block.index)
            || at.x() + size.width() > grid.columns
            || at.y() + size.height() > grid.rows
            || block.data.len() != size.area() * channels.bytes_per_pixel
        {
            return Err(Cause::Invalid("a block does not fit the image".into()).into());
        }
        let heights = samples(&block, channels, wanted)?;
        for tint in tints.into_iter().flatten() {
            // Game engines leave green and blue empty.
            let differs = |(tint, height): (&f32, &f32)| {
                *tint != 0.0 && (tint - height).abs() > GREY_TOLERANCE * height.abs().max(1.0)
            };
            if samples(&block, channels, tint)?.iter().zip(&heights).any(differs) {
                return Err(Problem::Coloured);
            }
        }
        for (row, heights) in (at.y()..).zip(heights.chunks(size.width().max(1))) {
            let floats = Encoding::grey(Kind::F32, cfg!(target_endian = "big"));
            grid.put(row * grid.columns + at.x(), bytemuck::cast_slice(heights), floats)?;
        }
    }
    Ok(grid)
}

/// One channel of a block.
fn samples(block: &UncompressedBlock, all: &ChannelList, one: usize) -> Result<Vec<f32>, Error> {
    let read = |line: LineRef| -> Result<Vec<f32>, Error> {
        match all.list[one].sample_type {
            SampleType::F16 => line.read_samples().map(|it| it.map(f16::to_f32)).collect(),
            SampleType::F32 => line.read_samples().collect(),
            SampleType::U32 => line.read_samples::<u32>().map(|it| Ok(it? as f32)).collect(),
        }
    };
    let lines = block.lines(all).filter(|line| line.location.channel == one);
    Ok(lines.map(read).collect::<Result<Vec<_>, _>>()?.concat())
}

impl From<Error> for Problem {
    fn from(error: Error) -> Self {
        match error {
            Error::Io(error) => error.into(),
            other => Cause::Invalid(other.to_string()).into(),
        }
    }
}
