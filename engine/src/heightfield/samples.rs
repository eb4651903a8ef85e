//! How heights are kept in memory.

use super::grid::Kind;

/// Tools mark voids with the largest float, and often round it when they declare it.
const LARGEST_HEIGHT: f32 = 1e30;

/// Kept at the file's own depth, which neither loses precision nor wastes memory.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Samples {
    Bytes(Vec<u8>),
    Words(Vec<u16>),
    Signed(Vec<i16>),
    Floats(Vec<f32>),
}

/// Evaluates an expression with the vector inside a [`Samples`], whatever its type.
macro_rules! with_samples {
    ($samples:expr, $all:ident => $body:expr) => {
        match $samples {
            $crate::heightfield::samples::Samples::Bytes($all) => $body,
            $crate::heightfield::samples::Samples::Words($all) => $body,
            $crate::heightfield::samples::Samples::Signed($all) => $body,
            $crate::heightfield::samples::Samples::Floats($all) => $body,
        }
    };
}
pub(super) use with_samples;

impl Samples {
    pub fn kind(&self) -> Kind {
        match self {
            Self::Bytes(_) => Kind::U8,
            Self::Words(_) => Kind::U16,
            Self::Signed(_) => Kind::I16,
            Self::Floats(_) => Kind::F32,
        }
    }

    /// Makes floats of the samples, and changes each.
    pub fn widen(&mut self, change: impl Fn(f32) -> f32) {
        if let Self::Floats(all) = self {
            return all.iter_mut().for_each(|height| *height = change(*height));
        }
        *self = Self::Floats(with_samples!(&*self, all => {
            all.iter().map(|sample| change(sample.height())).collect()
        }));
    }
}

pub(super) trait Sample: Copy + PartialOrd + Into<f32> {
    fn nearest(height: f32) -> Self;

    /// Whether this value is a void in every file.
    fn is_void(self) -> bool {
        false
    }

    fn height(self) -> f32 {
        self.into()
    }
}

impl Sample for u8 {
    fn nearest(height: f32) -> Self {
        whole(height) as Self
    }
}

impl Sample for u16 {
    fn nearest(height: f32) -> Self {
        whole(height) as Self
    }
}

impl Sample for i16 {
    fn nearest(height: f32) -> Self {
        whole(height) as Self
    }

    fn is_void(self) -> bool {
        self == Self::MIN
    }
}

impl Sample for f32 {
    fn nearest(height: f32) -> Self {
        height
    }

    fn is_void(self) -> bool {
        self.is_nan() | (self.abs() > LARGEST_HEIGHT)
    }
}

/// Rounds a height of 16 bits, ties to even. On plain x86-64, `round_ties_even` is a slow call.
fn whole(height: f32) -> i32 {
    const NO_FRACTION: f32 = (3 << 22) as f32;
    (height + NO_FRACTION).to_bits().wrapping_sub(NO_FRACTION.to_bits()) as i32
}

/// Takes every `step`th sample of a row, and then repeats its last.
pub(super) fn read<T: Sample>(row: &[T], step: usize, heights: &mut [f32]) {
    if step == 0 {
        return heights.fill(row[0].height());
    }
    let (inside, beyond) = heights.split_at_mut(row.len().div_ceil(step).min(heights.len()));
    let copy = |(height, sample): (&mut f32, &T)| *height = sample.height();
    if step == 1 {
        // Apart, so that it is vectorised.
        inside.iter_mut().zip(row).for_each(copy);
    } else {
        inside.iter_mut().zip(row.iter().step_by(step)).for_each(copy);
    }
    beyond.fill(row[row.len() - 1].height());
}
