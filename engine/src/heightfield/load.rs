//! Tells a file's format, and hands it to the right reader.

use std::io::{Cursor, Read, Seek};
use std::path::Path;

use super::error::{HeightFieldError, Problem};
use super::source::{Source, metered};
use super::{Grid, HeightField, RawLayout, picture, png, raw, srtm, stream, tiff};
use crate::file::{inputs, source};
use crate::image::{Cause, Format, HEAD_LENGTH, has_extension, has_image_extension, tail};

const ARCHIVES: [(&[u8], &str); 2] = [(b"PK\x03\x04", "zip"), (b"\x1F\x8B\x08", "gzip")];

/// How to read a height map. Start from the default, and set its fields.
#[derive(Default)]
#[non_exhaustive]
pub struct Options<'a> {
    /// Takes the file for samples without a header, whatever its name and contents.
    pub raw: Option<RawLayout>,
    /// Whether an 8-bit BMP gives its palette indices, whatever their colours.
    pub indexed: bool,
    /// Called many times in a long load.
    pub progress: Option<&'a mut dyn FnMut(Progress)>,
}

/// What a load is doing, and the share of that which is done, from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Progress {
    /// Reading the file.
    Reading(f32),
    /// Filling voids, which follows if the map has any.
    FillingVoids(f32),
}

pub(super) fn file(path: &Path, options: Options) -> Result<HeightField, HeightFieldError> {
    let (name, indexed) = (path.display().to_string(), options.indexed);
    let load = || {
        let file = inputs::open(path)?;
        if let Some(length) = source::length(&file)? {
            return field(&name, file, length, options);
        }
        let bytes = stream::read(&name, file, options.raw)?;
        field(&name, Cursor::new(&bytes), bytes.len() as u64, options)
    };
    load().map_err(|problem| HeightFieldError { file: name, problem, indexed })
}

pub(super) fn contents(
    name: &str,
    bytes: &[u8],
    options: Options,
) -> Result<HeightField, HeightFieldError> {
    let indexed = options.indexed;
    field(name, Cursor::new(bytes), bytes.len() as u64, options)
        .map_err(|problem| HeightFieldError { file: name.to_owned(), problem, indexed })
}

fn field(
    name: &str,
    mut file: impl Read + Seek,
    length: u64,
    options: Options,
) -> Result<HeightField, Problem> {
    let mut ends = Vec::new();
    file.by_ref().take(HEAD_LENGTH).read_to_end(&mut ends)?;
    ends.extend(tail(&mut file, length)?);
    file.rewind()?;

    let mut ignore = |_| ();
    let progress = options.progress.unwrap_or(&mut ignore);
    let grid = {
        let mut file = metered(file, length, |share| progress(Progress::Reading(share)));
        match options.raw {
            Some(layout) if layout.length() == length => layout.read(&mut file)?,
            Some(layout) => {
                return Err(packed(&ends).unwrap_or(Problem::WrongLength { layout, length }));
            }
            None => recognise(name, &ends, &mut file, length, options.indexed)?,
        }
    };
    HeightField::complete(grid, progress).ok_or(Problem::AllVoid)
}

fn recognise(
    name: &str,
    ends: &[u8],
    file: &mut dyn Source,
    length: u64,
    indexed: bool,
) -> Result<Grid, Problem> {
    if length == 0 {
        return Err(Cause::Empty.into());
    }
    let is_tile = has_extension(name, "hgt");
    let layout = if is_tile { srtm::layout(length) } else { raw::infer(name, ends, length) };
    let headerless = |layout: RawLayout, file: &mut dyn Source| {
        let grid = layout.read(file)?;
        Ok(Grid { spacing: is_tile.then(|| srtm::spacing(name, grid.rows)), ..grid })
    };
    // Raw heights can start like an image by chance.
    let is_named_raw = is_tile || raw::has_raw_extension(name);
    if let (true, Ok(layout)) = (is_named_raw, &layout) {
        return headerless(*layout, file);
    }
    if tiff::has_signature(ends) {
        return tiff::read(file, length);
    }
    if png::has_signature(ends) {
        return png::read(file, length);
    }
    if let Some(problem) = packed(ends) {
        return Err(problem);
    }
    // The signatures that remain are short, and prove little.
    let picture = Format::of(name, ends)
        .map_err(|_| Problem::UnknownFormat)
        .and_then(|format| picture::read(format, ends, file, length, indexed));
    match picture {
        Err(problem) if !has_image_extension(name) => {
            if layout.is_err() && !is_named_raw && !matches!(problem, Problem::UnknownFormat) {
                return Err(problem);
            }
            file.rewind()?;
            headerless(layout?, file)
        }
        picture => picture,
    }
}

fn packed(head: &[u8]) -> Option<Problem> {
    let archive = ARCHIVES.iter().find(|(signature, _)| head.starts_with(signature));
    archive.map(|(_, name)| Problem::Packed(name))
}
