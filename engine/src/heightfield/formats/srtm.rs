//! SRTM tiles: one degree each way, with the south-west corner in the name.

use std::path::Path;

use glam::{DVec2, dvec2};

use crate::heightfield::ground::{Plan, Transform};
use crate::heightfield::{RawLayout, error::Problem, grid::Grid};

/// Three arc-seconds and one. Beyond 50° of latitude, some tiles have every other column only.
const LAYOUTS: [RawLayout; 3] =
    [RawLayout::srtm(1201, 1201), RawLayout::srtm(1801, 3601), RawLayout::srtm(3601, 3601)];

/// The length of the largest kind of tile.
pub const LONGEST: u64 = 2 * 3601 * 3601;

pub fn layout(length: u64) -> Result<RawLayout, Problem> {
    LAYOUTS.into_iter().find(|layout| layout.length() == length).ok_or(Problem::NotATile(length))
}

/// Gives a tile its place, if the name tells it. The outer samples lie on whole degrees.
pub fn describe(name: &str, grid: &mut Grid) {
    let name = Path::new(name).file_name().unwrap_or_default().to_ascii_uppercase();
    let south_west = name.as_encoded_bytes().windows("N36W085".len()).find_map(south_west);
    let cell = 1.0 / (grid.size() - 1.0);
    let corner = south_west.map(|it| it + dvec2(-cell.x / 2.0, 1.0 + cell.y / 2.0));
    grid.transform = Some(Transform::upright(cell, corner));
    (grid.system.plan, grid.system.height_unit) = (Some(Plan::Angles(1.0)), Some(1.0));
    grid.no_data = Some(i16::MIN.into());
}

fn south_west(name: &[u8]) -> Option<DVec2> {
    let degrees = |text: &[u8], [plus, minus]: [u8; 2]| {
        let (&side, digits) = text.split_first()?;
        let digit = |number: u32, &digit| Some(10 * number + char::from(digit).to_digit(10)?);
        let number = f64::from(digits.iter().try_fold(0, digit)?);
        (side == plus).then_some(number).or((side == minus).then_some(-number))
    };
    let corner = dvec2(degrees(&name[3..], *b"EW")?, degrees(&name[..3], *b"NS")?);
    (-90.0..90.0).contains(&corner.y).then_some(corner)
}
