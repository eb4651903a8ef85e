//! Reads the first band of a `.bil`, `.bip`, `.bsq` or `.flt` file, as its `.hdr` describes it.

use super::header::Header;
use crate::heightfield::formats::{Input, byte_order};
use crate::heightfield::grid::{Encoding, Grid, Kind};
use crate::heightfield::{error::Problem, samples::Samples};
use crate::image::has_extension;

/// Files with these need a header.
const EXTENSIONS: [&str; 4] = ["bil", "flt", "bip", "bsq"];

/// No land is lower, so signed numbers below this were unsigned ones.
const DEEPEST: i16 = -12_000;

/// The extensions of the file that a header may describe. GTOPO30's end in `.dem`.
pub fn data_extensions() -> impl Iterator<Item = &'static str> {
    EXTENSIONS.into_iter().chain(["dem", "bin", "dat", "img"])
}

pub fn has_data_extension(name: &str) -> bool {
    EXTENSIONS.iter().any(|extension| has_extension(name, extension))
}

/// Gives `None` if the file has no header, and its name does not call for one.
pub fn read(input: &mut Input) -> Result<Option<Grid>, Problem> {
    let text =
        input.sidecar_text("hdr").or_else(|| input.sidecar_text(&input.extension_and("hdr")));
    match text.as_deref().map(|text| (text, Header::parse(text).0)) {
        Some((_, header)) if header.is_of_a_grid() => described(&header, input).map(Some),
        Some((text, _)) if text.starts_with("ENVI") => Err(Problem::Foreign("ENVI")),
        _ if !has_data_extension(input.name) => Ok(None),
        Some(_) => Err(Problem::Grid("its .hdr file gives no NCOLS and NROWS".into())),
        None => Err(Problem::NoHeader),
    }
}

fn described(header: &Header, input: &mut Input) -> Result<Grid, Problem> {
    let layout = Layout::of(header, input)?;
    let big_endian = match header.text(&["byteorder"]).map(|order| order.as_bytes()[0]) {
        Some(b'm') => Some(true),
        Some(b'i' | b'l') => Some(false),
        Some(_) => return Err(header.invalid(&["byteorder"], "I, M, LSBFIRST or MSBFIRST")),
        None => None,
    };
    let mut grid = layout.read(header, input, big_endian.unwrap_or(false))?;
    if input.is_outline {
        return Ok(grid);
    }
    if big_endian.is_none() && byte_order::looks_swapped(&grid) {
        drop(grid);
        grid = layout.read(header, input, true)?;
        grid.notes.push("the header has no BYTEORDER; the samples look big-endian".into());
    }
    // The format's default is unsigned, but the USGS's own grids are signed without saying so.
    if let Samples::Signed(all) = &grid.samples
        && header.text(&["pixeltype"]).is_none()
        && !grid.no_data.is_some_and(|value| value < 0.0)
        && (grid.no_data > Some(i16::MAX.into())
            || all.iter().any(|height| (i16::MIN + 2..DEEPEST).contains(height)))
    {
        grid.samples = Samples::Words(bytemuck::cast_slice(all).to_vec());
    }
    Ok(grid)
}

/// Where the first band's samples are.
struct Layout {
    kind: Kind,
    /// How many bands each pixel of a row has.
    channels: usize,
    start: u64,
    /// The bytes between one row and the next.
    gap: u64,
}

impl Layout {
    fn of(header: &Header, input: &Input) -> Result<Self, Problem> {
        let (columns, rows) = header.size().map(|(across, down)| (across as u64, down as u64))?;
        let (bands, start) = (header.count("nbands")?.unwrap_or(1), header.count("skipbytes")?);
        if !(1..=u16::MAX.into()).contains(&bands) {
            return Err(header.invalid(&["nbands"], "1 to 65535"));
        }
        let start = start.unwrap_or(0);
        let kind =
            kind(header, input, input.length.saturating_sub(start) / (columns * rows * bands))?;
        let band_row = columns * kind.length() as u64;
        let (channels, stride) = match header.text(&["layout"]).unwrap_or("bil") {
            "bil" => (1, bands * header.count("bandrowbytes")?.unwrap_or(0).max(band_row)),
            "bip" => (bands, bands * band_row),
            "bsq" => (1, band_row),
            _ => return Err(header.invalid(&["layout"], "BIL, BIP or BSQ")),
        };
        let stride = match header.text(&["layout"]) {
            Some("bsq") => stride,
            _ => header.count("totalrowbytes")?.unwrap_or(0).max(stride),
        };
        let gap = stride - channels * band_row;
        let needed = start + rows * stride - gap;
        if needed > input.length {
            return Err(Problem::Grid(format!(
                "its header calls for {needed} bytes, and the file has {}: it may be cut off",
                input.length
            )));
        }
        Ok(Self { kind, channels: channels as usize, start, gap })
    }

    fn read(&self, header: &Header, input: &mut Input, big_endian: bool) -> Result<Grid, Problem> {
        let (columns, rows) = header.size()?;
        let mut grid = Grid::new(columns, rows, self.kind)?;
        (grid.transform, grid.no_data) = (header.transform(rows)?, header.no_data()?);
        let encoding =
            Encoding { channels: self.channels, ..Encoding::grey(self.kind, big_endian) };
        input.file.seek(std::io::SeekFrom::Start(self.start))?;
        for row in 0..if input.is_outline { 0 } else { rows } {
            grid.stream(row * columns..(row + 1) * columns, &mut *input.file, encoding)?;
            input.file.seek_relative(self.gap as i64)?;
        }
        Ok(grid)
    }
}

/// `room` is how many bytes the file has for each sample.
fn kind(header: &Header, input: &Input, room: u64) -> Result<Kind, Problem> {
    // The header of a `.flt` file has neither key, whatever the file is called.
    let is_flt = has_extension(input.name, "flt") || header.text(&["cellsize"]).is_some();
    let bits = header.count("nbits")?.unwrap_or(if has_extension(input.name, "flt") {
        32
    } else {
        8 * room.max(1)
    });
    Ok(match (header.text(&["pixeltype"]).map(|name| name.as_bytes()[0]), bits) {
        (Some(b's'), 8) => Kind::I8,
        (Some(b'u') | None, 8) => Kind::U8,
        (Some(b's') | None, 16) => Kind::I16,
        (Some(b'u'), 16) => Kind::U16,
        (Some(b'f'), 32) => Kind::F32,
        (None, 32) if is_flt => Kind::F32,
        (Some(b's') | None, 32) => Kind::I32,
        (Some(b'u'), 32) => Kind::U32,
        (Some(b'f') | None, 64) => Kind::F64,
        _ => {
            let wanted = "integers of 8, 16 or 32 bits, or floats of 32 or 64";
            return Err(Problem::Grid(format!("its {bits}-bit samples are not {wanted}")));
        }
    })
}
