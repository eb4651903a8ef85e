//! Where the land ends, as an alpha that passes one half there when it is interpolated.

/// In cells. A level sea does not tell how far away its shore is.
const LEVEL_DISTANCE: f32 = 0.7;
/// Smoothing must not sink an islet, or dry a creek.
const LEAST_DISTANCE: f32 = 0.15;

/// `lifts` are heights over the water, row by row, and 0 where it is level or the map has no ground.
/// The texels are two fewer on every side.
pub fn mark(lifts: &[f32], width: usize, distances: &mut Vec<f32>, texels: &mut [[u8; 4]]) {
    let distance = |i: usize| {
        let lift = lifts[i];
        let slope =
            |reach: usize| (lift - lifts[i - reach]).abs().max((lift - lifts[i + reach]).abs());
        match lift == 0.0 {
            true => -LEVEL_DISTANCE,
            false => (lift / (slope(1).powi(2) + slope(width).powi(2)).sqrt()).clamp(-1.0, 1.0),
        }
    };
    distances.clear();
    distances.extend((width..lifts.len() - width).map(distance));
    for (row, texels) in texels.chunks_mut(width - 4).enumerate() {
        let [above, own, below] = [0, 1, 2].map(|i| distances[(row + i) * width + 1..].windows(3));
        let blur = |[a, b, c]: [f32; 3]| (a + 2.0 * b + c) / 4.0;
        for (texel, ((above, own), below)) in texels.iter_mut().zip(above.zip(own).zip(below)) {
            let smooth = blur([above, own, below].map(|it| blur([it[0], it[1], it[2]])));
            let kept =
                if own[1] > 0.0 { smooth.max(LEAST_DISTANCE) } else { smooth.min(-LEAST_DISTANCE) };
            texel[3] = (128.0 + 127.5 * kept) as u8;
        }
    }
}
