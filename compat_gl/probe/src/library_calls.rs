//! Marks a C program's GLU and GLUT calls in the capture, as compat_gl marks a port's own.

use std::ffi::{CStr, CString, c_char, c_int, c_void};

use crate::hiding::hidden;

type Pointer = *const c_void;

const FONTS: [(&CStr, &str); 9] = [
    (c"glutBitmap8By13", "GLUT_BITMAP_8_BY_13"),
    (c"glutBitmap9By15", "GLUT_BITMAP_9_BY_15"),
    (c"glutBitmapTimesRoman10", "GLUT_BITMAP_TIMES_ROMAN_10"),
    (c"glutBitmapTimesRoman24", "GLUT_BITMAP_TIMES_ROMAN_24"),
    (c"glutBitmapHelvetica10", "GLUT_BITMAP_HELVETICA_10"),
    (c"glutBitmapHelvetica12", "GLUT_BITMAP_HELVETICA_12"),
    (c"glutBitmapHelvetica18", "GLUT_BITMAP_HELVETICA_18"),
    (c"glutStrokeRoman", "GLUT_STROKE_ROMAN"),
    (c"glutStrokeMonoRoman", "GLUT_STROKE_MONO_ROMAN"),
];

fn find(name: &CStr) -> Pointer {
    // SAFETY: the name is a C string.
    unsafe { libc::dlsym(libc::RTLD_DEFAULT, name.as_ptr()) }
}

/// Has `text` stand for the GL calls that `act` makes. An empty text stands for nothing.
fn marked<R>(text: String, act: impl FnOnce() -> R) -> R {
    // SAFETY: this is the signature of the drop-in library's function.
    let mark: Option<extern "C" fn(*const c_char)> =
        unsafe { std::mem::transmute(find(c"compat_gl_library_call")) };
    let Some(mark) = mark else { return act() };
    mark(CString::new(text).unwrap_or_default().as_ptr());
    let result = act();
    mark(std::ptr::null());
    result
}

fn character_call(name: &str, font: Pointer, character: c_int) -> String {
    let font = FONTS.iter().find(|(symbol, _)| find(symbol) == font).map_or("_", |font| font.1);
    format!("{name}({font}, {character})")
}

/// # Safety
/// `string` must be null or a C string.
unsafe fn character_calls(name: &str, font: Pointer, string: *const c_char) -> String {
    // SAFETY: the caller's promise.
    let bytes = if string.is_null() { &[] } else { unsafe { CStr::from_ptr(string) }.to_bytes() };
    let calls = bytes.iter().map(|byte| character_call(name, font, (*byte).into()));
    calls.collect::<Vec<_>>().join("\n")
}

/// Exports each function, marked with the text after `=`, or else with its name and arguments.
macro_rules! mark {
    ($($name:ident($($argument:ident: $type:ty),*) $(-> $result:ty)? $(= $text:expr)?;)*) => {$(
        #[unsafe(no_mangle)]
        unsafe extern "C" fn $name($($argument: $type),*) $(-> $result)? {
            // SAFETY: the caller passes what the real function requires.
            unsafe {
                let text = mark!(@text $name($($argument),*) $($text)?);
                marked(text, || hidden!($name($($argument: $type),*) $(-> $result)?))
            }
        }
    )*};
    (@text $name:ident($($argument:ident),*)) => {
        format!("{}({})", stringify!($name), <[String]>::join(&[$($argument.to_string()),*], ", "))
    };
    (@text $name:ident $arguments:tt $text:expr) => { $text };
}

macro_rules! mark_shapes {
    ($($solid:ident $wire:ident $parameters:tt)*) => { mark! { $($solid $parameters; $wire $parameters;)* } };
}

mark_shapes! {
    glutSolidCube glutWireCube (size: f64)
    glutSolidSphere glutWireSphere (radius: f64, slices: c_int, stacks: c_int)
    glutSolidCone glutWireCone (base: f64, height: f64, slices: c_int, stacks: c_int)
    glutSolidCylinder glutWireCylinder (radius: f64, height: f64, slices: c_int, stacks: c_int)
    glutSolidTorus glutWireTorus (inner: f64, outer: f64, sides: c_int, rings: c_int)
    glutSolidTetrahedron glutWireTetrahedron ()
    glutSolidOctahedron glutWireOctahedron ()
    glutSolidDodecahedron glutWireDodecahedron ()
    glutSolidIcosahedron glutWireIcosahedron ()
    glutSolidTeapot glutWireTeapot (size: f64)
}

mark! {
    glutCreateWindow(title: Pointer) -> c_int = String::new();
    glutBitmapCharacter(font: Pointer, code: c_int) = character_call("glutBitmapCharacter", font, code);
    glutStrokeCharacter(font: Pointer, code: c_int) = character_call("glutStrokeCharacter", font, code);
    glutBitmapString(font: Pointer, text: *const c_char) = character_calls("glutBitmapCharacter", font, text);
    glutStrokeString(font: Pointer, text: *const c_char) = character_calls("glutStrokeCharacter", font, text);

    gluPerspective(fovy: f64, aspect: f64, near: f64, far: f64);
    gluOrtho2D(left: f64, right: f64, bottom: f64, top: f64);
    gluLookAt(ex: f64, ey: f64, ez: f64, cx: f64, cy: f64, cz: f64, ux: f64, uy: f64, uz: f64);
    gluPickMatrix(x: f64, y: f64, width: f64, height: f64, viewport: *const [c_int; 4])
        = format!("gluPickMatrix({x}, {y}, {width}, {height}, {:?})", *viewport);
    gluTessVertex(tess: Pointer, place: *const [f64; 3], data: Pointer)
        = format!("gluTessVertex({:?})", *place);
    gluTessEndPolygon(tess: Pointer) = "gluTessEndPolygon()".to_owned();
}
