//! One small test for each feature of compat_gl, against the driver's legacy path.

mod batches;
mod driver_faults;
mod fragments;
mod lighting;
mod lists;
mod rasterization;
pub mod scenes;
mod state;
mod textures;
