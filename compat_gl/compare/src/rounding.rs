//! When two numbers differ by rounding alone.

/// Rounding may move a number by this share of its size: about 100 steps of an `f32`.
pub const RELATIVE: f64 = 1e-5;
/// What is left of a sine or a difference that should be zero.
const ABSOLUTE: f64 = 1e-6;

pub fn is_close(a: f64, b: f64, size: f64) -> bool {
    let is_rounding = (a - b).abs() <= ABSOLUTE.max(RELATIVE * size);
    a == b || (a.is_nan() && b.is_nan()) || (size.is_finite() && is_rounding)
}

pub fn largest(vector: &[f64]) -> f64 {
    vector.iter().fold(0.0, |largest, value| value.abs().max(largest))
}

/// Each number is rounded by itself.
pub fn are_numbers_close(a: &[f64], b: &[f64]) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(a, b)| is_close(*a, *b, a.abs()))
}

/// Each component is rounded like the largest.
pub fn are_vectors_close(a: &[f64], b: &[f64]) -> bool {
    let size = largest(a);
    a.len() == b.len() && a.iter().zip(b).all(|(a, b)| is_close(*a, *b, size))
}
