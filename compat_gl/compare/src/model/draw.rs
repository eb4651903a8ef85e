//! A draw, a clear or a pixel operation, with all that it depends on.

use std::rc::Rc;

use compat_gl::*;

use super::kind::Kinds;
use super::vertices::{Slots, Vertices};
use super::{Call, Matrix, Settings, Texture};

#[derive(Clone)]
pub struct Draw {
    pub call: Rc<Call>,
    pub form: Form,
    pub kinds: Kinds,
    pub state: Rc<State>,
    pub modelview: Matrix,
    pub vertices: Vertices,
    /// The `glEnd` of a `glBegin`.
    pub end: Option<Rc<Call>>,
    pub list: Option<Rc<ListUse>>,
    /// How many calls of its frame's log came before it.
    pub logged: usize,
}

/// The display list that a draw came from.
pub struct ListUse {
    /// How many other lists were made before it.
    pub rank: usize,
    /// The program's `glCallList`, or its `glCallLists` and `glListBase`.
    pub calls: Vec<Rc<Call>>,
}

/// What draws must have in common to be counterparts.
#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    /// Vertices in a mode.
    Primitives(GLenum),
    /// A clear of one buffer.
    Clear(Kinds),
    /// The call's arguments are its data.
    Call,
}

/// What neighbouring draws often share.
pub struct State {
    pub settings: Rc<Settings>,
    pub projection: Matrix,
    /// Those that are enabled.
    pub units: Vec<Unit>,
    pub slots: Slots,
}

pub struct Unit {
    pub number: usize,
    pub target: GLenum,
    pub texture: Rc<Texture>,
    pub bind: Option<Rc<Call>>,
    pub matrix: Matrix,
}

impl Draw {
    /// Whether it is whole points, lines, triangles or quads, which may be sent in any portions.
    pub fn is_divisible(&self) -> bool {
        let corners = match self.form {
            Form::Primitives(GL_POINTS) => 1,
            Form::Primitives(GL_LINES) => 2,
            Form::Primitives(GL_TRIANGLES) => 3,
            Form::Primitives(GL_QUADS) => 4,
            _ => return false,
        };
        self.vertices.count.is_multiple_of(corners)
    }
}

pub struct Logged {
    pub call: Rc<Call>,
    /// False if it failed, or set state to the value that it had.
    pub has_effect: bool,
}

/// What a program did in one frame.
#[derive(Default)]
pub struct Scene {
    pub draws: Vec<Draw>,
    /// Its first calls, without the attributes.
    pub log: Vec<Logged>,
    /// The digest of each image in the program's textures.
    pub images: Vec<u64>,
}
