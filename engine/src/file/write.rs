//! Writes a whole file, or leaves the old one.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Read, Seek, Write};
use std::path::Path;

use tempfile::NamedTempFile;

use super::{inputs, paths};

/// Like [`fs::write`], but a failure leaves an existing file as it was, and makes no new one.
///
/// The file keeps its links, owner and permissions. A device or a pipe is simply written to.
pub fn write(path: &Path, contents: &[u8]) -> io::Result<()> {
    inputs::note_written(path);
    let Some(mut file) = open_existing(path)? else { return Draft::of(path)?.publish(contents) };
    let old = file.metadata()?;
    if !old.is_file() {
        return file.write_all(contents);
    }
    // Renaming is the safer way, since it also survives a crash.
    match Draft::in_place_of(path, &old) {
        Some(draft) => draft.publish(contents),
        None => overwrite(path, file, contents),
    }
}

/// Finds what would stop [`write()`] from starting, so that no work is done in vain. Changes nothing.
pub fn check_writable(path: &Path) -> io::Result<()> {
    // Opening and closing a pipe would tell its reader that the data has ended.
    if fs::metadata(path).is_ok_and(|old| !old.is_file() && !old.is_dir()) {
        return Ok(());
    }
    match open_existing(path)? {
        Some(_) => Ok(()),
        None => Draft::of(path).map(drop),
    }
}

fn open_existing(path: &Path) -> io::Result<Option<File>> {
    match File::options().write(true).open(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        opened => opened.map(Some),
    }
}

/// A temporary file that takes the name of its target once it is complete.
struct Draft<'a> {
    file: NamedTempFile,
    path: &'a Path,
}

impl<'a> Draft<'a> {
    fn of(path: &'a Path) -> io::Result<Self> {
        // Unlike `tempfile_in`, this gives the permissions of any other new file.
        let create = |name: &Path| File::create_new(name);
        let file =
            tempfile::Builder::new().make_in(paths::folder(&paths::target(path)?), create)?;
        Ok(Self { file, path })
    }

    /// `None` unless a new file can pass for the `old` one in every way.
    fn in_place_of(path: &'a Path, old: &Metadata) -> Option<Self> {
        if paths::is_descriptor(path) {
            return None;
        }
        let draft = Self::of(path).ok()?;
        let file = draft.file.as_file();
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            if old.nlink() > 1 {
                return None;
            }
            fchown(file, Some(old.uid()), Some(old.gid())).ok()?;
        }
        file.set_permissions(old.permissions()).ok()?;
        Some(draft)
    }

    fn publish(mut self, contents: &[u8]) -> io::Result<()> {
        store(self.file.as_file_mut(), contents)?;
        match self.file.persist(paths::target(self.path)?).map_err(io::Error::from) {
            // A file that is mounted by itself, as in a container, cannot be replaced.
            Err(error) if error.kind() == ErrorKind::ResourceBusy => {
                overwrite(self.path, File::options().write(true).open(self.path)?, contents)
            }
            renamed => renamed.map(drop),
        }
    }
}

/// Writes over the old contents, and puts them back after a failure. That needs no new space.
fn overwrite(path: &Path, mut file: File, contents: &[u8]) -> io::Result<()> {
    let (old_length, length) = (file.metadata()?.len(), contents.len() as u64);
    let mut covered = Vec::new();
    // A file may be open to writing alone.
    if let Ok(old) = File::open(path) {
        old.take(length).read_to_end(&mut covered)?;
    }
    file.rewind()?;
    if let Err(error) = store(&mut file, contents) {
        file.set_len(old_length)?;
        file.rewind()?;
        return file.write_all(&covered).and(Err(error));
    }
    file.set_len(length)
}

/// Waits for the disk, since some file systems report a lack of space only then.
fn store(file: &mut File, contents: &[u8]) -> io::Result<()> {
    file.write_all(contents)?;
    file.sync_data()
}
