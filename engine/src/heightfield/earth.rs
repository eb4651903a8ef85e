//! Distances on the WGS 84 ellipsoid.

use glam::{DVec2, dvec2};

/// At the equator, in metres.
pub(super) const RADIUS: f64 = 6_378_137.0;
const ECCENTRICITY_SQUARED: f64 = 0.006_694_379_990_14;

/// The length of a degree to the east and of one to the north, at a latitude in degrees.
pub(super) fn metres_per_degree(latitude: f64) -> DVec2 {
    let (sine, cosine) = latitude.to_radians().sin_cos();
    let flattening = 1.0 - ECCENTRICITY_SQUARED * sine * sine;
    dvec2(cosine, (1.0 - ECCENTRICITY_SQUARED) / flattening) * RADIUS.to_radians()
        / flattening.sqrt()
}
