//! Classic OpenGL tutorials, ported to compat_gl.
