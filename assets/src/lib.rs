//! Generated artwork for the compat_gl demos.
