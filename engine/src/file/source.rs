//! Where input files come from: the file system, or in a browser the page.

pub(crate) use system::*;

#[cfg(not(target_family = "wasm"))]
mod system {
    use std::ffi::OsString;
    use std::fs::{self, Metadata};
    use std::io;
    use std::path::{Path, PathBuf};

    pub use std::fs::File;

    pub fn open(path: &Path) -> io::Result<File> {
        File::open(path)
    }

    pub fn check_exists(path: &Path) -> io::Result<()> {
        fs::metadata(path).map(drop)
    }

    /// None if `folder` cannot be listed.
    pub fn names_in(folder: &Path) -> Vec<OsString> {
        let entries = fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten();
        entries.map(|entry| entry.file_name()).collect()
    }

    pub fn is_file(path: &Path) -> bool {
        path.is_file()
    }

    /// The files in a folder and in those within it, sorted, or `None` if `path` is no folder.
    /// Hidden folders are left out, and so are links to folders, which may lead in a circle.
    pub fn files_under(path: &Path) -> Option<Vec<PathBuf>> {
        let (mut folders, mut files) = (vec![path.is_dir().then(|| path.to_owned())?], Vec::new());
        while let Some(folder) = folders.pop() {
            for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
                let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
                if entry.file_type().is_ok_and(|kind| kind.is_dir()) && !is_hidden {
                    folders.push(entry.path());
                } else if is_file(&entry.path()) {
                    files.push(entry.path());
                }
            }
        }
        files.sort();
        Some(files)
    }

    /// A pipe or a device has none.
    pub fn length(file: &File) -> io::Result<Option<u64>> {
        Ok(Some(file.metadata()?).filter(Metadata::is_file).map(|file| file.len()))
    }

    #[cfg(unix)]
    pub fn is_character_device(file: &File) -> io::Result<bool> {
        Ok(std::os::unix::fs::FileTypeExt::is_char_device(&file.metadata()?.file_type()))
    }

    #[cfg(not(unix))]
    pub fn is_character_device(_: &File) -> io::Result<bool> {
        Ok(false)
    }
}

#[cfg(target_family = "wasm")]
mod system {
    use std::collections::BTreeSet;
    use std::ffi::OsString;
    use std::io::{self, Cursor, ErrorKind};
    use std::path::{Component, Path, PathBuf};

    use wasm_bindgen::prelude::wasm_bindgen;

    #[wasm_bindgen]
    extern "C" {
        /// The paths of all the page's files. `web/page/main.js` has the other side.
        #[wasm_bindgen(js_name = compatGlFileNames)]
        fn file_names() -> Vec<String>;
    }

    pub type File = Cursor<Vec<u8>>;

    pub fn open(path: &Path) -> io::Result<File> {
        crate::page::read_file(&plain(path).to_string_lossy()).map(Cursor::new).ok_or_else(missing)
    }

    pub fn check_exists(path: &Path) -> io::Result<()> {
        let path = plain(path);
        let exists = file_names().iter().any(|name| Path::new(name).starts_with(&path));
        if exists { Ok(()) } else { Err(missing()) }
    }

    pub fn names_in(folder: &Path) -> Vec<OsString> {
        let folder = plain(folder);
        let first_part = |name: &String| {
            Some(Path::new(name).strip_prefix(&folder).ok()?.iter().next()?.to_owned())
        };
        Vec::from_iter(BTreeSet::from_iter(file_names().iter().filter_map(first_part)))
    }

    pub fn is_file(path: &Path) -> bool {
        let path = plain(path);
        file_names().iter().any(|name| Path::new(name) == path)
    }

    pub fn files_under(path: &Path) -> Option<Vec<PathBuf>> {
        let folder = plain(path);
        let files = BTreeSet::from_iter(file_names().into_iter().map(PathBuf::from));
        let is_folder = !files.contains(&folder);
        is_folder.then(|| files.into_iter().filter(|file| file.starts_with(&folder)).collect())
    }

    /// A page has no links, and nothing above its own folder.
    fn plain(path: &Path) -> PathBuf {
        let mut plain = PathBuf::new();
        for part in path.components() {
            match part {
                Component::Normal(name) => plain.push(name),
                Component::ParentDir => _ = plain.pop(),
                _ => {}
            }
        }
        plain
    }

    fn missing() -> io::Error {
        io::Error::new(ErrorKind::NotFound, "the page has no such file")
    }

    pub fn length(file: &File) -> io::Result<Option<u64>> {
        Ok(Some(file.get_ref().len() as u64))
    }

    pub fn is_character_device(_: &File) -> io::Result<bool> {
        Ok(false)
    }
}
