//! Tells a file's format, and hands it to the right reader.

mod byte_order;
pub mod esri;
mod exr;
pub mod foreign;
mod gdal;
mod pgm;
mod picture;
mod png;
pub mod raw;
mod srtm;
pub mod text;
mod tiff;
mod world_file;

use super::files::source::Source;
use super::{ColourEncoding, MAX_SIDE, RawLayout, error::Problem, grid::Grid, ground::prj};
use crate::image::{Cause, Format, has_extension, has_image_extension};

pub use picture::MAX_LENGTH;

/// What the user has said of the files.
#[derive(Clone, Copy)]
pub struct Hints {
    pub raw: Option<RawLayout>,
    pub indexed: bool,
    pub colours: Option<ColourEncoding>,
}

/// A file that is to be a map.
pub struct Input<'a> {
    pub name: &'a str,
    pub file: &'a mut dyn Source,
    pub length: u64,
    /// The start of the file, and then its last few bytes.
    pub ends: &'a [u8],
    pub hints: Hints,
    /// Whether the map's size and place are enough, so that a reader may leave the samples out.
    pub is_outline: bool,
    /// Gives the file whose name has this in place of the map's extension.
    pub sidecar: &'a mut dyn FnMut(&str) -> Option<Vec<u8>>,
}

impl Input<'_> {
    fn sidecar(&mut self, extension: &str) -> Option<Vec<u8>> {
        (self.sidecar)(extension)
    }

    fn sidecar_text(&mut self, extension: &str) -> Option<String> {
        self.sidecar(extension).map(|bytes| text::decode(&bytes))
    }

    /// The extension of a sidecar whose name adds `more` to the map's.
    fn extension_and(&self, more: &str) -> String {
        let own = std::path::Path::new(self.name).extension();
        own.map_or(more.to_owned(), |own| format!("{}.{more}", own.display()))
    }
}

/// The map with its north first, and with all that its sidecars tell.
pub fn read(input: &mut Input) -> Result<Grid, Problem> {
    let mut grid = match input.hints.raw {
        Some(layout) if layout.length() == input.length => layout.read(input)?,
        Some(layout) => return Err(Problem::WrongLength { layout, length: input.length }),
        None => recognise(input)?,
    };
    if input.hints.colours.is_some() && !grid.is_from_colours && !input.is_outline {
        return Err(Problem::NotColours);
    }
    if input.hints.raw.is_none() {
        add_sidecars(input, &mut grid);
    }
    if grid.transform.is_some_and(|transform| transform.steps.determinant() > 0.0) {
        grid.flip(input.is_outline);
    }
    Ok(grid)
}

fn add_sidecars(input: &mut Input, grid: &mut Grid) {
    if let Some(xml) = input.sidecar_text(&input.extension_and("aux.xml")) {
        gdal::apply_sidecar(&xml, grid);
    }
    if !input.is_outline
        && let Some(file) = input.sidecar(&input.extension_and("msk"))
        && tiff::mask::apply_sidecar(&file, grid).is_err()
    {
        grid.notes.push("the .msk file cannot be read to its end".into());
    }
    grid.transform = grid.transform.or_else(|| world_file::transform(input));
    let Some(transform) = grid.transform else { return };
    if grid.system.plan.is_none()
        && let Some(text) = input.sidecar_text("prj")
    {
        grid.adopt(prj::system(&text));
    }
    if grid.system.plan.is_none()
        && let Some(plan) = transform.guess_plan(grid.size())
    {
        grid.system.plan = Some(plan);
        grid.notes.push("no reference system is named; the coordinates look like degrees".into());
    }
}

/// Whether a file is samples without a header, however it starts. They can start like anything.
pub fn is_headerless(name: &str, ends: &[u8], length: u64, hints: Hints) -> bool {
    match hints.raw {
        Some(layout) => layout.length() == length,
        None => is_named_raw(name) && layout(name, ends, length).is_ok(),
    }
}

/// Whether a file starts as only the formats made for heights do.
pub fn has_signature(head: &[u8]) -> bool {
    tiff::has_signature(head) || exr::has_signature(head) || esri::ascii::has_signature(head)
}

/// The length of the longest map that has this name and start.
pub fn longest(name: &str, head: &[u8]) -> u64 {
    let as_samples = if has_extension(name, "hgt") { srtm::LONGEST } else { raw::longest(name) };
    let as_picture = match Format::of(name, head) {
        _ if has_signature(head) || pgm::has_signature(head) => MAX_LENGTH,
        _ if esri::binary::has_data_extension(name) => MAX_LENGTH,
        Ok(format) => format.longest(head, MAX_SIDE as u32).unwrap_or(0),
        Err(_) => 0,
    };
    // Raw heights can start like an image by chance.
    as_samples.max(as_picture.min(MAX_LENGTH))
}

fn is_named_raw(name: &str) -> bool {
    has_extension(name, "hgt") || raw::has_raw_extension(name)
}

fn layout(name: &str, ends: &[u8], length: u64) -> Result<RawLayout, Problem> {
    let layout = if has_extension(name, "hgt") {
        srtm::layout(length)
    } else {
        raw::infer(name, ends, length)
    };
    let is_text = text::is_text(ends) || esri::ascii::has_signature(ends);
    if is_text { Err(Problem::Text(layout.ok())) } else { layout }
}

fn recognise(input: &mut Input) -> Result<Grid, Problem> {
    let Input { name, ends, length, .. } = *input;
    if length == 0 {
        return Err(Cause::Empty.into());
    }
    let layout = layout(name, ends, length);
    if is_named_raw(name)
        && let Ok(layout) = layout
    {
        return headerless(layout, input);
    }
    if let Some(grid) = by_signature(input)? {
        return Ok(grid);
    }
    if !is_named_raw(name)
        && !has_image_extension(name)
        && let Some(grid) = esri::binary::read(input)?
    {
        return Ok(grid);
    }
    // The signatures that remain are short, and prove little.
    let picture = Format::of(name, ends)
        .map_err(|_| Problem::UnknownFormat)
        .and_then(|format| picture::read(format, input));
    match (picture, layout) {
        (Ok(grid), _) => Ok(grid),
        (Err(problem), _) if has_image_extension(name) => Err(problem),
        (Err(_), Ok(layout)) => {
            input.file.rewind()?;
            headerless(layout, input)
        }
        (Err(Problem::UnknownFormat), Err(problem)) => {
            Err(foreign::by_name(name).map_or(problem, Problem::Foreign))
        }
        (Err(_), Err(problem)) if is_named_raw(name) => Err(problem),
        (Err(problem), Err(_)) => Err(problem),
    }
}

fn by_signature(input: &mut Input) -> Result<Option<Grid>, Problem> {
    let read = match input.ends {
        head if tiff::has_signature(head) => tiff::read,
        head if png::has_signature(head) => png::read,
        head if exr::has_signature(head) => exr::read,
        head if pgm::has_signature(head) => pgm::read,
        head if esri::ascii::has_signature(head) => esri::ascii::read,
        head => return foreign::problem(head).map_or(Ok(None), Err),
    };
    read(input).map(Some)
}

/// Reads samples whose layout was inferred.
fn headerless(layout: RawLayout, input: &mut Input) -> Result<Grid, Problem> {
    let mut grid = layout.read(input)?;
    if has_extension(input.name, "hgt") {
        srtm::describe(input.name, &mut grid);
    } else if input.is_outline {
        return Ok(grid);
    } else if byte_order::looks_swapped(&grid) {
        return Err(Problem::MaybeBigEndian(layout.big_endian()));
    } else if byte_order::lacks_low_bytes(&grid) {
        grid.notes.push(format!(
            "the byte order is ambiguous, as the heights differ by multiples of 256; \
             if the file is big-endian, say so with --raw {}",
            layout.big_endian()
        ));
    }
    Ok(grid)
}
