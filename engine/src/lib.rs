//! Images, terrain, sky and a window shell for the compat_gl demos.

pub mod buggy;
pub mod camera;
pub mod flight;
pub mod frame;
pub mod glut;
pub mod heightfield;
pub mod image;
pub mod land;
pub mod mesh;
pub mod random_terrain;
pub mod shell;
mod size;
pub mod skybox;
pub mod sphere_sky;
pub mod terrain;
pub mod text;
pub mod texture;
pub mod water;

pub use size::Size;
