//! What EPSG codes mean, as far as distances go. GeoTIFF 1.1 names a system by its code alone.

use super::{Cylinder, FOOT, SURVEY_FOOT};

/// The first and last of each run of codes whose unit is a foot. The runs are from version 12.029
/// of IOGP's EPSG dataset, and may span codes that are no projected or vertical system.
#[rustfmt::skip]
const RUNS_IN_FEET: [[u16; 2]; 80] = [
    [2136, 2136], [2155, 2155], [2159, 2160], [2194, 2194], [2204, 2204], [2222, 2289],
    [2314, 2314], [2867, 2930], [2964, 2968], [3080, 3080], [3102, 3102], [3404, 3404],
    [3407, 3407], [3417, 3438], [3441, 3446], [3451, 3459], [3560, 3570], [3593, 3593],
    [3605, 3605], [3683, 3683], [3728, 3739], [3753, 3760], [3991, 3992], [4217, 4217],
    [4399, 4413], [4418, 4433], [4438, 4439], [4455, 4457], [5588, 5589], [5614, 5614],
    [5623, 5625], [5646, 5646], [5654, 5655], [5702, 5702], [5754, 5754], [6128, 6141],
    [6200, 6202], [6358, 6360], [6391, 6391], [6510, 6510], [6625, 6627], [6633, 6633],
    [6868, 6868], [6880, 6880], [6966, 6966], [6997, 6997], [7057, 7070], [7119, 7128],
    [7132, 7132], [7587, 7645], [8035, 8036], [8050, 8053], [8065, 8068], [8177, 8177],
    [8185, 8185], [8189, 8189], [8213, 8213], [8216, 8216], [8220, 8220], [8387, 8387],
    [8518, 8540], [8897, 8897], [9748, 9749], [10481, 10481], [10516, 10516], [10622, 10622],
    [10911, 10916], [10919, 10919], [10980, 10987], [20050, 20050], [23301, 23333], [24100, 24100],
    [26729, 26813], [26847, 26870], [29872, 29872], [32001, 32058], [32064, 32077], [32099, 32099],
    [32164, 32167], [32664, 32667],
];

/// The same, where feet and metres take turns.
#[rustfmt::skip]
const ALTERNATING_RUNS: [[u16; 2]; 37] = [
    [2992, 2994], [3089, 3091], [3359, 3365], [3479, 3487], [3490, 3512], [3515, 3553],
    [3582, 3590], [3598, 3600], [3608, 3636], [3640, 3664], [3668, 3676], [3677, 3679],
    [3680, 3682], [3686, 3692], [3696, 3700], [6405, 6413], [6416, 6438], [6441, 6479],
    [6484, 6496], [6499, 6507], [6515, 6565], [6568, 6578], [6582, 6590], [6593, 6609],
    [6612, 6618], [6785, 6863], [6885, 6887], [6923, 6925], [7258, 7370], [8091, 8093],
    [8096, 8172], [8180, 8182], [8193, 8197], [8200, 8210], [8224, 8228], [8312, 8348],
    [8380, 8384],
];

/// The metres in the unit of a projected or vertical system. The kinds of foot are taken for one,
/// and the few systems in links, yards or chains for metres.
pub fn unit_of(system: u16) -> f64 {
    let spans = |&[first, last]: &[u16; 2]| (first..=last).contains(&system);
    let is_in_feet = RUNS_IN_FEET.iter().any(spans)
        || ALTERNATING_RUNS.iter().any(|run| spans(run) && (system - run[0]).is_multiple_of(2));
    if is_in_feet { SURVEY_FOOT } else { 1.0 }
}

/// The length of a unit.
pub fn metres(unit: u16) -> Option<f64> {
    match unit {
        1025 => Some(0.001),
        1033 => Some(0.01),
        9001 => Some(1.0),
        9002 | 9005 | 9041 | 9094 | 9095 => Some(FOOT),
        9003 => Some(SURVEY_FOOT),
        9036 => Some(1000.0),
        _ => None,
    }
}

/// The angle of a unit.
pub fn degrees(unit: u16) -> f64 {
    match unit {
        9101 => 1f64.to_degrees(),
        9103 => 1.0 / 60.0,
        9104 => 1.0 / 3600.0,
        9105 => 0.9,
        _ => 1.0,
    }
}

/// The projection of a system, if it is cylindrical and reaches far from its true latitude.
pub fn cylinder(system: u16) -> Option<Cylinder> {
    match system {
        3785 | 3857 => Some(Cylinder::WebMercator),
        3349 | 3395 | 3832 => Some(Cylinder::mercator(0.0, 1.0, 0.0)),
        3786 | 4087 | 4088 | 32662 | 32663 => Some(Cylinder::PlateCarree),
        3388 => Some(Cylinder::mercator(42.0, 1.0, 0.0)),
        3752 | 3994 => Some(Cylinder::mercator(-41.0, 1.0, 0.0)),
        5641 => Some(Cylinder::mercator(-2.0, 1.0, 1e7)),
        _ => None,
    }
}
