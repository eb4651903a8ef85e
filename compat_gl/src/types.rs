//! OpenGL's types and constants, under their C names.

macro_rules! aliases {
    ($($name:ident = $rust:ty),* $(,)?) => {
        $(#[doc = concat!("C's `", stringify!($name), "`.")] pub type $name = $rust;)*
    };
}

aliases! {
    GLenum = u32, GLbitfield = u32, GLboolean = bool,
    GLbyte = i8, GLshort = i16, GLint = i32, GLsizei = i32,
    GLubyte = u8, GLushort = u16, GLuint = u32,
    GLfloat = f32, GLclampf = f32, GLdouble = f64, GLclampd = f64,
    GLintptr = isize, GLsizeiptr = isize,
}

include!(concat!(env!("OUT_DIR"), "/constants.rs"));
