//! GDAL's XML, in a TIFF tag or an `.aux.xml` file: what the first band's numbers mean.

use glam::{DMat2, dvec2};
use roxmltree::{Document, Node};

use crate::heightfield::grid::Grid;
use crate::heightfield::ground::{Transform, prj, unit_named};

/// The parser recurses, and GDAL's own files nest but a few levels.
const MAX_DEPTH: usize = 64;

fn parse(xml: &str) -> Option<Document<'_>> {
    let mut depth = 0usize;
    for tag in xml.split('<').skip(1).filter(|tag| !tag.starts_with(['?', '!'])) {
        if tag.starts_with('/') {
            depth = depth.saturating_sub(1);
        } else if !tag.trim_end().ends_with("/>") {
            depth = Some(depth + 1).filter(|depth| *depth <= MAX_DEPTH)?;
        }
    }
    Document::parse(xml).ok()
}

pub fn apply_tag(xml: &str, grid: &mut Grid) {
    let Some(document) = parse(xml) else { return };
    for item in document.descendants().filter(|item| item.attribute("sample") == Some("0")) {
        apply(item.attribute("role").unwrap_or_default(), item, grid);
    }
}

pub fn apply_sidecar(xml: &str, grid: &mut Grid) {
    let Some(document) = parse(xml) else { return };
    for node in document.root_element().children() {
        let text = node.text().unwrap_or_default();
        match node.tag_name().name() {
            "PAMRasterBand" if node.attribute("band") == Some("1") => {
                node.children().for_each(|item| apply(item.tag_name().name(), item, grid));
            }
            "SRS" if grid.system.plan.is_none() => grid.adopt(prj::system(text)),
            "GeoTransform" => grid.transform = grid.transform.or(transform(text)),
            _ => {}
        }
    }
}

fn apply(role: &str, item: Node, grid: &mut Grid) {
    let text = item.text().unwrap_or_default().trim();
    match (role.to_ascii_lowercase().as_str(), text.parse::<f64>()) {
        ("scale", Ok(scale)) if scale.is_normal() => grid.scale = scale,
        ("offset", Ok(offset)) if offset.is_finite() => grid.offset = offset,
        ("nodatavalue", Ok(value)) => grid.no_data = grid.no_data.or(Some(value)),
        ("unittype", _) => grid.system.height_unit = unit_named(text).or(grid.system.height_unit),
        _ => {}
    }
}

fn transform(text: &str) -> Option<Transform> {
    let numbers: Vec<f64> =
        text.split(',').map(|number| number.trim().parse().ok()).collect::<Option<_>>()?;
    let [x, xx, xy, y, yx, yy] = numbers[..] else { return None };
    let steps = DMat2::from_cols(dvec2(xx, yx), dvec2(xy, yy));
    Some(Transform { steps, corner: Some(dvec2(x, y)) })
}
