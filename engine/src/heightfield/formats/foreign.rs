//! Names the formats that are known but not read.

use super::text;
use crate::heightfield::error::Problem;
use crate::image::has_extension;

/// Each has its offset.
const SIGNATURES: [(usize, &[u8], &str); 36] = [
    (0, b"UHL1", "DTED"),
    (80, b"UHL1", "DTED"),
    (160, b"UHL1", "DTED"),
    (0, b"TERRAGEN", "Terragen"),
    (0, b"CDF\x01", "netCDF"),
    (0, b"CDF\x02", "netCDF"),
    (0, b"CDF\x05", "netCDF"),
    (0, b"\x89HDF\r\n", "netCDF or HDF5"),
    (0, b"\x0E\x03\x13\x01", "HDF4"),
    (0, b"Lerc2 ", "LERC"),
    (0, b"CntZImage ", "LERC"),
    (0, b"EHFA_HEADER_TAG", "Erdas Imagine"),
    (0, b"GRID1.2", "ArcInfo binary grid"),
    (0, b"binterr1.", "VTP binary terrain"),
    (0, b"HF2\0", "HF2"),
    (0, b"trrn", "Leveller"),
    (0, b"DSAA", "Surfer grid"),
    (0, b"DSBB", "Surfer grid"),
    (0, b"DSRB", "Surfer grid"),
    (0, b"GRIB", "GRIB"),
    (0, b"PCIDSK  ", "PCIDSK"),
    (0, b"NITF0", "NITF"),
    (0, b"SIMPLE  =", "FITS"),
    (0, b"PDS_VERSION_ID", "PDS"),
    (0, b"Object = IsisCube", "ISIS"),
    (0, b"LBLSIZE=", "VICAR"),
    (0, b"SQLite format 3", "GeoPackage or MBTiles"),
    (0, b"\0\0\0\x0CjP  ", "JPEG 2000"),
    (0, b"\xFF\x4F\xFF\x51", "JPEG 2000"),
    (8, b"WEBPVP8", "WebP"),
    (0, b"<VRTDataset", "GDAL virtual raster"),
    (0, b"RUU CROSS", "PCRaster"),
    (0, b"SIGDEM", "SIGDEM"),
    (0, b"[general]", "R raster"),
    (0, b"[BaseMap]", "ILWIS"),
    (0, b"north:", "GRASS ASCII grid"),
];

/// Those without a signature, and those by which a folder's files are told apart.
const EXTENSIONS: [(&str, &str); 16] = [
    ("adf", "ArcInfo binary grid"),
    ("bt", "VTP binary terrain"),
    ("ddf", "SDTS"),
    ("dem", "USGS DEM"),
    ("dt0", "DTED"),
    ("dt1", "DTED"),
    ("dt2", "DTED"),
    ("ers", "ER Mapper"),
    ("gtx", "NOAA GTX"),
    ("img", "Erdas Imagine, ENVI or PDS"),
    ("nc", "netCDF"),
    ("rst", "Idrisi"),
    ("sdat", "SAGA"),
    ("sgrd", "SAGA"),
    ("ter", "Terragen"),
    ("xyz", "XYZ"),
];

const ARCHIVES: [(&[u8], &str); 5] = [
    (b"7z\xBC\xAF\x27\x1C", "7z"),
    (b"Rar!\x1A\x07", "RAR"),
    (b"\xFD7zXZ\0", "xz"),
    (b"BZh91AY&SY", "bzip2"),
    (b"\x28\xB5\x2F\xFD", "Zstandard"),
];

/// What to say of a file that starts in this way.
pub fn problem(head: &[u8]) -> Option<Problem> {
    if head.starts_with(b"LASF") {
        return Some(Problem::PointCloud);
    }
    let archive = ARCHIVES.iter().find(|(signature, _)| head.starts_with(signature));
    archive.map(|(_, name)| Problem::Packed(name)).or(by_content(head).map(Problem::Foreign))
}

pub fn by_content(head: &[u8]) -> Option<&'static str> {
    let has = |at: usize, signature| head.get(at..).is_some_and(|rest| rest.starts_with(signature));
    let known = SIGNATURES.iter().find(|(at, signature, _)| has(*at, *signature));
    known.map(|(.., name)| *name).or_else(|| is_point_list(head).then_some("XYZ"))
}

pub fn by_name(name: &str) -> Option<&'static str> {
    EXTENSIONS.iter().find(|(end, _)| has_extension(name, end)).map(|(_, format)| *format)
}

/// Whether the lines below a possible heading have three numbers each.
fn is_point_list(head: &[u8]) -> bool {
    const LINES: usize = 8;
    let is_point = |line: &&str| {
        let words = line.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty());
        matches!(Result::<Vec<f64>, _>::from_iter(words.map(str::parse)).as_deref(), Ok([_, _, _]))
    };
    text::decode(head).lines().skip(1).take(LINES).filter(is_point).count() == LINES
}
