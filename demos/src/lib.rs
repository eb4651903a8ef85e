//! Classic OpenGL tutorials, ported to compat_gl.
//!
//! Each demo is a binary of this package. The library holds the little that they share.

pub mod aircraft;
pub mod artwork;
pub mod glow;
pub mod haze;
pub mod heightmap;
pub mod landscape;
mod progress;
