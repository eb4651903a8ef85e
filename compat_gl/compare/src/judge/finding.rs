//! A difference, with the calls that it is blamed on.

use std::rc::Rc;

use compat_gl::private::Value;
use engine::image::Image;

use crate::capture::Place;
use crate::model::Call;

/// Something of the original's, and then the same of the port's.
pub type Both<T> = [T; 2];

pub struct Finding {
    /// A sentence without its full stop.
    pub text: String,
    /// The likeliest comes first. A side has none if it left something out.
    pub calls: Both<Vec<Rc<Call>>>,
    /// The first draw that it showed in: its number in its frame, and its call.
    pub draw: (usize, Rc<Call>),
    pub images: Option<Both<Image>>,
    /// The frames that it showed in, counted from 1.
    pub frames: Vec<usize>,
}

/// What stays the same while one mistake shows again and again, with other numbers.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Cause(Both<Option<(String, Vec<u32>, Place)>>);

impl Cause {
    pub fn of(calls: &Both<Vec<Rc<Call>>>) -> Self {
        let constant = |argument: &Value| match argument {
            Value::Constant(value, _) => Some(*value),
            _ => None,
        };
        Self(calls.each_ref().map(|calls| {
            let call = calls.first()?;
            let constants = call.arguments.iter().filter_map(constant).collect();
            Some((call.name.to_string(), constants, call.place.clone()))
        }))
    }
}
