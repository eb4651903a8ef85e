//! Where a map lies on the ground, and how far apart its samples are.

mod earth;
pub mod epsg;
pub mod prj;

use glam::{DMat2, DVec2, Vec2, dvec2};

pub use earth::Cylinder;

const FOOT: f64 = 0.3048;
const SURVEY_FOOT: f64 = 1200.0 / 3937.0;

/// Where a file names no units, a step below this is in degrees: no map has millimetre cells.
const NARROWEST_STEP_IN_METRES: f64 = 0.01;

/// What a map's coordinates measure.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Plan {
    /// Longitude and latitude, in units of this many degrees.
    Angles(f64),
    /// A projection, in units of this many metres.
    Lengths(f64, Option<Cylinder>),
}

/// What tells one projection from another. Only names of one kind can be compared.
#[derive(Clone, Debug, PartialEq)]
pub enum Name {
    Epsg(u16),
    GeoKeys(Vec<f64>),
    Wkt(String),
    ArcInfo(String),
}

/// A reference system, as far as a file tells it.
#[derive(Clone, Debug, Default)]
pub struct System {
    pub plan: Option<Plan>,
    pub name: Option<Name>,
    /// In metres.
    pub height_unit: Option<f64>,
}

impl System {
    /// A note, if the heights may well be in another unit than the one that is assumed.
    pub fn doubt(&self) -> Option<String> {
        let is_in_feet = matches!(self.plan?, Plan::Lengths(unit, _) if is_same_unit(unit, FOOT));
        let note = "the coordinates are in feet, and the heights name no unit; \
                    they are taken for metres, which is 3.28 times too steep if they are feet";
        (is_in_feet && self.height_unit.is_none()).then(|| note.into())
    }
}

/// The way from columns and rows to a map's coordinates.
#[derive(Clone, Copy, Debug)]
pub struct Transform {
    /// To the next column and the next row.
    pub steps: DMat2,
    /// The outer corner of the first sample's cell, if the file tells.
    pub corner: Option<DVec2>,
}

impl Transform {
    /// With the first row in the north.
    pub fn upright(cell: DVec2, corner: Option<DVec2>) -> Self {
        Self { steps: DMat2::from_diagonal(dvec2(cell.x, -cell.y)), corner }
    }

    /// Makes this the transform of a map whose rows are reversed.
    pub fn flip(&mut self, rows: usize) {
        self.corner = self.corner.map(|corner| corner + self.steps.y_axis * rows as f64);
        self.steps.y_axis *= -1.0;
    }

    /// The plan of a map of this `size` that names none, if it looks like one in degrees.
    pub fn guess_plan(&self, size: DVec2) -> Option<Plan> {
        let (first, step) = (self.corner.unwrap_or_default(), self.steps.y_axis.length());
        let last = first + self.steps * size;
        let is_on_globe = first.abs().max(last.abs()).cmple(dvec2(360.0, 90.0) + step).all();
        // A survey of a site or a model counts from its own corner.
        let is_local = first.min(last).abs().max_element() <= step;
        let is_whole_globe = ((last.x - first.x).abs() - 360.0).abs() <= step;
        let is_fine = step < NARROWEST_STEP_IN_METRES || (step < 1.0 && !is_local);
        (is_on_globe && (is_fine || (is_whole_globe && !is_local))).then_some(Plan::Angles(1.0))
    }

    /// The distance between columns and between rows at the map's middle, in the heights' unit.
    pub fn spacing(&self, size: DVec2, system: &System) -> Option<Vec2> {
        let middle = self.corner.map_or(0.0, |corner| (corner + self.steps * size / 2.0).y);
        let height_unit = system.height_unit.unwrap_or(1.0);
        let metres = match system.plan {
            Some(Plan::Angles(degrees)) => earth::metres_per_degree(middle * degrees) * degrees,
            Some(Plan::Lengths(unit, cylinder)) => {
                unit * cylinder.map_or(DVec2::ONE, |it| it.shrinkage(middle * unit))
            }
            None => DVec2::splat(height_unit),
        };
        let steps = [self.steps.x_axis, self.steps.y_axis].map(|step| (step * metres).length());
        let spacing = (DVec2::from(steps) / height_unit).as_vec2();
        (spacing.x.is_normal() && spacing.y.is_normal()).then_some(spacing)
    }
}

/// The metres in a unit that is given by name.
pub fn unit_named(name: &str) -> Option<f64> {
    let name = name.trim().to_ascii_lowercase().replace("meter", "metre");
    match name.trim_end_matches('s') {
        "m" | "metre" => Some(1.0),
        "dm" | "decimetre" => Some(0.1),
        "cm" | "centimetre" => Some(0.01),
        "mm" | "millimetre" => Some(0.001),
        "km" | "kilometre" => Some(1000.0),
        _ if !["ft", "foot", "feet"].iter().any(|foot| name.contains(foot)) => None,
        _ if name.contains("us") || name.contains("survey") => Some(SURVEY_FOOT),
        _ => Some(FOOT),
    }
}

/// Whether two units are one. The kinds of foot differ by millionths.
pub fn is_same_unit(a: f64, b: f64) -> bool {
    (a / b - 1.0).abs() < 1e-4
}
