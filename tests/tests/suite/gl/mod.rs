//! One small test for each feature of compat_gl, against the driver's legacy path.

mod arrays;
mod batches;
mod buffers;
mod corner_cases;
mod coverage;
mod driver_faults;
mod evaluators;
mod fragments;
mod lighting;
mod like_mesa;
mod lists;
mod merging;
mod multipass;
mod pixels;
mod plain;
mod queries;
mod rasterization;
mod render_modes;
pub mod scenes;
mod shader_cache;
mod state;
mod switches;
mod texture_images;
mod textures;
