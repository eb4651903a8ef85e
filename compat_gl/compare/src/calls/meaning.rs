//! What a call means, and when two calls mean the same.

use compat_gl::private::Value as Argument;

use crate::rounding::is_close;

pub struct Meaning {
    /// The name without extension, size or type.
    pub name: String,
    pub values: Vec<Value>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// A number that is exact if it is whole, as a count or a mask is.
    Number(f64),
    /// A number that may be rounded at any size.
    Real(f64),
    /// A component of a vector, rounded like the vector's `largest` component.
    Component { value: f64, largest: f64 },
    /// A constant, a flag or data.
    Exact(Argument),
    /// An object, by the order of first use.
    Object(u64),
    /// The lists that a `glListBase` reaches, as offsets with their objects, in order of offset.
    ListBase { is_zero: bool, reach: Vec<(u32, u64)> },
}

impl From<&Argument> for Value {
    fn from(argument: &Argument) -> Self {
        match *argument {
            Argument::Integer(value, _) => Self::Number(value as f64),
            Argument::Float(value) => Self::Number(value.into()),
            Argument::Double(value) => Self::Number(value),
            _ => Self::Exact(argument.clone()),
        }
    }
}

impl Value {
    pub fn number(&self) -> Option<f64> {
        match *self {
            Self::Number(value) | Self::Real(value) | Self::Component { value, .. } => Some(value),
            _ => None,
        }
    }

    fn matches(&self, other: &Self) -> bool {
        use Value::*;
        match (self, other) {
            (Number(a), Number(b)) if a.fract() == 0.0 && b.fract() == 0.0 => a == b,
            (Number(a), Number(b)) | (Real(a), Real(b)) => is_close(*a, *b, a.abs()),
            (Component { value: a, largest }, Component { value: b, .. }) => {
                is_close(*a, *b, *largest)
            }
            (ListBase { is_zero: true, .. }, ListBase { is_zero: true, .. }) => true,
            // Unrelated lists may lie in reach too, so one list at the same offset is enough.
            (ListBase { reach: a, .. }, ListBase { reach: b, .. }) => {
                a == b || a.iter().any(|list| b.binary_search(list).is_ok())
            }
            _ => self == other,
        }
    }
}

impl PartialEq for Meaning {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
            && self.values.len() == other.values.len()
            && self.values.iter().zip(&other.values).all(|(a, b)| a.matches(b))
    }
}
