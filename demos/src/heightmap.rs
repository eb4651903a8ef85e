//! The flags that choose a height map.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use assets::Asset;
use engine::heightfield::{ColourEncoding, HeightField, Options, RawLayout};

use crate::progress::Meter;

/// The user's height map.
#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub struct HeightMap {
    /// The height map: an SRTM .hgt tile, a TIFF, an ESRI grid, a grey image, a square .r16 or .raw
    /// file, or a folder or archive of tiles
    #[arg(long, value_name = "FILE")]
    heightmap: Option<PathBuf>,

    /// Describes a height map without a header, as in 403x344:u16be. TYPE is u8, u16le, u16be,
    /// i16le, i16be, f32le or f32be
    #[arg(long, value_name = "WxH:TYPE")]
    raw: Option<RawLayout>,

    /// Takes a height map's colours for heights, as web maps' tiles have them
    #[arg(long, value_name = "NAME", conflicts_with = "raw")]
    encoding: Option<Encoding>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Encoding {
    TerrainRgb,
    Terrarium,
}

impl HeightMap {
    /// Whether `--heightmap` names a file.
    pub fn is_given(&self) -> bool {
        self.heightmap.is_some()
    }

    /// The map in `file`, which stands in for `--heightmap`, or else `built_in`.
    pub fn load(&self, file: Option<&Path>, built_in: Asset) -> Result<HeightField> {
        self.read(file.map(Path::to_owned).as_slice(), built_in, false)
    }

    /// Like [`load`](Self::load), but joins the maps in several files and folders.
    pub fn load_all(&self, files: &[PathBuf], built_in: Asset) -> Result<HeightField> {
        self.read(files, built_in, false)
    }

    /// Like [`load`](Self::load), but an 8-bit BMP gives its palette indices.
    pub fn load_indexed(&self, built_in: Asset) -> Result<HeightField> {
        self.read(&[], built_in, true)
    }

    /// Prints the map's notes too.
    fn read(&self, files: &[PathBuf], built_in: Asset, indexed: bool) -> Result<HeightField> {
        let mut options = Options::default();
        (options.raw, options.indexed) = (self.raw, indexed);
        options.encoding = self.encoding.map(|encoding| match encoding {
            Encoding::TerrainRgb => ColourEncoding::TerrainRgb,
            Encoding::Terrarium => ColourEncoding::Terrarium,
        });
        let files = if files.is_empty() { self.heightmap.as_slice() } else { files };
        if files.is_empty() {
            for (flag, is_given) in
                [("raw", self.raw.is_some()), ("encoding", self.encoding.is_some())]
            {
                ensure!(!is_given, "--{flag} describes a file; name one with --heightmap");
            }
            return Ok(HeightField::decode_with(built_in.name, built_in.bytes, options)?);
        }
        let mut meter = Meter::start(files);
        let mut show = |progress| meter.show(progress);
        options.progress = Some(&mut show);
        let field = HeightField::open_all(files, options)?;
        drop(meter);
        field.notes().iter().for_each(|note| engine::shell::note(note));
        Ok(field)
    }
}

/// The grey levels of `field` at this many evenly spread columns and rows, its edges among them.
pub fn thinned(field: &HeightField, columns: usize, rows: usize) -> HeightField {
    HeightField::from_fn(columns, rows, |column, row| {
        field.grey_level(
            column * (field.columns() - 1) / (columns - 1),
            row * (field.rows() - 1) / (rows - 1),
        )
    })
}
