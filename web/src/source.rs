//! The files that go with a program: its source, and its crate's data.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, ensure};
use serde::Serialize;
use walkdir::WalkDir;

/// A page holds all of its data in memory.
const MAX_DATA_MIB: u64 = 512;

/// A file, under the name that the program or the page knows it by.
#[derive(Serialize)]
pub struct File {
    pub name: String,
    pub length: u64,
    #[serde(skip)]
    pub path: PathBuf,
}

#[derive(Serialize)]
pub struct Text {
    pub name: String,
    pub text: String,
}

/// The files in the crate's folder `Data`, in whichever case that is written.
pub fn data(crate_folder: &Path) -> Result<Vec<File>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(crate_folder)? {
        let entry = entry?;
        if entry.file_name().eq_ignore_ascii_case("data") {
            files.extend(files_under(&entry.path(), crate_folder)?);
        }
    }
    ensure!(
        files.iter().map(|file| file.length).sum::<u64>() <= MAX_DATA_MIB << 20,
        "the Data folder holds more than a page's limit of {MAX_DATA_MIB} MiB"
    );
    Ok(files)
}

/// The file with `main`. If it has a folder to itself, the Rust and C files there follow.
pub fn texts(main: &Path) -> Result<Vec<Text>> {
    let folder = main.parent().context("a source file has no folder")?;
    let has_own_folder = main.ends_with("main.rs") && !folder.join("Cargo.toml").exists();
    let mut files = files_under(if has_own_folder { folder } else { main }, folder)?;
    files
        .retain(|file| file.path.extension().is_some_and(|ending| ending == "rs" || ending == "c"));
    files.retain(|file| !file.name.starts_with("bin/"));
    files.sort_by_key(|file| file.path != main);
    let read = |File { name, path, .. }| {
        let bytes = fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
        Ok(Text { name, text: String::from_utf8_lossy(&bytes).into_owned() })
    };
    files.into_iter().map(read).collect()
}

/// The first paragraph of the comment at the top.
pub fn summary(main: &str) -> String {
    let lines = main.trim_start_matches('\u{feff}').lines().map_while(|it| it.strip_prefix("//! "));
    let lines = lines.take_while(|line| !line.starts_with("Keys:") && !line.starts_with("```"));
    Vec::from_iter(lines.map(str::trim)).join(" ").replace('`', "")
}

/// Hidden files, such as `.git` and `.DS_Store`, are not for publishing.
fn files_under(root: &Path, names_from: &Path) -> Result<Vec<File>> {
    let walk = WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter();
    let mut files = Vec::new();
    for entry in walk.filter_entry(|it| !it.file_name().as_encoded_bytes().starts_with(b".")) {
        let entry = entry?;
        if entry.file_type().is_file() {
            let parts = entry.path().strip_prefix(names_from)?.iter().map(|part| part.to_str());
            let parts: Vec<&str> = parts.collect::<Option<_>>().with_context(|| {
                format!("the name of {} is not Unicode", entry.path().display())
            })?;
            let (name, length) = (parts.join("/"), entry.metadata()?.len());
            files.push(File { name, length, path: entry.into_path() });
        }
    }
    Ok(files)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn folder_with(names: &[&str]) -> tempfile::TempDir {
        let folder = tempfile::tempdir().unwrap();
        for path in names.iter().map(|name| folder.path().join(name)) {
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, "text").unwrap();
        }
        folder
    }

    #[test]
    fn data_leaves_out_hidden_files() {
        let folder = folder_with(&["data/a b.bmp", "data/x/y.tga", "data/.git/c", "other/d"]);
        let names = Vec::from_iter(data(folder.path()).unwrap().into_iter().map(|it| it.name));
        assert_eq!(names, ["data/a b.bmp", "data/x/y.tga"]);
    }

    #[test]
    fn too_much_data_is_refused() {
        let folder = folder_with(&["Data/small"]);
        let large = fs::File::create(folder.path().join("Data/large")).unwrap();
        large.set_len(MAX_DATA_MIB << 20).unwrap();
        assert!(data(folder.path()).is_err_and(|error| error.to_string().contains("512 MiB")));
    }

    #[test]
    fn only_a_main_file_brings_its_neighbours() {
        let folder = folder_with(&[
            "src/main.rs",
            "src/a.rs",
            "src/key.pem",
            "src/bin/b.rs",
            "src/bin/c.rs",
        ]);
        let names = |main| {
            Vec::from_iter(texts(&folder.path().join(main)).unwrap().into_iter().map(|it| it.name))
        };
        assert_eq!(names("src/main.rs"), ["main.rs", "a.rs"]);
        assert_eq!(names("src/bin/b.rs"), ["b.rs"]);
    }

    #[test]
    fn the_summary_is_the_first_paragraph() {
        assert_eq!(
            summary("\u{feff}//! A `cube`,\r\n//! lit.\r\n//!\r\n//! More."),
            "A cube, lit."
        );
        assert_eq!(summary("fn main() {}"), "");
    }
}
