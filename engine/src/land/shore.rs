//! Where the land ends, as an alpha that passes one half there when it is interpolated.

/// In cells. A level sea does not tell how far away its shore is.
const LEVEL_DISTANCE: f32 = 0.7;
/// Smoothing must not sink an islet, or dry a creek.
const LEAST_DISTANCE: f32 = 0.15;
/// Marks the top of a cliff, whose shore is at its foot. No other distance is over 1.
const CLIFF_DISTANCE: f32 = 2.0;

/// `lifts` are heights over the water in cells, row by row, and 0 where it is level or the map has no ground.
/// The texels are two fewer on every side.
pub fn mark(lifts: &[f32], width: usize, distances: &mut Vec<f32>, texels: &mut [[u8; 4]]) {
    let distance = |i: usize| {
        let lift = lifts[i];
        let slope =
            |reach: usize| (lift - lifts[i - reach]).abs().max((lift - lifts[i + reach]).abs());
        let is_by_level = || [i - 1, i + 1, i - width, i + width].iter().any(|i| lifts[*i] == 0.0);
        match lift {
            0.0 => -LEVEL_DISTANCE,
            0.6.. if is_by_level() => CLIFF_DISTANCE,
            _ => (lift / (slope(1).powi(2) + slope(width).powi(2)).sqrt()).clamp(-1.0, 1.0),
        }
    };
    distances.clear();
    distances.extend((width..lifts.len() - width).map(distance));
    for (row, texels) in texels.chunks_mut(width - 4).enumerate() {
        let [above, own, below] = [0, 1, 2].map(|i| distances[(row + i) * width + 1..].windows(3));
        let blur = |[a, b, c]: [f32; 3]| (a + 2.0 * b + c) / 4.0;
        for (texel, ((above, own), below)) in texels.iter_mut().zip(above.zip(own).zip(below)) {
            let smooth = blur([above, own, below].map(|it| blur([it[0], it[1], it[2]])));
            let is_at_foot =
                || [above, own, below].iter().any(|row| row.iter().any(|it| *it > 1.0));
            let kept = match smooth {
                _ if own[1] > 0.0 => smooth.max(LEAST_DISTANCE),
                _ if own[1] > -1.0 && is_at_foot() => -0.005,
                _ => smooth.min(-LEAST_DISTANCE),
            };
            texel[3] = (128.0 + 127.5 * kept) as u8;
        }
    }
}
