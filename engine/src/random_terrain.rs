//! Low, rolling land in which each row is a random step from the one before.

use crate::heightfield::HeightField;

/// Points along each side.
pub const SIDE: usize = 256;

/// The height of the water that the shores are shaped for.
pub const WATER_LEVEL: f32 = -1.0;

/// Points this near an edge start at 0, so that copies of the map join.
const MARGIN: usize = 10;

/// Heights a few units either side of 0. The same seed always gives the same land.
pub fn generate(seed: u64) -> HeightField {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut rows = vec![[0f32; SIDE]; SIDE];
    for z in MARGIN..SIDE - MARGIN {
        for x in MARGIN..SIDE - MARGIN {
            let behind: f32 = rows[z - 1][x - 2..=x + 2].iter().sum();
            rows[z][x] = (f32::from(random.u8(0..=150)) - 75.0) / 50.0 + behind / 5.05;
        }
    }
    for pass in 0..3 {
        for z in 1..SIDE - 1 {
            for x in 1..SIDE - 1 {
                let mean =
                    (rows[z - 1][x] + rows[z + 1][x] + rows[z][x - 1] + rows[z][x + 1]) / 4.0;
                rows[z][x] = if pass == 0 { shape_shore(mean) } else { mean };
            }
        }
    }
    HeightField::from_fn(SIDE, SIDE, |x, z| rows[z][x])
}

/// Deepens the shallows and lifts the beaches, so that little land lies level with the water.
fn shape_shore(height: f32) -> f32 {
    match height {
        -1.5..WATER_LEVEL => 2.0 * (height - 0.45),
        WATER_LEVEL..-0.5 => (height + 0.5) / 5.0,
        _ => height,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_seed_decides_the_land() {
        assert!(generate(1) == generate(1) && generate(1) != generate(2));
    }

    #[test]
    fn there_are_hills_and_lakes_inside_a_level_rim() {
        let land = generate(1);
        let heights = || (0..SIDE * SIDE).map(|n| land.get(n % SIDE, n / SIDE));
        assert!(heights().any(|h| h > 2.0) && heights().any(|h| h < WATER_LEVEL - 1.0));
        let mut rim = (0..SIDE).flat_map(|n| [(n, 0), (0, n), (n, SIDE - 1), (SIDE - 1, n)]);
        assert!(rim.all(|(x, z)| land.get(x, z) == 0.0));
    }
}
