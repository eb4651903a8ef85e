//! Finds the files that hold maps, in folders and archives, and gets at their bytes.

pub mod archive;
pub mod choice;
pub mod source;
pub mod store;
pub mod stream;
