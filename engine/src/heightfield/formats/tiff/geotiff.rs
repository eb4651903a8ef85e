//! What a TIFF file's geographic tags tell: where the map is, and what its numbers mean.

use glam::{DMat2, DVec2, dvec2};
use tiff::tags::Tag;

use super::Decoder;
use crate::heightfield::formats::gdal;
use crate::heightfield::grid::Grid;
use crate::heightfield::ground::{Cylinder, Name, Plan, System, Transform, epsg, prj};

const MODEL_KEY: u16 = 1024;
const RASTER_KEY: u16 = 1025;
const ANGULAR_UNIT_KEY: u16 = 2054;
const PROJECTED_SYSTEM_KEY: u16 = 3072;
const PROJECTION_KEY: u16 = 3074;
const METHOD_KEY: u16 = 3075;
const LINEAR_UNIT_KEY: u16 = 3076;
const LINEAR_UNIT_SIZE_KEY: u16 = 3077;
const STANDARD_PARALLEL_KEY: u16 = 3078;
const FALSE_NORTHING_KEY: u16 = 3083;
const SCALE_KEY: u16 = 3092;
const VERTICAL_SYSTEM_KEY: u16 = 4096;
const VERTICAL_UNIT_KEY: u16 = 4099;

const PROJECTED_MODEL: u16 = 1;
const GEOGRAPHIC_MODEL: u16 = 2;
const PIXEL_IS_POINT: u16 = 2;
const MERCATOR_METHOD: u16 = 7;
const USER_DEFINED: u16 = 32767;

const GDAL_METADATA: Tag = Tag::Unknown(42112);

pub fn no_data(decoder: &mut Decoder) -> Option<f64> {
    decoder.get_tag_ascii_string(Tag::GdalNodata).ok()?.trim().replace(',', ".").parse().ok()
}

/// Gives the grid its place, its units, and its scale and offset.
pub fn describe(decoder: &mut Decoder, grid: &mut Grid) {
    let directory = decoder.get_tag_u16_vec(Tag::GeoKeyDirectoryTag).unwrap_or_default();
    let mut numbers = |tag| decoder.get_tag_f64_vec(tag).unwrap_or_default();
    let keys = Keys { directory, doubles: numbers(Tag::GeoDoubleParamsTag) };
    let (scale, tie) = (numbers(Tag::ModelPixelScaleTag), numbers(Tag::ModelTiepointTag));
    grid.transform = transform(&scale, &tie, &numbers(Tag::ModelTransformationTag));
    if let Some(Transform { steps, corner: Some(corner) }) = &mut grid.transform
        && keys.code(RASTER_KEY) == Some(PIXEL_IS_POINT)
    {
        *corner -= *steps * DVec2::splat(0.5);
    }
    grid.system = keys.system();
    // ArcGIS puts a whole `.prj` file here, for a system that the keys cannot describe.
    if let Ok(citations) = decoder.get_tag_ascii_string(Tag::GeoAsciiParamsTag)
        && let Some((_, text)) = citations.split_once("ESRI PE String = ")
        && keys.code(PROJECTED_SYSTEM_KEY).is_none()
    {
        grid.adopt(prj::system(text));
    }
    // As in GDAL, the third axis counts only with a vertical system. Others fill it at random.
    if let (&[_, _, scale, ..], &[_, _, number, _, _, height, ..]) = (&scale[..], &tie[..])
        && keys.entry(VERTICAL_SYSTEM_KEY).is_some()
        && scale.is_normal()
        && (height - number * scale).is_finite()
    {
        (grid.scale, grid.offset) = (scale, height - number * scale);
    }
    if let Ok(xml) = decoder.get_tag_ascii_string(GDAL_METADATA) {
        gdal::apply_tag(&xml, grid);
    }
}

fn transform(scale: &[f64], tie: &[f64], matrix: &[f64]) -> Option<Transform> {
    if let [x, y, ..] = *scale {
        let mut transform = Transform::upright(dvec2(x, y), None);
        if let [column, row, _, x, y, ..] = *tie {
            transform.corner = Some(dvec2(x, y) - transform.steps * dvec2(column, row));
        }
        return Some(transform);
    }
    let [xx, xy, _, x, yx, yy, _, y, ..] = *matrix else { return None };
    let steps = DMat2::from_cols(dvec2(xx, yx), dvec2(xy, yy));
    Some(Transform { steps, corner: Some(dvec2(x, y)) })
}

struct Keys {
    /// After a header, each entry is a key, the tag that has its value or else 0, a count, and
    /// the value or its index.
    directory: Vec<u16>,
    doubles: Vec<f64>,
}

impl Keys {
    fn entry(&self, wanted: u16) -> Option<(u16, u16)> {
        let mut entries = self.directory.as_chunks().0.iter().skip(1);
        entries.find_map(|&[key, place, _, value]| (key == wanted).then_some((place, value)))
    }

    fn code(&self, key: u16) -> Option<u16> {
        let (place, code) = self.entry(key)?;
        (place == 0 && code != 0 && code != USER_DEFINED).then_some(code)
    }

    fn number(&self, key: u16) -> Option<f64> {
        let (place, index) = self.entry(key)?;
        let number = self.doubles.get(usize::from(index)).copied();
        number.filter(|_| place == Tag::GeoDoubleParamsTag.to_u16())
    }

    fn system(&self) -> System {
        let unit = |unit_key| self.code(unit_key).and_then(epsg::metres);
        let unit_of = |system_key| self.code(system_key).map(epsg::unit_of);
        let height_unit = unit(VERTICAL_UNIT_KEY).or(unit_of(VERTICAL_SYSTEM_KEY));
        if self.code(MODEL_KEY) == Some(GEOGRAPHIC_MODEL) {
            let degrees = self.code(ANGULAR_UNIT_KEY).map_or(1.0, epsg::degrees);
            return System { plan: Some(Plan::Angles(degrees)), name: None, height_unit };
        }
        let is_projected = self.code(MODEL_KEY) == Some(PROJECTED_MODEL);
        let unit = unit(LINEAR_UNIT_KEY)
            .or(self.number(LINEAR_UNIT_SIZE_KEY))
            .or(unit_of(PROJECTED_SYSTEM_KEY))
            .or(is_projected.then(|| height_unit.unwrap_or(1.0)));
        let plan = unit.map(|unit| Plan::Lengths(unit, self.cylinder(unit)));
        System { plan, name: self.name(), height_unit }
    }

    fn cylinder(&self, unit: f64) -> Option<Cylinder> {
        self.code(PROJECTED_SYSTEM_KEY).and_then(epsg::cylinder).or_else(|| {
            (self.code(METHOD_KEY)? == MERCATOR_METHOD).then_some(Cylinder::mercator(
                self.number(STANDARD_PARALLEL_KEY).unwrap_or(0.0),
                self.number(SCALE_KEY).unwrap_or(1.0),
                self.number(FALSE_NORTHING_KEY).unwrap_or(0.0) * unit,
            ))
        })
    }

    fn name(&self) -> Option<Name> {
        self.code(PROJECTED_SYSTEM_KEY).map(Name::Epsg).or_else(|| {
            let method = self.code(PROJECTION_KEY).or(self.code(METHOD_KEY))?;
            let numbers = (STANDARD_PARALLEL_KEY..VERTICAL_SYSTEM_KEY).take(20);
            let numbers = numbers.map(|key| self.number(key).unwrap_or(0.0));
            Some(Name::GeoKeys(numbers.chain([method.into()]).collect()))
        })
    }
}
