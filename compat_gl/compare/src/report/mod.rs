//! The report's folder, which may hold the user's own files too.

pub mod json;
mod page;
mod rows;
pub mod text;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::album;
use crate::comparison::{Comparison, difference};
use crate::explore::Exploration;
use crate::judge::Both;

const PAGE: &str = "index.html";
/// Those of the last frame.
const PICTURES: [&str; 3] = ["original.png", "port.png", "difference.png"];

pub struct Verdict {
    pub comparison: Comparison,
    /// The comparison is then that of its first fault.
    pub exploration: Option<Exploration>,
}

impl Verdict {
    pub fn agrees(&self) -> bool {
        self.comparison.agrees() && self.exploration.iter().all(|it| it.first_fault().is_none())
    }
}

pub struct Report<'a> {
    folder: &'a Path,
}

impl<'a> Report<'a> {
    /// Makes the folder, and removes an earlier report from it.
    pub fn claim(folder: &'a Path) -> Result<Self> {
        fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
        let old_page = fs::read_to_string(folder.join(PAGE)).unwrap_or_default();
        let quoted: std::collections::HashSet<&str> = old_page.split('"').collect();
        let frames = fs::read_dir(folder.join(album::FOLDER)).into_iter().flatten().flatten();
        let frames = frames.map(|file| format!("{}/{}", album::FOLDER, file.file_name().display()));
        let mut old_files = Vec::new();
        for name in frames.chain(PICTURES.map(String::from)).chain([PAGE.into()]) {
            let file = folder.join(&name);
            if file.symlink_metadata().is_ok() {
                ensure!(
                    old_page.contains(page::SIGNATURE) && (name == PAGE || quoted.contains(&*name)),
                    "{} is not from an earlier report. Move it, or choose another --out.",
                    file.display()
                );
                old_files.push(file);
            }
        }
        for file in old_files {
            fs::remove_file(&file).with_context(|| format!("cannot remove {}", file.display()))?;
        }
        let page = folder.join(PAGE);
        engine::file::check_writable(&page)
            .with_context(|| format!("cannot write {}", page.display()))?;
        Ok(Self { folder })
    }

    /// Writes the verdict, or why there is none, and returns the page's path.
    pub fn write(self, commands: Both<&str>, outcome: &mut Result<Verdict>) -> Result<PathBuf> {
        // The page comes first, since it lists what a later run may remove.
        let page = self.save(PAGE, page::render(commands, outcome).as_bytes())?;
        let Ok(Verdict { comparison, .. }) = outcome else { return Ok(page) };
        fs::create_dir_all(self.folder.join(album::FOLDER))?;
        for (name, bytes) in comparison.album.iter_mut().flat_map(|album| album.files.drain(..)) {
            let file = self.folder.join(name);
            fs::write(&file, bytes).with_context(|| format!("cannot write {}", file.display()))?;
        }
        for (number, finding) in (1..).zip(&comparison.judge.findings) {
            for (side, image) in finding.images.iter().flatten().enumerate() {
                image.save_png(&self.folder.join(page::image_name(number, side)))?;
            }
        }
        if let [Some(old), Some(new)] = comparison.shown.each_ref().map(|it| it.picture.as_ref()) {
            let difference = difference([old, new]).map(|difference| difference.image());
            for (picture, name) in [old, new].into_iter().chain(&difference).zip(PICTURES) {
                picture.save_png(&self.folder.join(name))?;
            }
        }
        Ok(page)
    }

    fn save(&self, name: &str, bytes: &[u8]) -> Result<PathBuf> {
        let file = self.folder.join(name);
        engine::file::write(&file, bytes)
            .with_context(|| format!("cannot write {}", file.display()))?;
        Ok(file)
    }
}
