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

/// A cylindrical projection, whose metres shrink towards the poles.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cylinder {
    WebMercator,
    Mercator {
        scale_at_equator: f64,
        false_northing: f64,
    },
    /// Longitude and latitude, times the radius.
    PlateCarree,
}

impl Cylinder {
    /// Mercator's projection that has this `scale` at this `latitude`.
    pub fn mercator(latitude: f64, scale: f64, false_northing: f64) -> Self {
        Self::Mercator { scale_at_equator: scale * parallel(latitude), false_northing }
    }

    /// The distances on the ground for a unit east and a unit north. `northing` is in metres.
    pub fn shrinkage(self, northing: f64) -> DVec2 {
        match self {
            Self::WebMercator => DVec2::splat(1.0 / (northing / RADIUS).cosh()),
            Self::Mercator { scale_at_equator, false_northing } => {
                let isometric = (northing - false_northing) / (RADIUS * scale_at_equator);
                let conformal = isometric.sinh().atan();
                let latitude = conformal + ECCENTRICITY_SQUARED / 2.0 * (2.0 * conformal).sin();
                DVec2::splat(parallel(latitude.to_degrees()) / scale_at_equator)
            }
            Self::PlateCarree => {
                metres_per_degree((northing / RADIUS).to_degrees()) / RADIUS.to_radians()
            }
        }
    }
}

/// The length of a parallel, as a share of the equator's.
fn parallel(latitude: f64) -> f64 {
    metres_per_degree(latitude).x / RADIUS.to_radians()
}
