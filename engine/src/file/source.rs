//! Where input files come from: the file system, or in a browser the page.

pub(crate) use system::*;

#[cfg(not(target_family = "wasm"))]
mod system {
    use std::fs::Metadata;
    use std::{io, path::Path};

    pub use std::fs::File;

    pub fn open(path: &Path) -> io::Result<File> {
        File::open(path)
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
    use std::io::{self, Cursor, ErrorKind};
    use std::path::Path;

    pub type File = Cursor<Vec<u8>>;

    pub fn open(path: &Path) -> io::Result<File> {
        let missing = || io::Error::new(ErrorKind::NotFound, "the page has no such file");
        crate::page::read_file(&path.to_string_lossy()).map(Cursor::new).ok_or_else(missing)
    }

    pub fn length(file: &File) -> io::Result<Option<u64>> {
        Ok(Some(file.get_ref().len() as u64))
    }

    pub fn is_character_device(_: &File) -> io::Result<bool> {
        Ok(false)
    }
}
