//! Images, terrain, sky and a window shell for the compat_gl demos.

pub mod heightfield;
pub mod image;
