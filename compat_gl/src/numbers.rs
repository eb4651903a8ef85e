//! The specification's conversions between its number types (sections 2.14 and 6.1.2).

use bytemuck::{Pod, Zeroable, pod_read_unaligned};
use glam::Mat4;
use serde::{Deserialize, Serialize};

use crate::types::*;

/// A `GLboolean` in C memory, where any byte may stand.
#[derive(Clone, Copy, Default, Pod, Zeroable, Serialize, Deserialize)]
#[repr(transparent)]
pub struct Boolean(pub u8);

pub trait Scalar: Copy + Send + Sync + 'static {
    const IS_INTEGER: bool;

    fn to_f64(self) -> f64;
    /// Rounds, and saturates.
    fn from_f64(value: f64) -> Self;

    #[inline]
    fn to_f32(self) -> f32 {
        self.to_f64() as f32
    }

    /// Maps an integer's whole range to 0..1 or, if signed, to -1..1.
    #[inline]
    fn normalized(self) -> f32 {
        self.to_f32()
    }

    fn from_normalized(value: f64) -> Self {
        Self::from_f64(value)
    }
}

macro_rules! integers {
    ($($integer:ty),*) => {$(
        impl Scalar for $integer {
            const IS_INTEGER: bool = true;

            #[inline]
            fn to_f64(self) -> f64 {
                self.into()
            }

            fn from_f64(value: f64) -> Self {
                value.round() as Self
            }

            #[inline]
            fn normalized(self) -> f32 {
                match Self::MIN {
                    0 => self as f32 / Self::MAX as f32,
                    _ => (2.0 * self as f32 + 1.0) / (2.0 * Self::MAX as f32 + 1.0),
                }
            }

            fn from_normalized(value: f64) -> Self {
                let scaled = value * f64::from(Self::MAX);
                if Self::MIN == 0 { Self::from_f64(scaled) } else { scaled as Self }
            }
        }
    )*};
}

macro_rules! others {
    ($($type:ty: $to:expr, $from:expr;)*) => {$(
        impl Scalar for $type {
            const IS_INTEGER: bool = false;

            #[inline]
            fn to_f64(self) -> f64 {
                $to(self)
            }

            fn from_f64(value: f64) -> Self {
                $from(value)
            }
        }
    )*};
}

integers!(i8, u8, i16, u16, i32, u32);
others! {
    f32: f64::from, |value| value as f32;
    f64: f64::from, f64::from;
    bool: f64::from, |value| value != 0.0;
    Boolean: |flag: Boolean| f64::from(flag.0 != 0), |value| Boolean(u8::from(value != 0.0));
}

#[inline(always)]
pub fn floats<T: Scalar, const N: usize>(values: [T; N]) -> [f32; N] {
    // `map` would pack a pair into an integer on the way.
    let mut floats = [0.0; N];
    (0..N).for_each(|i| floats[i] = values[i].to_f32());
    floats
}

#[inline]
pub fn normalized<T: Scalar, const N: usize>(values: [T; N]) -> [f32; N] {
    values.map(T::normalized)
}

pub fn matrix<T: Scalar>(columns: [T; 16]) -> Mat4 {
    Mat4::from_cols_array(&floats(columns))
}

/// Fills in missing components from (0, 0, 0, 1).
#[inline]
pub fn padded(values: impl AsRef<[f32]>) -> [f32; 4] {
    let values = values.as_ref();
    std::array::from_fn(|i| values.get(i).copied().unwrap_or(if i == 3 { 1.0 } else { 0.0 }))
}

pub fn saturated<const N: usize>(values: [f32; N]) -> [f32; N] {
    values.map(|value| value.clamp(0.0, 1.0))
}

/// `bytes` holds exactly one number of the type.
#[inline]
pub fn read_number(type_: GLenum, bytes: &[u8]) -> f64 {
    match type_ {
        GL_FLOAT => pod_read_unaligned::<f32>(bytes).into(),
        GL_BYTE => bytes[0].cast_signed().into(),
        GL_UNSIGNED_BYTE => bytes[0].into(),
        GL_SHORT => pod_read_unaligned::<i16>(bytes).into(),
        GL_UNSIGNED_SHORT => pod_read_unaligned::<u16>(bytes).into(),
        GL_INT => pod_read_unaligned::<i32>(bytes).into(),
        GL_UNSIGNED_INT => pod_read_unaligned::<u32>(bytes).into(),
        _ => pod_read_unaligned(bytes),
    }
}

/// The value of a `pname`, whichever variant of the command brought it.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Parameters {
    values: [f64; 4],
    len: u8,
    is_integer: bool,
}

impl Parameters {
    #[inline]
    pub fn new<T: Scalar>(given: &[T]) -> Self {
        let values = std::array::from_fn(|i| given.get(i).map_or(0.0, |value| value.to_f64()));
        Self { values, len: given.len().min(4) as u8, is_integer: T::IS_INTEGER }
    }

    pub fn all(&self) -> &[f64] {
        &self.values[..self.len.into()]
    }

    pub fn is_integer(&self) -> bool {
        self.is_integer
    }

    pub fn float(&self) -> f32 {
        self.values[0] as f32
    }

    pub fn integer(&self) -> i32 {
        i32::from_f64(self.values[0])
    }

    pub fn enumerant(&self) -> GLenum {
        self.values[0] as GLenum
    }

    pub fn flag(&self) -> bool {
        self.values[0] != 0.0
    }

    /// A single value counts as the first of several, and the rest as zero, as in Mesa.
    pub fn vector<const N: usize>(&self) -> [f32; N] {
        std::array::from_fn(|i| self.values[i] as f32)
    }

    pub fn color(&self) -> [f32; 4] {
        if self.is_integer {
            normalized(self.values.map(|value| value as i32))
        } else {
            self.vector()
        }
    }
}

/// What a `glGet*` finds, before it is converted to the caller's type.
pub struct Answer {
    values: [f64; 16],
    len: usize,
    is_normalized: bool,
}

impl Answer {
    pub fn many<T: Scalar>(given: &[T]) -> Self {
        let values = std::array::from_fn(|i| given.get(i).map_or(0.0, |value| value.to_f64()));
        Self { values, len: given.len(), is_normalized: false }
    }

    /// A colour, normal or depth, which integer queries spread over their whole range.
    pub fn normalized<T: Scalar>(given: &[T]) -> Self {
        Self { is_normalized: true, ..Self::many(given) }
    }

    pub fn write<T: Scalar>(&self, output: &mut [T]) {
        let convert = if self.is_normalized { T::from_normalized } else { T::from_f64 };
        for (slot, value) in output.iter_mut().zip(&self.values[..self.len]) {
            *slot = convert(*value);
        }
    }
}

impl<T: Scalar> From<T> for Answer {
    fn from(value: T) -> Self {
        Self::many(&[value])
    }
}
