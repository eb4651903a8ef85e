//! Reduces the many spellings of a call to one.

use super::meaning::{Meaning, Value};

/// The commands that come in several sizes or types, the common ones first.
const FAMILIES: [&str; 33] = [
    "glVertex",
    "glNormal",
    "glTexCoord",
    "glColor",
    "glMultiTexCoord",
    "glSecondaryColor",
    "glFogCoord",
    "glEdgeFlag",
    "glIndex",
    "glRect",
    "glTranslate",
    "glRotate",
    "glScale",
    "glLoadMatrix",
    "glMultMatrix",
    "glLoadTransposeMatrix",
    "glMultTransposeMatrix",
    "glMaterial",
    "glLight",
    "glLightModel",
    "glFog",
    "glPointParameter",
    "glTexParameter",
    "glTexEnv",
    "glTexGen",
    "glPixelStore",
    "glPixelTransfer",
    "glRasterPos",
    "glWindowPos",
    "glMap",
    "glMapGrid",
    "glEvalCoord",
    "glEvalPoint",
];

/// Each type suffix, with the value that stands for 1 in a colour or a normal.
const TYPES: [(&str, f64); 9] = [
    ("f", 1.0),
    ("d", 1.0),
    ("", 1.0),
    ("b", i8::MAX as f64),
    ("s", i16::MAX as f64),
    ("i", i32::MAX as f64),
    ("ub", u8::MAX as f64),
    ("us", u16::MAX as f64),
    ("ui", u32::MAX as f64),
];

/// The meaning of a line of the trace, or `None` if the call cannot change a picture.
pub fn read(line: &str) -> Option<Meaning> {
    let (name, rest) = line.trim_start().split_once('(').unwrap_or((line, ""));
    let arguments = rest.rsplit_once(')').map_or(rest, |(arguments, _result)| arguments);
    let name = ["ARB", "EXT", "SGIS"].iter().find_map(|end| name.strip_suffix(end)).unwrap_or(name);
    if is_immaterial(name) {
        return None;
    }
    if name == "element" {
        return Some(Meaning { name: name.to_owned(), values: element(arguments) });
    }
    let mut values = values(arguments);
    let name = match family(name) {
        Some((family, unit)) => unify_family(family, unit, &mut values),
        None => {
            unify_arguments(name, &mut values);
            name
        }
    };
    Some(Meaning { name: name.to_owned(), values })
}

/// Queries, waits, and the choice of object numbers.
fn is_immaterial(name: &str) -> bool {
    matches!(name, "glFlush" | "glFinish" | "glAreTexturesResident")
        || matches!(name, "glGenTextures" | "glGenLists" | "glGenBuffers" | "glGenQueries")
        || name.starts_with("glGet")
        || name.starts_with("glIs")
}

/// The arguments in one row, whether they came one by one or in arrays.
fn values(arguments: &str) -> Vec<Value> {
    let words = arguments.split(',').map(|word| word.trim_matches([' ', '[', ']']));
    words
        .filter(|word| !word.is_empty())
        .map(|word| word.parse().map_or_else(|_| Value::Word(word.to_owned()), Value::Number))
        .collect()
}

/// The vectors of an array element, each after its length.
fn element(arguments: &str) -> Vec<Value> {
    let vectors = arguments.split_inclusive(']').map(values);
    vectors
        .flat_map(|mut vector| {
            as_vector(&mut vector);
            std::iter::once(Value::Number(vector.len() as f64)).chain(vector)
        })
        .collect()
}

fn family(name: &str) -> Option<(&'static str, f64)> {
    FAMILIES.into_iter().find_map(|family| {
        let suffix = name.strip_prefix(family)?.trim_start_matches(['1', '2', '3', '4']);
        let suffix = suffix.strip_suffix('v').unwrap_or(suffix);
        TYPES.into_iter().find_map(|(known, unit)| (known == suffix).then_some((family, unit)))
    })
}

/// Gives the values the size and type of the family's fullest form, and returns that form's name.
fn unify_family(mut family: &'static str, unit: f64, values: &mut Vec<Value>) -> &'static str {
    if family == "glMultiTexCoord" && values.first().and_then(Value::word) == Some("GL_TEXTURE0") {
        values.remove(0);
        family = "glTexCoord";
    }
    let is_normalised = matches!(family, "glColor" | "glSecondaryColor" | "glNormal")
        || values.iter().filter_map(Value::word).any(is_colour_parameter);
    for value in values.iter_mut() {
        if let Value::Number(number) = *value {
            let scale = is_normalised && unit > 1.0;
            *value = Value::Real(if scale { (number / unit).max(-1.0) } else { number });
        }
    }
    let is_padded = matches!(
        family,
        "glVertex" | "glColor" | "glTexCoord" | "glMultiTexCoord" | "glRasterPos" | "glWindowPos"
    );
    if is_padded {
        let given = values.iter().filter_map(Value::number).count();
        values.extend([0.0, 0.0, 0.0, 1.0].into_iter().skip(given).map(Value::Real));
    }
    if is_padded || matches!(family, "glNormal" | "glTranslate") {
        as_vector(values);
    }
    family
}

fn is_colour_parameter(name: &str) -> bool {
    ["_AMBIENT", "_DIFFUSE", "_SPECULAR", "_EMISSION", "_COLOR"]
        .iter()
        .any(|end| name.ends_with(end))
}

fn as_vector(values: &mut [Value]) {
    let largest = values.iter().filter_map(Value::number).map(f64::abs).fold(0.0, f64::max);
    for slot in values {
        if let Some(value) = slot.number() {
            *slot = Value::Component { value, largest };
        }
    }
}

fn unify_arguments(name: &str, values: &mut [Value]) {
    const FORMATS: [&str; 4] = ["GL_LUMINANCE", "GL_LUMINANCE_ALPHA", "GL_RGB", "GL_RGBA"];
    match (name, values) {
        ("glTexImage1D" | "glTexImage2D" | "glTexImage3D", [_, _, format, ..]) => {
            if let Some(components @ 1.0..=4.0) = format.number() {
                *format = Value::Word(FORMATS[components as usize - 1].to_owned());
            }
        }
        ("glNormalPointer", [kind, stride, _]) => spell_out_stride(3.0, kind, stride),
        (_, [Value::Number(size), kind, stride, _]) if name.ends_with("Pointer") => {
            spell_out_stride(*size, kind, stride);
        }
        ("gluLookAt", values) => values.chunks_mut(3).for_each(as_vector),
        _ => {}
    }
}

/// A stride of 0 means the size of one element.
fn spell_out_stride(components: f64, kind: &Value, stride: &mut Value) {
    let bytes = match kind.word() {
        Some("GL_BYTE" | "GL_UNSIGNED_BYTE") => 1.0,
        Some("GL_SHORT" | "GL_UNSIGNED_SHORT") => 2.0,
        Some("GL_DOUBLE") => 8.0,
        _ => 4.0,
    };
    if *stride == Value::Number(0.0) {
        *stride = Value::Number(components * bytes);
    }
}
