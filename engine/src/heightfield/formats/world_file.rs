//! World files, which place a TIFF or PNG file that has no tags for it.

use glam::{DMat2, DVec2, dvec2};

use super::{Input, png, tiff};
use crate::heightfield::ground::Transform;

pub fn transform(input: &mut Input) -> Option<Transform> {
    let own = match input.ends {
        head if tiff::has_signature(head) => "tfw",
        head if png::has_signature(head) => "pgw",
        _ => return None,
    };
    let text = input.sidecar_text(own).or_else(|| input.sidecar_text("wld"))?.replace(',', ".");
    let numbers: Vec<f64> =
        text.split_whitespace().map(|number| number.parse().ok()).collect::<Option<_>>()?;
    let [xx, yx, xy, yy, x, y] = numbers[..] else { return None };
    let steps = DMat2::from_cols(dvec2(xx, yx), dvec2(xy, yy));
    Some(Transform { steps, corner: Some(dvec2(x, y) - steps * DVec2::splat(0.5)) })
}
