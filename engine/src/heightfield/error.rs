//! What can be wrong with a height map's file.

use std::{fmt, io};

use super::{MAX_SIDE, RawLayout};
use crate::image::Cause;

/// A file that is no height map. The message names it, the cause and what would have done.
#[derive(Debug, thiserror::Error)]
pub struct HeightFieldError {
    pub(super) file: String,
    pub(super) problem: Problem,
    /// Whether palette indices would have done as heights.
    pub(super) indexed: bool,
}

impl fmt::Display for HeightFieldError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        use Problem::*;
        write!(formatter, "{}: {}", self.file, self.problem)?;
        let conversion = match self.problem {
            Foreign(_) => Some(""),
            Compression(_) => Some("-co COMPRESS=DEFLATE "),
            SampleType(_) => Some("-ot Float32 -co NBITS=32 "),
            _ => None,
        };
        if let Some(flags) = conversion {
            write!(
                formatter,
                "; convert it with: gdal_translate {flags}\"{}\" out.tif",
                gdal_name(&self.file)
            )?;
        }
        if let Text(_) | NotSquare(_, "TYPE") = self.problem {
            write!(formatter, "; a format that GDAL knows can be converted with gdal_translate")?;
        }
        if let File(_) | NoMaps | UnknownFormat | FileTooLong(_) | Device | Size(..) | Coloured =
            self.problem
        {
            let bmp = if self.indexed { "an 8-bit BMP, " } else { "" };
            write!(
                formatter,
                "; expected a height map of 2 to {MAX_SIDE} samples a side, \
                 as {bmp}an SRTM tile, a TIFF, an ESRI grid, a grey image or raw samples"
            )?;
        }
        Ok(())
    }
}

/// What GDAL calls a file, which may be in an archive.
fn gdal_name(file: &str) -> String {
    let lower = file.to_ascii_lowercase();
    let prefix = match () {
        _ if lower.contains(".zip/") => "/vsizip/",
        _ if [".tar/", ".tar.gz/", ".tgz/"].iter().any(|end| lower.contains(end)) => "/vsitar/",
        _ if lower.ends_with(".gz") => "/vsigzip/",
        _ => "",
    };
    format!("{prefix}{file}")
}

#[derive(Debug, thiserror::Error)]
pub(super) enum Problem {
    #[error(transparent)]
    File(#[from] Cause),
    #[error("not a TIFF, PNG, EXR, PGM, BMP, PCX, TGA or JPEG image")]
    UnknownFormat,
    #[error("the file is too large, at {0} bytes")]
    FileTooLong(u64),
    #[error("the input is too large: it goes on past {0} bytes")]
    StreamTooLong(u64),
    #[error("this is a device, not a file or a pipe")]
    Device,
    #[error("the map is {0}x{1}")]
    Size(usize, usize),
    #[error(
        "the image is in colour (for a web map's tile, give --encoding terrain-rgb or terrarium)"
    )]
    Coloured,
    #[error("--encoding is for images of 8-bit red, green and blue, and this is not one")]
    NotColours,
    #[error("the map has no heights: every sample is a void")]
    AllVoid,
    #[error("this is a {0} archive; unpack it first")]
    Packed(&'static str),
    #[error("the archive is too large: it unpacks to more than {0} bytes")]
    UnpacksTooLong(u64),
    #[error("there are too many archives within archives; unpack the outer one first")]
    NestedTooDeep,
    #[error("the zip archive is cut off or damaged; download it again")]
    DamagedZip,
    #[error("{0}; unpack the archive first")]
    UnreadZip(String),
    #[error("no height map was found")]
    NoMaps,
    #[error("the format is {0}, which is not read here")]
    Foreign(&'static str),
    #[error("this is a LAS point cloud; make a raster of it first, as with PDAL's writers.gdal")]
    PointCloud,
    #[error("TIFF compression {0} is not supported, unlike LZW, deflate, ZSTD and PackBits")]
    Compression(String),
    #[error("its {0}-bit samples are not integers of 8, 16 or 32 bits, or floats of 32 or 64")]
    SampleType(u8),
    /// Something is wrong with an ESRI grid.
    #[error("{0}")]
    Grid(String),
    #[error(
        "its .hdr file is not beside it; supply that, or describe it with --raw WIDTHxHEIGHT:TYPE"
    )]
    NoHeader,
    #[error("this is a header, and the .bil or .flt file that it describes is not beside it")]
    OnlyHeader,
    #[error("a pipe or a device cannot be joined to other maps")]
    PipeAmongFiles,
    #[error("the map has no coordinates, so it cannot be joined to others; open it alone")]
    NoCoordinates,
    #[error("its {0} differs from that of {1}; resample the tiles into one with gdalwarp")]
    Differs(String, String),
    #[error("the tiles span {0:.0}x{1:.0} samples, and the limit is {MAX_SIDE} a side; open fewer")]
    JoinedSize(f64, f64),
    #[error("it covers the ground of an earlier map, with other heights; open one of them")]
    Contradicts,
    #[error("the files changed while they were read")]
    Changed,
    #[error(
        "this is text, but no ESRI ASCII grid, which starts with ncols and nrows{}",
        .0.map(|it| format!("; its length is ambiguous, so if it holds samples, say so with --raw {it}"))
            .unwrap_or_default()
    )]
    Text(Option<RawLayout>),
    #[error(
        "the byte order is ambiguous: the name means little-endian, but the heights look \
         big-endian; say which with --raw {0} or --raw {little}",
        little = .0.to_string().replace("be", "le")
    )]
    MaybeBigEndian(RawLayout),
    #[error("a strip or tile takes {0} bytes, and the limit is {1}; save it in smaller ones")]
    ChunkTooLong(u64, u64),
    #[error(
        "an SRTM tile has 2884802 bytes (1201x1201), 12970802 (1801x3601) or 25934402 (3601x3601), \
         and this has {0}; if it is not cut off, describe it with --raw WIDTHxHEIGHT:i16be"
    )]
    NotATile(u64),
    #[error(
        "{0} bytes do not make a square, so the size is ambiguous; \
         if the file is not cut off, describe it with --raw WIDTHxHEIGHT:{1}"
    )]
    NotSquare(u64, &'static str),
    #[error(
        "the depth and byte order are ambiguous: the length fits {0}x{0} samples of 16 bits; \
         describe them with --raw {0}x{0}:u16le (or u16be, i16le, i16be)"
    )]
    MaybeWords(usize),
    #[error(
        "the depth is ambiguous: the length fits floats, and bytes at twice the side; \
         say which with --raw {floats}x{floats}:f32le or --raw {bytes}x{bytes}:u8"
    )]
    MaybeFloats { floats: usize, bytes: usize },
    #[error(
        "the depth is ambiguous: as bytes the map is too large, with over {MAX_SIDE} a side; \
         if it holds floats, say so with --raw {0}x{0}:f32le"
    )]
    OnlyFloats(usize),
    #[error("--raw {layout} needs {needed} bytes, and the file has {length}", needed = layout.length())]
    WrongLength { layout: RawLayout, length: u64 },
}

impl From<io::Error> for Problem {
    fn from(error: io::Error) -> Self {
        Self::File(match error.kind() {
            io::ErrorKind::UnexpectedEof => Cause::CutOff,
            // Decompressors report damage in this way.
            _ if error.raw_os_error().is_none() => Cause::Invalid(error.to_string()),
            _ => error.into(),
        })
    }
}
