//! Distances on the WGS 84 ellipsoid.

use glam::{DVec2, dvec2};

/// At the equator, in metres.
const RADIUS: f64 = 6_378_137.0;
const ECCENTRICITY_SQUARED: f64 = 0.006_694_379_990_14;

/// The length of a degree to the east and of one to the north, at a latitude in degrees.
pub fn metres_per_degree(latitude: f64) -> DVec2 {
    let (sine, cosine) = latitude.to_radians().sin_cos();
    let flattening = 1.0 - ECCENTRICITY_SQUARED * sine * sine;
    dvec2(cosine, (1.0 - ECCENTRICITY_SQUARED) / flattening) * RADIUS.to_radians()
        / flattening.sqrt()
}

/// Mercator's projection, whose metres shrink towards the poles.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mercator {
    scale_at_equator: f64,
    false_northing: f64,
    is_spherical: bool,
}

impl Mercator {
    pub const WEB: Self = Self { scale_at_equator: 1.0, false_northing: 0.0, is_spherical: true };

    /// The projection that has this `scale` at this `latitude`.
    pub fn new(latitude: f64, scale: f64, false_northing: f64) -> Self {
        Self { scale_at_equator: scale * parallel(latitude), false_northing, is_spherical: false }
    }

    /// The distance on the ground for a unit on the map. `northing` is in metres.
    pub fn shrinkage(self, northing: f64) -> f64 {
        let isometric = (northing - self.false_northing) / (RADIUS * self.scale_at_equator);
        let on_sphere = isometric.sinh().atan();
        if self.is_spherical {
            return on_sphere.cos();
        }
        let latitude = on_sphere + ECCENTRICITY_SQUARED / 2.0 * (2.0 * on_sphere).sin();
        parallel(latitude.to_degrees()) / self.scale_at_equator
    }
}

/// The length of a parallel, as a share of the equator's.
fn parallel(latitude: f64) -> f64 {
    metres_per_degree(latitude).x / RADIUS.to_radians()
}
