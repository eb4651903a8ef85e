//! How arguments are spelt in the trace. `docs/trace.md` describes the format, which is stable.

use std::fmt::{self, Display, Formatter};

use crate::layout::Pixels;
use crate::numbers::{Boolean, Parameters, Scalar};
use crate::types::*;

include!(concat!(env!("OUT_DIR"), "/constant_names.rs"));

pub fn join(
    out: &mut Formatter,
    separator: &str,
    items: impl IntoIterator<Item: Display>,
) -> fmt::Result {
    let mut items = items.into_iter().enumerate();
    items.try_for_each(|(i, item)| write!(out, "{}{item}", if i == 0 { "" } else { separator }))
}

fn list(out: &mut Formatter, items: impl IntoIterator<Item: Display>) -> fmt::Result {
    out.write_str("[")?;
    join(out, ", ", items)?;
    out.write_str("]")
}

/// A number or a flag.
pub struct Plain<T>(pub T);

macro_rules! plain_numbers {
    ($($number:ty),*) => {$(
        impl Display for Plain<$number> {
            fn fmt(&self, out: &mut Formatter) -> fmt::Result {
                self.0.fmt(out)
            }
        }
    )*};
}
plain_numbers!(i8, u8, i16, u16, i32, u32, isize, f32, f64);

pub struct List<'a, T>(pub &'a [T]);

impl<T: Copy> Display for List<'_, T>
where
    Plain<T>: Display,
{
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        list(out, self.0.iter().map(|value| Plain(*value)))
    }
}

pub struct Enum(pub GLenum);
pub struct Primitive(pub GLenum);
pub struct InternalFormat(pub GLenum);
pub struct Buffer(pub GLenum);
pub struct Error(pub GLenum);
pub struct Mask(pub GLbitfield);
pub struct ClientMask(pub GLbitfield);
pub struct Param(pub GLenum, pub Parameters);
pub struct Params(pub GLenum, pub Parameters);
/// Untyped data, by its length and its 64-bit FNV-1a hash.
pub struct Bytes<'a>(pub &'a [u8]);
/// The same of its rows, without the padding and skipped pixels, which may hold anything.
pub struct Image<'a>(pub &'a Pixels<'a>);

macro_rules! display {
    ($($type:ty: |$value:pat_param, $out:ident| $body:expr;)*) => {$(
        impl Display for $type {
            fn fmt(&self, $out: &mut Formatter) -> fmt::Result {
                let $value = self;
                $body
            }
        }
    )*};
}

display! {
    Plain<bool>: |Plain(flag), out| out.write_str(if *flag { "GL_TRUE" } else { "GL_FALSE" });
    Plain<Boolean>: |Plain(flag), out| Plain(flag.to_f64() != 0.0).fmt(out);
    Enum: |Enum(value), out| constant(out, *value, &["GL_ZERO", "GL_ONE"]);
    Buffer: |Buffer(value), out| constant(out, *value, &["GL_NONE"]);
    Error: |Error(value), out| constant(out, *value, &["GL_NO_ERROR"]);
    InternalFormat: |InternalFormat(value), out| constant(out, *value, &["0", "1", "2", "3", "4"]);
    Primitive: |Primitive(value), out| constant(out, *value, &PRIMITIVES);
    Mask: |Mask(mask), out| bits(out, *mask, "GL_ALL_ATTRIB_BITS", BIT_NAMES);
    ClientMask: |ClientMask(mask), out| bits(out, *mask, "GL_CLIENT_ALL_ATTRIB_BITS", &CLIENT_BITS);
    Param: |Param(pname, values), out| join(out, ", ", parameters(*pname, values));
    Params: |Params(pname, values), out| list(out, parameters(*pname, values));
    Bytes<'_>: |Bytes(bytes), out| digest(out, [*bytes]);
    Image<'_>: |Image(pixels), out| digest(out, pixels.rows());
}

const PRIMITIVES: [&str; 10] = [
    "GL_POINTS",
    "GL_LINES",
    "GL_LINE_LOOP",
    "GL_LINE_STRIP",
    "GL_TRIANGLES",
    "GL_TRIANGLE_STRIP",
    "GL_TRIANGLE_FAN",
    "GL_QUADS",
    "GL_QUAD_STRIP",
    "GL_POLYGON",
];
const CLIENT_BITS: [(u32, &str); 2] =
    [(1, "GL_CLIENT_PIXEL_STORE_BIT"), (2, "GL_CLIENT_VERTEX_ARRAY_BIT")];

/// Small values have many names, so each kind of argument brings its own.
fn constant(out: &mut Formatter, value: GLenum, small: &[&str]) -> fmt::Result {
    let found = ENUM_NAMES.binary_search_by_key(&value, |entry| entry.0).map(|i| ENUM_NAMES[i].1);
    match small.get(value as usize).copied().or(found.ok()) {
        Some(name) => out.write_str(name),
        None => write!(out, "{value:#06X}"),
    }
}

fn bits(out: &mut Formatter, mask: GLbitfield, all: &str, names: &[(u32, &str)]) -> fmt::Result {
    let known = names.iter().fold(0, |known, (bit, _)| known | bit);
    match mask {
        GLbitfield::MAX => out.write_str(all),
        _ if mask == 0 || mask & !known != 0 => write!(out, "{mask:#X}"),
        _ => join(out, " | ", names.iter().filter(|(bit, _)| mask & bit != 0).map(|entry| entry.1)),
    }
}

fn parameters(pname: GLenum, values: &Parameters) -> impl Iterator<Item = String> {
    values.all().iter().map(move |&value| match value {
        _ if holds_constant(pname) => Enum(value as GLenum).to_string(),
        _ if !values.is_integer() && f64::from(value as f32) == value => (value as f32).to_string(),
        _ => value.to_string(),
    })
}

fn holds_constant(pname: GLenum) -> bool {
    matches!(
        pname,
        GL_TEXTURE_MAG_FILTER..=GL_TEXTURE_WRAP_T
            | GL_TEXTURE_WRAP_R
            | GL_DEPTH_TEXTURE_MODE..=GL_TEXTURE_COMPARE_FUNC
            | GL_TEXTURE_ENV_MODE
            | GL_COMBINE_RGB
            | GL_COMBINE_ALPHA
            | GL_SOURCE0_RGB..=GL_OPERAND2_ALPHA
            | GL_TEXTURE_GEN_MODE
            | GL_FOG_MODE
            | GL_FOG_COORD_SRC
            | GL_LIGHT_MODEL_COLOR_CONTROL
    )
}

fn digest<'a>(out: &mut Formatter, parts: impl IntoIterator<Item = &'a [u8]>) -> fmt::Result {
    let step = |(len, hash): (usize, u64), byte: &u8| {
        (len + 1, (hash ^ u64::from(*byte)).wrapping_mul(0x100_0000_01b3))
    };
    match parts.into_iter().flatten().fold((0, 0xcbf2_9ce4_8422_2325), step) {
        (0, _) => out.write_str("NULL"),
        (len, hash) => write!(out, "<{len} bytes {hash:016x}>"),
    }
}
