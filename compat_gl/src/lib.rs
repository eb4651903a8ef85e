//! Fixed-function OpenGL on a core-profile context.
