//! Seeded hills of any size.

/// Each octave has this share of the height of the one before. Real land is about as rough.
const ROUGHNESS: f32 = 0.5;

/// 16-bit heights in row order. The largest hills are `wavelength` samples apart, the smallest 2 to 4.
pub fn hills(columns: usize, rows: usize, wavelength: usize) -> Vec<u16> {
    let mut random = fastrand::Rng::with_seed(7);
    let octaves: Vec<Octave> = (0..wavelength.ilog2())
        .map(|n| {
            let (period, height) =
                (wavelength >> n, 65_535.0 * (1.0 - ROUGHNESS) * ROUGHNESS.powi(n as i32));
            let row = |_| (0..columns / period + 2).map(|_| height * random.f32()).collect();
            Octave { period, knots: (0..rows / period + 2).map(row).collect() }
        })
        .collect();
    let row = |row| {
        let mut heights = vec![0.0; columns];
        octaves.iter().for_each(|octave| octave.add(row, &mut heights));
        heights.into_iter().map(|height| height as u16)
    };
    (0..rows).flat_map(row).collect()
}

struct Octave {
    period: usize,
    knots: Vec<Vec<f32>>,
}

impl Octave {
    fn add(&self, row: usize, heights: &mut [f32]) {
        let ease = |from: f32, to: f32, samples: usize| {
            let share = samples as f32 / self.period as f32;
            from + (to - from) * share * share * (3.0 - 2.0 * share)
        };
        let [upper, lower] = [0, 1].map(|next| &self.knots[row / self.period + next]);
        for (knot, span) in heights.chunks_mut(self.period).enumerate() {
            let [left, right] =
                [knot, knot + 1].map(|i| ease(upper[i], lower[i], row % self.period));
            span.iter_mut().enumerate().for_each(|(i, height)| *height += ease(left, right, i));
        }
    }
}
