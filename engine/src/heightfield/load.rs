//! Follows paths through folders and archives to the maps in them, and makes one field of those.

use std::io::{Cursor, Read, SeekFrom};
use std::path::{Path, PathBuf};

use super::error::{HeightFieldError, Problem};
use super::files::archive::{Archive, Gzip, Member, Packing};
use super::files::source::{Seekable, metered};
use super::files::{choice, store::Store, stream};
use super::formats::{self, Hints, Input, MAX_LENGTH};
use super::join::{Mosaic, Outline};
use super::{ColourEncoding, Grid, HeightField, RawLayout, settle};
use crate::file::{inputs, locate, source};
use crate::image::{HEAD_LENGTH, has_extension, tail};

/// Enough for zipped tiles in a `.tar.gz`. An archive can even hold itself.
const MAX_DEPTH: usize = 3;

/// The most that one walk through the files may unpack.
const MAX_UNPACKED: u64 = 4 * MAX_LENGTH;

/// How to read a height map. Start from the default, and set its fields.
#[derive(Default)]
#[non_exhaustive]
pub struct Options<'a> {
    /// Takes the file for samples without a header, whatever its name and contents.
    pub raw: Option<RawLayout>,
    /// Whether an 8-bit BMP gives its palette indices, whatever their colours.
    pub indexed: bool,
    /// Takes an image's colours for heights.
    pub encoding: Option<ColourEncoding>,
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

type Outcome<T = ()> = Result<T, HeightFieldError>;

pub(super) fn files(paths: &[&Path], options: Options) -> Outcome<HeightField> {
    let name = match paths {
        [] => "no file".to_owned(),
        [one] => one.display().to_string(),
        [first, rest @ ..] => format!("{} and {} more", first.display(), rest.len()),
    };
    Loader::run(&name, options, |loader| {
        let (mut named, mut found) = (Vec::new(), Vec::new());
        for path in paths {
            let path = locate(path).map_err(|error| loader.error(path.display(), error))?;
            match source::files_under(&path) {
                Some(files) => found.extend(files),
                None if paths.len() == 1 => return loader.named_file(&path),
                None if source::is_file(&path) => named.push(path),
                None => return Err(loader.error(path.display(), Problem::PipeAmongFiles)),
            }
        }
        let maps = choice::choose(&mut Store::Files, &named, &found, &mut loader.notes);
        loader.maps(&mut Store::Files, &maps, 0)
    })
}

pub(super) fn contents(name: &str, bytes: &[u8], options: Options) -> Outcome<HeightField> {
    Loader::run(name, options, |loader| {
        loader.contents(&mut Store::Nowhere, Path::new(name), name, &mut Cursor::new(bytes), 0)
    })
}

/// What becomes of each map that is found. Several are walked through twice.
enum Goal {
    One(Option<Grid>),
    /// First they are laid out, so that a misfit is found before any samples are read.
    Outlines(Vec<Outline>),
    Mosaic(Mosaic),
}

struct Loader<'a> {
    hints: Hints,
    progress: &'a mut dyn FnMut(Progress),
    goal: Goal,
    unpacked: u64,
    notes: Vec<String>,
}

impl Loader<'_> {
    fn run(
        name: &str,
        options: Options,
        walk: impl FnOnce(&mut Loader) -> Outcome,
    ) -> Outcome<HeightField> {
        let mut ignore = |_| ();
        let mut loader = Loader {
            hints: Hints { raw: options.raw, indexed: options.indexed, colours: options.encoding },
            progress: options.progress.unwrap_or(&mut ignore),
            goal: Goal::One(None),
            unpacked: 0,
            notes: Vec::new(),
        };
        walk(&mut loader)?;
        let (surveyed, mut grid, gaps) = match std::mem::replace(&mut loader.goal, Goal::One(None))
        {
            Goal::One(Some(mut grid)) => (settle::settle(&mut grid), grid, Default::default()),
            Goal::Mosaic(mosaic) => {
                let (grid, gaps) = mosaic.finish();
                (settle::survey(&grid), grid, gaps)
            }
            _ => return Err(loader.error(name, Problem::NoMaps)),
        };
        let (range, voids) = surveyed.ok_or_else(|| loader.error(name, Problem::AllVoid))?;
        grid.notes.append(&mut loader.notes);
        Ok(HeightField::complete(grid, range, &voids, &gaps, loader.progress))
    }

    fn error(&self, file: impl ToString, problem: impl Into<Problem>) -> HeightFieldError {
        let (file, indexed) = (file.to_string(), self.hints.indexed);
        HeightFieldError { file, problem: problem.into(), indexed }
    }

    /// A file that is named alone is read whatever it is, though a header stands for its samples.
    fn named_file(&mut self, path: &Path) -> Outcome {
        let samples =
            choice::described_by(&Store::Files, path).filter(|_| self.hints.raw.is_none());
        self.file(&mut Store::Files, samples.as_deref().unwrap_or(path), 0)
    }

    fn maps(&mut self, store: &mut Store, paths: &[PathBuf], depth: usize) -> Outcome {
        let mut walk =
            |loader: &mut Self| paths.iter().try_for_each(|path| loader.file(store, path, depth));
        if paths.len() < 2 || !matches!(self.goal, Goal::One(_)) {
            return walk(self);
        }
        self.goal = Goal::Outlines(Vec::new());
        walk(self)?;
        if let Goal::Outlines(outlines) = &self.goal {
            self.goal = match outlines.len() {
                0 | 1 => Goal::One(None),
                _ => Goal::Mosaic(Mosaic::new(outlines).map_err(|(at, why)| self.error(at, why))?),
            };
        }
        self.unpacked = 0;
        walk(self)
    }

    fn file(&mut self, store: &mut Store, path: &Path, depth: usize) -> Outcome {
        let label = store.label(path);
        let mut file = self.open(store, path).map_err(|problem| self.error(&label, problem))?;
        self.contents(store, path, &label, &mut *file, depth)
    }

    fn open(&mut self, store: &mut Store, path: &Path) -> Result<Box<dyn Seekable>, Problem> {
        let name = path.to_string_lossy();
        if let Store::Archive(archive, _) = store {
            return Ok(Box::new(self.unpack(&name, &mut Member(archive, path))?));
        }
        let file = inputs::open(path)?;
        Ok(match source::length(&file)? {
            Some(_) => Box::new(file),
            None => Box::new(Cursor::new(stream::pipe(&name, file, self.hints)?)),
        })
    }

    fn unpack(
        &mut self,
        name: &str,
        packed: &mut dyn stream::Packed,
    ) -> Result<Cursor<Vec<u8>>, Problem> {
        if self.unpacked > MAX_UNPACKED {
            return Err(Problem::UnpacksTooLong(MAX_UNPACKED));
        }
        let bytes = stream::unpack(name, packed, self.hints)?;
        self.unpacked += bytes.len() as u64;
        Ok(Cursor::new(bytes))
    }

    /// `path` is the file's place in `store`, and `label` its name in messages.
    fn contents(
        &mut self,
        store: &mut Store,
        path: &Path,
        label: &str,
        file: &mut dyn Seekable,
        depth: usize,
    ) -> Outcome {
        let (ends, length) = ends(file).map_err(|error| self.error(label, error))?;
        let is_headerless =
            formats::is_headerless(&path.to_string_lossy(), &ends, length, self.hints);
        let archive = match Packing::of(&ends).filter(|_| !is_headerless) {
            None => {
                let read = self.map(store, path, file, &ends, length);
                return self.take(label, read).map_err(|problem| self.error(label, problem));
            }
            Some(_) if depth == MAX_DEPTH => Err(Problem::NestedTooDeep),
            Some(Packing::Gzip) => {
                let path = Gzip::inner_path(path, &ends);
                let unpacked = self.unpack(&path.to_string_lossy(), &mut Gzip(file));
                let mut file = unpacked.map_err(|problem| self.error(label, problem))?;
                return self.contents(store, &path, label, &mut file, depth + 1);
            }
            Some(Packing::Zip) => Archive::zip(file),
            Some(Packing::Tar) => Archive::tar(file),
        };
        self.archive(archive.map_err(|problem| self.error(label, problem))?, label, depth + 1)
    }

    fn archive<'a>(&mut self, archive: Archive<'a>, label: &'a str, depth: usize) -> Outcome {
        let lengths = archive.paths().filter_map(|path| archive.length(path));
        if lengths.fold(0, u64::saturating_add) > MAX_UNPACKED {
            return Err(self.error(label, Problem::UnpacksTooLong(MAX_UNPACKED)));
        }
        let found = Vec::from_iter(archive.paths().cloned());
        let mut store = Store::Archive(archive, label);
        let maps = choice::choose(&mut store, &[], &found, &mut self.notes);
        if maps.is_empty() {
            self.notes.push(format!("passed over {label}, which holds no height map"));
        }
        self.maps(&mut store, &maps, depth)
    }

    fn map(
        &mut self,
        store: &mut Store,
        path: &Path,
        file: &mut dyn Seekable,
        ends: &[u8],
        length: u64,
    ) -> Result<Grid, Problem> {
        let name = &path.to_string_lossy();
        if has_extension(name, "hdr") && formats::text::is_text(ends) && self.hints.raw.is_none() {
            return Err(Problem::OnlyHeader);
        }
        let Self { hints, progress, goal, .. } = self;
        let report = |share| match &*goal {
            Goal::One(_) => progress(Progress::Reading(share)),
            Goal::Outlines(_) => {}
            Goal::Mosaic(mosaic) => progress(Progress::Reading(mosaic.share_done(share))),
        };
        formats::read(&mut Input {
            name,
            file: &mut metered(file, length, report),
            length,
            ends,
            hints: *hints,
            is_outline: matches!(goal, Goal::Outlines(_)),
            sidecar: &mut |extension| store.sidecar(path, extension),
        })
    }

    fn take(&mut self, label: &str, read: Result<Grid, Problem>) -> Result<(), Problem> {
        match (&mut self.goal, read?) {
            (Goal::One(one), grid) => *one = Some(grid),
            (Goal::Outlines(outlines), grid) => outlines.push(Outline::of(label, grid)),
            (Goal::Mosaic(mosaic), grid) => mosaic.paste(grid)?,
        }
        Ok(())
    }
}

/// A file's start followed by its last few bytes, and its length.
fn ends(mut file: &mut dyn Seekable) -> std::io::Result<(Vec<u8>, u64)> {
    let (length, mut ends) = (file.seek(SeekFrom::End(0))?, Vec::new());
    file.rewind()?;
    (&mut file).take(HEAD_LENGTH).read_to_end(&mut ends)?;
    ends.extend(tail(&mut file, length)?);
    file.rewind()?;
    Ok((ends, length))
}
