//! Where a path leads.

use std::fs::{self, Metadata};
use std::io;
use std::iter;
use std::path::{Path, PathBuf};

/// As many links in a row as Linux follows.
const MAX_LINKS: usize = 40;

/// Whether both paths lead to one regular file, which need not exist yet.
///
/// Links of either kind count. A device or a pipe has no contents to lose, and matches nothing.
pub fn is_same(a: &Path, b: &Path) -> bool {
    match (fs::metadata(a), fs::metadata(b)) {
        (Ok(first), Ok(second)) if has_one_inode(&first, &second) => first.is_file(),
        (Ok(first), _) if !first.is_file() => false,
        _ => matches!((target(a), target(b)), (Ok(a), Ok(b)) if a == b),
    }
}

#[cfg(unix)]
fn has_one_inode(a: &Metadata, b: &Metadata) -> bool {
    use std::os::unix::fs::MetadataExt;
    (a.dev(), a.ino()) == (b.dev(), b.ino())
}

#[cfg(not(unix))]
fn has_one_inode(_: &Metadata, _: &Metadata) -> bool {
    false
}

/// The full name of the file that writing to `path` would change or create.
pub(super) fn target(path: &Path) -> io::Result<PathBuf> {
    let last = links(path).last().unwrap_or_default();
    let ends_in_name = |name: &&std::ffi::OsStr| {
        last.as_os_str().as_encoded_bytes().ends_with(name.as_encoded_bytes())
    };
    let name = last.file_name().filter(ends_in_name).ok_or(io::ErrorKind::IsADirectory)?;
    Ok(folder(&last).canonicalize()?.join(name))
}

/// Whether `path` stands for a file that is open already, as `/dev/stdout` does.
pub(super) fn is_descriptor(path: &Path) -> bool {
    let mut folders = links(path).filter_map(|link| folder(&link).canonicalize().ok());
    folders.any(|folder| folder.starts_with("/proc") || folder == Path::new("/dev/fd"))
}

/// The folder that holds `path`, which is never the empty name.
pub(super) fn folder(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// `path`, and then what each symbolic link points to.
fn links(path: &Path) -> impl Iterator<Item = PathBuf> {
    let follow = |link: &PathBuf| Some(folder(link).join(fs::read_link(link).ok()?));
    iter::successors(Some(path.to_owned()), follow).take(MAX_LINKS + 1)
}
