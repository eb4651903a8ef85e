//! The demos' binaries, run as a user would run them.

mod buggy;
mod command_line;
mod explorer;
mod flight;
mod height_maps;
mod outputs;
mod pictures;
mod stats;
mod terrain_lighting;
mod traces;
