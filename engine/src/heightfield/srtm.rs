//! SRTM tiles: one degree each way, with the south-west corner in the name.

use std::path::Path;

use glam::Vec2;

use super::{RawLayout, earth, error::Problem, raw};

/// Samples a side, at three arc-seconds and at one.
const SIDES: [u64; 2] = [1201, 3601];

/// The length of the larger kind of tile.
pub(super) const LONGEST: u64 = 2 * SIDES[1] * SIDES[1];

pub(super) fn layout(length: u64) -> Result<RawLayout, Problem> {
    let is_tile = SIDES.iter().any(|side| 2 * side * side == length);
    RawLayout::square(length, raw::I16BE).filter(|_| is_tile).ok_or(Problem::NotATile(length))
}

/// Metres between samples at the tile's middle, or at the equator if the name does not tell.
pub(super) fn spacing(name: &str, side: usize) -> Vec2 {
    let name = Path::new(name).file_name().unwrap_or_default().to_ascii_uppercase();
    let south = name.as_encoded_bytes().windows("N36W085".len()).find_map(southern_edge);
    (earth::metres_per_degree(south.map_or(0.0, |south| south + 0.5)) / (side - 1) as f64).as_vec2()
}

fn southern_edge(corner: &[u8]) -> Option<f64> {
    let [pole @ (b'N' | b'S'), tens @ b'0'..=b'9', ones @ b'0'..=b'9', b'E' | b'W', east @ ..] =
        corner
    else {
        return None;
    };
    let degrees = f64::from((tens - b'0') * 10 + (ones - b'0'));
    let south = if *pole == b'N' { degrees } else { -degrees };
    (east.iter().all(u8::is_ascii_digit) && (-90.0..90.0).contains(&south)).then_some(south)
}
