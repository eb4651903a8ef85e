//! Zip, tar and gzip files. Nothing is ever written out of them.

use std::collections::BTreeMap;
use std::io::{self, BufReader, Read, SeekFrom};
use std::path::{Path, PathBuf};

use flate2::read::{GzDecoder, MultiGzDecoder};
use zip::{ZipArchive, result::ZipError};

use super::{choice, source::Seekable, stream::Packed};
use crate::heightfield::error::Problem;
use crate::image::has_extension;

#[derive(Clone, Copy, PartialEq)]
pub enum Packing {
    Gzip,
    Zip,
    Tar,
}

impl Packing {
    pub fn of(head: &[u8]) -> Option<Self> {
        match head {
            [0x1F, 0x8B, 8, ..] => Some(Self::Gzip),
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Some(Self::Zip),
            _ => matches!(head.get(257..263)?, b"ustar\0" | b"ustar ").then_some(Self::Tar),
        }
    }
}

pub struct Gzip<'a>(pub &'a mut dyn Seekable);

impl Gzip<'_> {
    /// The path of what is packed: the file's own without `.gz`, unless that tells less than the
    /// name within. A browser may have made `N46E007.hgt (1).gz` of it.
    pub fn inner_path(path: &Path, head: &[u8]) -> PathBuf {
        let is_marked = has_extension(&path.to_string_lossy(), "gz");
        let outer = if is_marked { path.with_extension("") } else { path.to_owned() };
        let decoder = GzDecoder::new(head);
        let inner = decoder.header().and_then(|header| str::from_utf8(header.filename()?).ok());
        match inner.and_then(|name| Path::new(name).file_name()) {
            Some(name) if !choice::is_named_as_map(&outer) => path.with_file_name(name),
            _ => outer,
        }
    }
}

impl Packed for Gzip<'_> {
    fn unpack(&mut self) -> Result<Box<dyn Read + '_>, Problem> {
        self.0.rewind()?;
        Ok(Box::new(MultiGzDecoder::new(&mut *self.0)))
    }

    fn declared_length(&self) -> Option<u64> {
        None
    }
}

enum Container<'a> {
    Zip(ZipArchive<BufReader<&'a mut dyn Seekable>>),
    Tar(&'a mut dyn Seekable),
}

pub struct Archive<'a> {
    container: Container<'a>,
    /// Each file's index in a zip or offset in a tar, and its length.
    members: BTreeMap<PathBuf, (u64, u64)>,
}

impl<'a> Archive<'a> {
    pub fn zip(file: &'a mut dyn Seekable) -> Result<Self, Problem> {
        let (zip, mut members) = (ZipArchive::new(BufReader::new(file))?, BTreeMap::new());
        for index in 0..zip.len() {
            let entry = zip.by_index_data(index)?;
            if entry.is_file() {
                members.insert(entry.mangled_name()?, (index as u64, entry.size()));
            }
        }
        Ok(Self { container: Container::Zip(zip), members })
    }

    pub fn tar(file: &'a mut dyn Seekable) -> Result<Self, Problem> {
        let mut members = BTreeMap::new();
        for entry in tar::Archive::new(&mut *file).entries_with_seek()? {
            let entry = entry?;
            if entry.header().entry_type().is_file() {
                let path = String::from_utf8_lossy(&entry.path_bytes()).into_owned();
                let place = (entry.raw_file_position(), entry.size());
                members.insert(path.trim_start_matches("./").into(), place);
            }
        }
        Ok(Self { container: Container::Tar(file), members })
    }

    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.members.keys()
    }

    pub fn length(&self, path: &Path) -> Option<u64> {
        self.members.get(path).map(|&(_, length)| length)
    }

    pub fn read(&mut self, path: &Path) -> Result<Box<dyn Read + '_>, Problem> {
        let &(place, length) = self.members.get(path).ok_or(ZipError::FileNotFound)?;
        Ok(match &mut self.container {
            // One more, so that the end is reached and its checksum is compared.
            Container::Zip(zip) => {
                Box::new(zip.by_index(place as usize)?.take(length.saturating_add(1)))
            }
            Container::Tar(file) => {
                file.seek(SeekFrom::Start(place))?;
                Box::new(file.take(length))
            }
        })
    }
}

/// One file of an archive.
pub struct Member<'a, 'b>(pub &'a mut Archive<'b>, pub &'a Path);

impl Packed for Member<'_, '_> {
    fn unpack(&mut self) -> Result<Box<dyn Read + '_>, Problem> {
        self.0.read(self.1)
    }

    fn declared_length(&self) -> Option<u64> {
        self.0.length(self.1)
    }
}

impl From<ZipError> for Problem {
    fn from(error: ZipError) -> Self {
        match error {
            ZipError::Io(error) if error.kind() != io::ErrorKind::UnexpectedEof => error.into(),
            ZipError::Io(_) | ZipError::InvalidArchive(_) => Self::DamagedZip,
            other => Self::UnreadZip(other.to_string()),
        }
    }
}
