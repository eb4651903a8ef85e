//! The flags that choose a height map.

use std::path::{Path, PathBuf};

use anyhow::Result;
use assets::Asset;
use engine::heightfield::HeightField;

/// The user's height map.
#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub struct HeightMap {
    /// The height map: a square of raw bytes, or a grey image
    #[arg(long, value_name = "FILE")]
    heightmap: Option<PathBuf>,
}

impl HeightMap {
    /// The map in `file`, which stands in for `--heightmap`, or else `built_in`.
    pub fn load(&self, file: Option<&Path>, built_in: Asset) -> Result<HeightField> {
        Ok(match file.or(self.heightmap.as_deref()) {
            Some(file) => HeightField::open(file)?,
            None => HeightField::decode(built_in.name, built_in.bytes)?,
        })
    }
}
