//! The flags that choose a height map.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use assets::Asset;
use engine::heightfield::{HeightField, Options, RawLayout};

use crate::progress::Meter;

/// The user's height map.
#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub struct HeightMap {
    /// The height map: an SRTM .hgt tile, a TIFF, a grey image, or a square .r16 or .raw file
    #[arg(long, value_name = "FILE")]
    heightmap: Option<PathBuf>,

    /// Describes a height map without a header, as in 403x344:u16be. TYPE is u8, u16le, u16be,
    /// i16le, i16be, f32le or f32be
    #[arg(long, value_name = "WxH:TYPE")]
    raw: Option<RawLayout>,
}

impl HeightMap {
    /// Whether `--heightmap` names a file.
    pub fn is_given(&self) -> bool {
        self.heightmap.is_some()
    }

    /// The map in `file`, which stands in for `--heightmap`, or else `built_in`.
    pub fn load(&self, file: Option<&Path>, built_in: Asset) -> Result<HeightField> {
        self.read(file, built_in, false)
    }

    /// Like [`load`](Self::load), but an 8-bit BMP gives its palette indices.
    pub fn load_indexed(&self, built_in: Asset) -> Result<HeightField> {
        self.read(None, built_in, true)
    }

    fn read(&self, file: Option<&Path>, built_in: Asset, indexed: bool) -> Result<HeightField> {
        let mut options = Options::default();
        (options.raw, options.indexed) = (self.raw, indexed);
        let Some(file) = file.or(self.heightmap.as_deref()) else {
            ensure!(self.raw.is_none(), "--raw describes a file; name one with --heightmap");
            return Ok(HeightField::decode_with(built_in.name, built_in.bytes, options)?);
        };
        let mut meter = Meter::start(file);
        let mut show = |progress| meter.show(progress);
        options.progress = Some(&mut show);
        Ok(HeightField::open_with(file, options)?)
    }
}
