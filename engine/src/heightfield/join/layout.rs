//! Lays tiles out on one lattice by their coordinates, or says why they do not fit.

use std::mem::discriminant;

use glam::{DMat2, DVec2, dvec2};

use crate::heightfield::grid::Grid;
use crate::heightfield::ground::{Name, Plan, System, Transform, is_same_unit};
use crate::heightfield::{MAX_SIDE, error::Problem};

/// How far a sample may be from its place on the lattice without a word, in cells.
const TOLERANCE: f64 = 0.25;

/// A tile without its samples.
pub struct Outline {
    name: String,
    size: DVec2,
    transform: Option<Transform>,
    system: System,
}

impl Outline {
    pub fn of(name: &str, grid: Grid) -> Self {
        let size = grid.size();
        Self { name: name.to_owned(), size, transform: grid.transform, system: grid.system }
    }
}

/// A problem, and the name of what has it.
pub type Misfit = (String, Problem);

/// Columns and rows.
pub type Pair = [usize; 2];

pub struct Layout {
    pub size: Pair,
    /// Where each tile starts, and its size.
    pub tiles: Vec<[Pair; 2]>,
    pub transform: Transform,
    pub system: System,
    pub notes: Vec<String>,
}

impl Layout {
    /// There must be a tile.
    pub fn of(tiles: &[Outline]) -> Result<Self, Misfit> {
        let places = tiles.iter().map(place).collect::<Result<Vec<_>, _>>()?;
        let mut notes = Vec::new();
        let system = shared_system(tiles, &mut notes)?;
        let (first, (steps, origin)) = (&tiles[0], places[0]);
        for (tile, (own, _)) in tiles.iter().zip(&places) {
            let drift = steps.inverse() * (*own - steps) * DMat2::from_diagonal(tile.size);
            if !drift.abs_diff_eq(DMat2::ZERO, TOLERANCE) {
                let cell = |it: DMat2| [it.x_axis, it.y_axis].map(|step| step.length() as f32);
                let ([x, y], [first_x, first_y]) = (cell(*own), cell(steps));
                let what =
                    format!("cell size or direction ({x} by {y}, and {first_x} by {first_y})");
                return Err((tile.name.clone(), Problem::Differs(what, first.name.clone())));
            }
        }

        let starts_if = |turn: f64| {
            let shifted =
                |corner: DVec2| corner + dvec2(if corner.x < 0.0 { turn } else { 0.0 }, 0.0);
            let start =
                |(_, corner): &(_, DVec2)| steps.inverse() * (shifted(*corner) - shifted(origin));
            Vec::from_iter(places.iter().map(start))
        };
        let mut starts = starts_if(0.0);
        if let Some(Plan::Angles(degrees)) = system.plan {
            // Tiles on both sides of the 180th meridian are neighbours.
            let around = starts_if(360.0 / degrees);
            if bounds(&around, tiles).1.x < bounds(&starts, tiles).1.x {
                starts = around;
            }
        }
        let (least, size) = bounds(&starts, tiles);
        if size.max_element() > MAX_SIDE as f64 {
            let name = format!("{} and {} more", first.name, tiles.len() - 1);
            return Err((name, Problem::JoinedSize(size.x, size.y)));
        }
        if starts.iter().any(|start| !start.abs_diff_eq(start.round(), TOLERANCE)) {
            notes.push("some tiles are moved by part of a cell, to line up with the first".into());
        }
        let whole = |pair: DVec2| [pair.x as usize, pair.y as usize];
        let tile =
            |(start, tile): (&DVec2, &Outline)| [start.round() - least, tile.size].map(whole);
        Ok(Self {
            size: whole(size),
            tiles: starts.iter().zip(tiles).map(tile).collect(),
            transform: Transform { steps, corner: Some(origin + steps * least) },
            system,
            notes,
        })
    }
}

/// A tile's steps and corner.
fn place(tile: &Outline) -> Result<(DMat2, DVec2), Misfit> {
    // Far beyond any coordinates, and far from where their quotients would overflow.
    let is_sound = |steps: DMat2, corner: DVec2| {
        (1e-30..1e30).contains(&steps.determinant().abs())
            && steps.abs_diff_eq(DMat2::ZERO, 1e15)
            && corner.abs_diff_eq(DVec2::ZERO, 1e15)
    };
    match tile.transform {
        Some(Transform { steps, corner: Some(corner) }) if is_sound(steps, corner) => {
            Ok((steps, corner))
        }
        _ => Err((tile.name.clone(), Problem::NoCoordinates)),
    }
}

/// The first column and row of all the tiles, and the size of the whole.
fn bounds(starts: &[DVec2], tiles: &[Outline]) -> (DVec2, DVec2) {
    let least = starts.iter().fold(DVec2::INFINITY, |least, start| least.min(start.round()));
    let ends = starts.iter().zip(tiles).map(|(start, tile)| start.round() - least + tile.size);
    (least, ends.fold(DVec2::ZERO, DVec2::max))
}

/// A tile that names no system or unit is taken to share the others'.
fn shared_system(tiles: &[Outline], notes: &mut Vec<String>) -> Result<System, Misfit> {
    let same_plan = |a: &Plan, b: &Plan| match (*a, *b) {
        (Plan::Angles(a), Plan::Angles(b)) => is_same_unit(a, b),
        (Plan::Lengths(a, one), Plan::Lengths(b, other)) => is_same_unit(a, b) && one == other,
        _ => false,
    };
    let plan = agreed(tiles, "reference system", |it| it.plan, same_plan)?;
    let height_unit =
        agreed(tiles, "unit of height", |it| it.height_unit, |a, b| is_same_unit(*a, *b))?;
    let mut kinds = Vec::new();
    for kind in tiles.iter().filter_map(|tile| tile.system.name.as_ref().map(discriminant)) {
        if !kinds.contains(&kind) {
            kinds.push(kind);
            let name = |it: &System| it.name.clone().filter(|name| discriminant(name) == kind);
            agreed(tiles, "reference system", name, Name::eq)?;
        }
    }
    if kinds.len() > 1 {
        notes.push(
            "the tiles name their projections in different ways; they are taken for one".into(),
        );
    }
    Ok(System { plan, name: None, height_unit })
}

/// The value of all the tiles that have one.
fn agreed<T>(
    tiles: &[Outline],
    what: &str,
    value: impl Fn(&System) -> Option<T>,
    is_same: impl Fn(&T, &T) -> bool,
) -> Result<Option<T>, Misfit> {
    let mut values = tiles.iter().filter_map(|tile| Some((value(&tile.system)?, &tile.name)));
    let Some((first, first_name)) = values.next() else { return Ok(None) };
    match values.find(|(other, _)| !is_same(&first, other)) {
        Some((_, name)) => Err((name.clone(), Problem::Differs(what.into(), first_name.clone()))),
        None => Ok(Some(first)),
    }
}
