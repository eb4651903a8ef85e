//! The land and the sea, in units of one cell.

use anyhow::{Result, ensure};
use engine::{heightfield::HeightField, land::Land, shell};
use glam::{Vec2, Vec3, Vec3Swizzles, uvec2, vec3};

use crate::within;

/// A map that tells no scale is made this steep on average, but no higher than a share of its side.
const USUAL_SLOPE: f32 = 0.3;
const MAX_RELIEF: f32 = 0.2;
/// Land that starts at this share of its greatest height starts at the sea.
const COAST: f32 = 0.03;
/// In cells: 30 or 90 km of an SRTM tile.
const GROUND_VISIBILITY: f32 = 1000.0;

/// The water is just over its reservoir, which rounds the shores.
pub const JACKSBORO: Shape = Shape { exaggeration: Some(2.0), water_level: Some(307.0) };

#[derive(clap::Args, Clone, Copy)]
#[command(about = None, long_about = None)]
pub struct Shape {
    /// Multiplies the heights [default: 1, or 2 for the built-in map]
    #[arg(long, value_name = "FACTOR", value_parser = within(0.001, 1000.0))]
    exaggeration: Option<f32>,
    /// In the file's units [default: 0 if the file tells its scale, or else over a tenth of it]
    #[arg(long, value_name = "HEIGHT", allow_negative_numbers = true, value_parser = within(-1e30, 1e30))]
    water_level: Option<f32>,
}

impl Shape {
    pub fn or(self, other: Self) -> Self {
        Self {
            exaggeration: self.exaggeration.or(other.exaggeration),
            water_level: self.water_level.or(other.water_level),
        }
    }
}

pub struct World {
    pub land: Land,
    /// None if it would be below all the land.
    pub sea_level: Option<f32>,
}

impl World {
    pub fn new(field: HeightField, shape: Shape) -> Result<Self> {
        let [low, high] = field.range();
        let (scale, usual_level) = match field.spacing() {
            Some(spacing) => {
                (vec3(spacing.x, 1.0, spacing.y) / spacing.max_element(), sea_level(&field))
            }
            None => (vec3(1.0, natural_scale(&field), 1.0), natural_level(&field)),
        };
        let scale = scale * vec3(1.0, shape.exaggeration.unwrap_or(1.0), 1.0);
        ensure!(
            scale.min_element() > 0.0 && low.abs().max(high.abs()) * scale.y < 1e9,
            "heights from {low:?} to {high:?} are too large to draw at this map's scale"
        );
        let level = match shape.water_level {
            // Deeper water would be over the eye.
            Some(level) => {
                Some(level.min(high + 0.01 * (high - low))).filter(|&level| level >= low)
            }
            None => usual_level,
        };
        if level.is_some_and(|level| level >= high) {
            shell::note(&format!("all is under water, since the highest point is {high}"));
        }
        let (mut land, sea_level) = (Land::new(field, scale), level.map(|level| level * scale.y));
        if let Some(level) = sea_level {
            land.cut_below(level);
        }
        Ok(Self { land, sea_level })
    }

    /// The length of the map's longer side, or of its height if that is more.
    pub fn side(&self) -> f32 {
        let [low, high] = self.land.bounds();
        (high - low).max_element()
    }

    /// The height of the land, or of the water over it.
    pub fn surface(&self, place: Vec2) -> f32 {
        self.land.height_at(place).max(self.sea_level.unwrap_or(f32::MIN))
    }

    pub fn on_surface(&self, place: Vec2) -> Vec3 {
        vec3(place.x, self.surface(place), place.y)
    }

    /// Up to a few thousand places that are spread evenly over the dry land, or over the map if it has none.
    pub fn spread_places(&self) -> Vec<Vec2> {
        let grid = |[low, high]: [Vec2; 2], side: u32| {
            let share = move |i: u32| (uvec2(i % side, i / side).as_vec2() + 0.5) / side as f32;
            (0..side * side).map(move |i| low + (high - low) * share(i))
        };
        let (map, is_dry) =
            (self.land.bounds().map(Vec3::xz), |place: &Vec2| self.land.is_dry(*place));
        let found = Vec::from_iter(grid(map, 192).filter(is_dry));
        let Some(&first) = found.first() else { return grid(map, 48).collect() };
        let bounds = found.iter().fold([first; 2], |[low, high], it| [low.min(*it), high.max(*it)]);
        let places = Vec::from_iter(grid(bounds, 48).filter(is_dry));
        if places.is_empty() { found } else { places }
    }

    /// Whether hardly any land reaches the map's edge.
    pub fn is_island(&self) -> bool {
        let [low, high] = self.land.bounds().map(Vec3::xz);
        let shares = (0..25)
            .map(|i| i as f32 / 25.0)
            .flat_map(|i| [(i, 0.0), (1.0, i), (1.0 - i, 1.0), (0.0, 1.0 - i)]);
        shares.filter(|share| self.land.is_dry(low + (high - low) * Vec2::from(*share))).count()
            < 10
    }

    /// Whether there is land or water to stand on.
    pub fn bears(&self, place: Vec2) -> bool {
        self.sea_level.is_some() || self.land.is_dry(place)
    }

    pub fn nearest_on_map(&self, place: Vec2) -> Vec2 {
        let [low, high] = self.land.bounds();
        place.clamp(low.xz(), high.xz())
    }

    /// The distance at which all is haze. The air clears with height, until the whole map shows.
    pub fn visibility(&self, eye: Vec3) -> f32 {
        let [low, high] = self.land.bounds();
        let (height, distance) = ((eye.y - low.y).max(0.0), eye.distance(eye.clamp(low, high)));
        (1.5 * self.side()).clamp(100.0, GROUND_VISIBILITY) + 2.0 * height + 4.0 * distance
    }
}

/// Samples that are spread over the map, and have one after them each way.
fn probes(field: &HeightField) -> impl ExactSizeIterator<Item = (usize, usize)> {
    const PER_SIDE: usize = 64;
    let spread = |i: usize, samples: usize| i * (samples - 1) / PER_SIDE;
    (0..PER_SIDE * PER_SIDE)
        .map(move |i| (spread(i % PER_SIDE, field.columns()), spread(i / PER_SIDE, field.rows())))
}

/// Cells for a unit of height. Going by slope draws the same hills alike on a map of any size.
fn natural_scale(field: &HeightField) -> f32 {
    let slope = |(x, z)| {
        let here = field.get(x, z);
        (field.get(x + 1, z) - here).hypot(field.get(x, z + 1) - here)
    };
    let mean = probes(field).map(slope).sum::<f32>() / probes(field).len() as f32;
    let (side, [low, high]) = (field.columns().max(field.rows()) as f32, field.range());
    let scale = (USUAL_SLOPE / mean).min(MAX_RELIEF * side / (high - low));
    if scale.is_finite() { scale } else { 1.0 / high.abs().max(1.0) }
}

/// 0 for a map that reaches the sea, unless that would hide nearly all that it has to show.
fn sea_level(field: &HeightField) -> Option<f32> {
    let [low, high] = field.range();
    if low > 0.0 {
        // A map that is cut along a coast starts just over the sea, and missing tiles are sea.
        let outside = probes(field).filter(|&(x, z)| field.is_outside(x, z)).count();
        let is_coast = 20 * outside > probes(field).len() && low <= COAST * high;
        return (is_coast || field.has_missing_tiles())
            .then_some(low - 0.001 * (high - low).max(1.0));
    }
    let dry = probes(field).filter(|&(x, z)| field.get(x, z) > 0.0).count();
    let is_sea_floor = -low > high && 20 * dry < probes(field).len();
    (high > 0.0 && !is_sea_floor).then_some(0.0)
}

/// Floods the lowest tenth of the area, unless that would leave hardly any land.
fn natural_level(field: &HeightField) -> Option<f32> {
    let mut heights: Vec<f32> = probes(field)
        .filter(|&(x, z)| !field.is_outside(x, z))
        .map(|(x, z)| field.get(x, z))
        .collect();
    heights.sort_by(f32::total_cmp);
    let [level, most] = [10, 98].map(|percent| heights.get(heights.len() * percent / 100));
    level.copied().filter(|_| level < most)
}
