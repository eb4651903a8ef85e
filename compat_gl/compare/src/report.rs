//! The report's folder, which may hold the user's own files too.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::{Options, comparison::Comparison, page};

const PAGE: &str = "index.html";
const PICTURES: [&str; 3] = ["original.png", "port.png", "difference.png"];

pub struct Report<'a> {
    folder: &'a Path,
}

impl<'a> Report<'a> {
    /// Makes the folder, and removes an earlier report from it.
    pub fn claim(folder: &'a Path) -> Result<Self> {
        fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
        let old_page = fs::read_to_string(folder.join(PAGE)).unwrap_or_default();
        let mut old_files = Vec::new();
        for name in PICTURES.into_iter().chain([PAGE]) {
            let file = folder.join(name);
            if file.symlink_metadata().is_ok() {
                let is_listed = name == PAGE || old_page.contains(&format!("src=\"{name}\""));
                ensure!(
                    old_page.contains(page::SIGNATURE) && is_listed,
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

    /// Writes the comparison, or why there is none, and returns the page's path.
    pub fn write(self, options: &Options, outcome: &Result<Comparison>) -> Result<PathBuf> {
        let file = self.folder.join(PAGE);
        engine::file::write(&file, page::render(options, outcome).as_bytes())
            .with_context(|| format!("cannot write {}", file.display()))?;
        if let Ok(comparison) = outcome {
            let difference = comparison.difference().map(|difference| difference.image());
            let drawn = [&comparison.original.picture, &comparison.port.picture];
            for (picture, name) in drawn.into_iter().chain(&difference).zip(PICTURES) {
                picture.save_png(&self.folder.join(name))?;
            }
        }
        Ok(file)
    }
}
