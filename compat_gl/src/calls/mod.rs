//! Commands as typed data, generated from `commands.txt`. Display lists hold them, the trace spells
//! them, and `glcompare` compares them.

mod value;

use std::borrow::Cow;
use std::fmt::{self, Display, Formatter};

use serde::{Deserialize, Serialize};

pub use value::{Group, Joined, Value};

use crate::layout::Pixels;
use crate::numbers::{Boolean, Parameters, floats, normalized, padded};
use crate::slot::*;
use crate::types::*;

include!(concat!(env!("OUT_DIR"), "/commands.rs"));

fn attribute<const N: usize>(slot: usize, value: [f32; N]) -> (usize, [f32; 4]) {
    (slot, padded(value))
}

/// A command as a program called it.
#[derive(Serialize, Deserialize)]
pub struct Call<'a> {
    pub command: Command<'a>,
    /// `ARB` or `EXT`, if it went by an extension's name.
    pub suffix: Cow<'a, str>,
    pub result: Option<Value>,
}

/// Its line in the trace.
impl Display for Call<'_> {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let (name, arguments) = (self.command.name(), self.command.arguments());
        write!(out, "{name}{}({})", self.suffix, Joined(", ", &arguments))?;
        self.result.as_ref().map_or(Ok(()), |result| write!(out, " = {result}"))
    }
}

/// A call of GLU or GLUT, which stands for the commands inside it.
#[derive(Clone, Serialize, Deserialize)]
pub struct LibraryCall {
    pub name: Cow<'static, str>,
    pub arguments: Vec<Value>,
}

impl Display for LibraryCall {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        write!(out, "{}({})", self.name, Joined(", ", &self.arguments))
    }
}
