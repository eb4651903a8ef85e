//! ESRI's grids: text under a header, or binary samples beside one.

pub mod ascii;
pub mod binary;
mod header;
mod words;
