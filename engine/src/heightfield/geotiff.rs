//! What a TIFF file's geographic tags tell: the no-data value, the spacing, and where north is.

use glam::{DMat2, DVec2, Vec2, dvec2};
use tiff::tags::Tag;

use super::{earth, tiff::Decoder};

const MODEL_KEY: u16 = 1024;
const ANGULAR_UNIT_KEY: u16 = 2054;
const PROJECTION_KEY: u16 = 3072;
const LINEAR_UNIT_KEY: u16 = 3076;
const VERTICAL_SYSTEM_KEY: u16 = 4096;
const VERTICAL_UNIT_KEY: u16 = 4099;

const GEOGRAPHIC_MODEL: u16 = 2;
const WEB_MERCATOR: u16 = 3857;
const METRE: u16 = 9001;
const FOOT: u16 = 9002;
const SURVEY_FOOT: u16 = 9003;

/// Where a file names no units, a step below this is in degrees: no map has millimetre cells.
const WIDEST_STEP_IN_DEGREES: f64 = 0.01;

/// How a map lies on the ground.
pub(super) struct Placement {
    /// In the unit of the heights.
    pub spacing: Vec2,
    pub starts_in_the_south: bool,
}

pub(super) fn no_data(decoder: &mut Decoder) -> Option<f64> {
    decoder.get_tag_ascii_string(Tag::GdalNodata).ok()?.trim().parse().ok()
}

pub(super) fn placement(decoder: &mut Decoder, size: DVec2) -> Option<Placement> {
    let (steps, corner) = transform(decoder)?;
    let middle = corner + steps * size / 2.0;
    let directory = decoder.get_tag_u16_vec(Tag::GeoKeyDirectoryTag).unwrap_or_default();
    let key = |wanted| {
        // After the header, each entry is a key, 0 if its value is in the entry, a count and a value.
        let mut entries = directory.as_chunks().0.iter().skip(1);
        entries.find_map(|&[key, place, _, value]| (key == wanted && place == 0).then_some(value))
    };
    let is_geographic = key(MODEL_KEY).map_or(
        key(LINEAR_UNIT_KEY).is_none()
            && steps.y_axis.length() < WIDEST_STEP_IN_DEGREES
            && middle.y.abs() < 90.0,
        |model| model == GEOGRAPHIC_MODEL,
    );
    let height_unit = key(VERTICAL_UNIT_KEY).or_else(|| unit_of(key(VERTICAL_SYSTEM_KEY)?));
    let metres_per_unit = if is_geographic {
        let degrees = degrees(key(ANGULAR_UNIT_KEY));
        earth::metres_per_degree(middle.y * degrees) * degrees
    } else if key(PROJECTION_KEY) == Some(WEB_MERCATOR) {
        // Its metres are true only at the equator.
        DVec2::splat(1.0 / (middle.y / earth::RADIUS).cosh())
    } else {
        let unit = key(LINEAR_UNIT_KEY).or_else(|| unit_of(key(PROJECTION_KEY)?));
        DVec2::splat(metres(unit.or(height_unit)))
    };
    let [across, down] = [steps.x_axis, steps.y_axis].map(|step| (step * metres_per_unit).length());
    let spacing = (dvec2(across, down) / metres(height_unit)).as_vec2();
    let placement = Placement { spacing, starts_in_the_south: steps.determinant() > 0.0 };
    (spacing.x.is_normal() && spacing.y.is_normal()).then_some(placement)
}

/// The steps to the next column and row, and the first corner, in the file's coordinates.
fn transform(decoder: &mut Decoder) -> Option<(DMat2, DVec2)> {
    let mut numbers = |tag| decoder.get_tag_f64_vec(tag).unwrap_or_default();
    if let [x, y, ..] = numbers(Tag::ModelPixelScaleTag)[..] {
        let steps = DMat2::from_diagonal(dvec2(x, -y));
        let corner = match numbers(Tag::ModelTiepointTag)[..] {
            [column, row, _, x, y, ..] => dvec2(x, y) - steps * dvec2(column, row),
            _ => DVec2::ZERO,
        };
        return Some((steps, corner));
    }
    let [xx, xy, _, x, yx, yy, _, y, ..] = numbers(Tag::ModelTransformationTag)[..] else {
        return None;
    };
    Some((DMat2::from_cols(dvec2(xx, yx), dvec2(xy, yy)), dvec2(x, y)))
}

/// The unit of the commonest coordinate systems, which GeoTIFF 1.1 names by EPSG code alone.
fn unit_of(system: u16) -> Option<u16> {
    match system {
        // The UTM zones of NAD83 and WGS 84.
        6328..=6348 | 26901..=26923 | 32601..=32760 => Some(METRE),
        // NAVD88 and NGVD29 heights.
        8228 => Some(FOOT),
        5702 | 6360 => Some(SURVEY_FOOT),
        _ => None,
    }
}

/// The length of a unit with this EPSG code.
fn metres(unit: Option<u16>) -> f64 {
    match unit {
        Some(FOOT) => 0.3048,
        Some(SURVEY_FOOT) => 1200.0 / 3937.0,
        Some(9036) => 1000.0,
        _ => 1.0,
    }
}

/// The angle of a unit with this EPSG code.
fn degrees(unit: Option<u16>) -> f64 {
    match unit {
        Some(9101) => 1f64.to_degrees(),
        Some(9103) => 1.0 / 60.0,
        Some(9104) => 1.0 / 3600.0,
        Some(9105) => 0.9,
        _ => 1.0,
    }
}
