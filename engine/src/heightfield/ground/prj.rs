//! Takes the units and the projection from a `.prj` file: well-known text, or ArcInfo's lines.

use super::{Cylinder, Name, Plan, System, unit_named};

pub fn system(text: &str) -> System {
    let text = text.to_ascii_lowercase();
    if text.contains('[') { well_known(&text) } else { arc_info(&text) }
}

fn well_known(text: &str) -> System {
    // The dialects differ in their spaces and underscores.
    let text = text.replace(|letter: char| letter.is_whitespace() || letter == '_', "");
    let vertical = ["vertcs[", "vertcrs["].iter().find_map(|start| text.find(start));
    let (horizontal, vertical) = text.split_at(vertical.unwrap_or(text.len()));
    // Those of the ellipsoid and the parameters come before that of the axes.
    let unit = |part| nodes(part, "unit[").last().and_then(|(_, metres)| metres);
    let height_unit = unit(vertical);
    let is = |kinds: &[&str]| kinds.iter().any(|kind| horizontal.contains(kind));
    if !is(&["projcs[", "projcrs["]) {
        let plan = if is(&["geogcs[", "geogcrs[", "geodcrs["]) {
            let is_in_grads = is(&["unit[\"grad"]);
            Some(Plan::Angles(if is_in_grads { 0.9 } else { 1.0 }))
        } else {
            unit(horizontal).map(|unit| Plan::Lengths(unit, None))
        };
        return System { plan, name: None, height_unit };
    }
    let unit = unit(horizontal).unwrap_or(1.0);
    let parameters = || nodes(horizontal, "parameter[");
    let parameter = |part| parameters().find(|(name, _)| name.contains(part))?.1;
    let method = nodes(horizontal, "projection[").chain(nodes(horizontal, "method[")).next();
    let cylinder = if is(&["auxiliarysphere", "pseudo-mercator", "pseudomercator"]) {
        Some(Cylinder::WebMercator)
    } else if is(&["equidistantcylindrical", "equirectangular", "platecarree"]) {
        // Maps of other planets use it, each with its own true latitude.
        let is_plain = is(&["6378137"]) && parameter("standardparallel").unwrap_or(0.0) == 0.0;
        is_plain.then_some(Cylinder::PlateCarree)
    } else {
        method.filter(|(name, _)| name.starts_with("mercator")).map(|_| {
            Cylinder::mercator(
                parameter("standardparallel").unwrap_or(0.0),
                parameter("scalefactor").unwrap_or(1.0),
                parameter("falsenorthing").unwrap_or(0.0) * unit,
            )
        })
    };
    // The numbers are the same in every dialect, though their names and order are not.
    let numbers = parameters().filter_map(|(_, number)| number).filter(|number| *number != 0.0);
    let mut numbers = Vec::from_iter(numbers.map(|number| format!("{number:.4}")));
    numbers.sort();
    let name = Some(Name::Wkt(numbers.join(" ")));
    System { plan: Some(Plan::Lengths(unit, cylinder)), name, height_unit }
}

/// The name and number in each `start"name",number`.
fn nodes<'a>(text: &'a str, start: &'a str) -> impl Iterator<Item = (&'a str, Option<f64>)> {
    text.split(start).skip(1).filter_map(|node| {
        let (name, rest) = node.strip_prefix('"')?.split_once('"')?;
        Some((name, rest.split([',', ']']).nth(1).and_then(|number| number.parse().ok())))
    })
}

fn arc_info(text: &str) -> System {
    let value = |key| text.lines().find_map(|line| Some(line.trim().strip_prefix(key)?.trim()));
    let plan = value("projection").map(|projection| match (projection, value("units")) {
        ("geographic", Some("ds")) => Plan::Angles(1.0 / 3600.0),
        ("geographic", _) => Plan::Angles(1.0),
        (_, unit) => Plan::Lengths(unit.and_then(unit_named).unwrap_or(1.0), None),
    });
    let name = ["projection", "zone", "fipszone"].map(|key| value(key).unwrap_or_default());
    System {
        plan,
        name: matches!(plan, Some(Plan::Lengths(..))).then(|| Name::ArcInfo(name.join(" "))),
        height_unit: value("zunits").and_then(unit_named),
    }
}
