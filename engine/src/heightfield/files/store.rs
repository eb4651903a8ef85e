//! Where a map's file and its sidecars are kept.

use std::io::Read;
use std::path::{Path, PathBuf};

use super::archive::Archive;
use crate::file::{inputs, source};

/// The longest are masks, which are packed tightly.
const SIDECAR_LENGTH: u64 = 16 << 20;

pub enum Store<'a> {
    /// The file system, or in a browser the page.
    Files,
    /// With the archive's own name, for messages.
    Archive(Archive<'a>, &'a str),
    /// A file was given as bytes, and has no neighbours.
    Nowhere,
}

impl Store<'_> {
    /// What messages call a file.
    pub fn label(&self, path: &Path) -> String {
        match self {
            Self::Archive(_, name) => format!("{name}/{}", path.display()),
            _ => path.display().to_string(),
        }
    }

    /// Up to `limit` bytes of a file, if it can be read.
    pub fn start(&mut self, path: &Path, limit: u64) -> Option<Vec<u8>> {
        let file: Box<dyn Read> = match self {
            Self::Files if source::is_file(path) => Box::new(inputs::open(path).ok()?),
            Self::Archive(archive, _) => archive.read(path).ok()?,
            _ => return None,
        };
        let mut bytes = Vec::new();
        file.take(limit).read_to_end(&mut bytes).ok().map(|_| bytes)
    }

    /// The file that differs from `path` by having this extension, in either case.
    pub fn beside(&self, path: &Path, extension: &str) -> Option<PathBuf> {
        let spellings = [extension.to_owned(), extension.to_ascii_uppercase()];
        // `with_extension` panics at a slash.
        let spellings = spellings.into_iter().filter(|it| !it.contains(std::path::is_separator));
        spellings.map(|extension| path.with_extension(extension)).find(|path| match self {
            Self::Files => source::is_file(path),
            Self::Archive(archive, _) => archive.length(path).is_some(),
            Self::Nowhere => false,
        })
    }

    pub fn sidecar(&mut self, path: &Path, extension: &str) -> Option<Vec<u8>> {
        self.start(&self.beside(path, extension)?, SIDECAR_LENGTH)
    }
}
