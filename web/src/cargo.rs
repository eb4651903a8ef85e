//! Asks cargo what a crate holds, and has it built for WebAssembly.

use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context as _, Result, ensure};
use cargo_metadata::{Message, MetadataCommand, Package, Target};
use serde::Deserialize;

/// Small downloads matter more on a page than the last of the speed.
const PROFILE: [&str; 3] = ["opt-level='s'", "lto=true", "codegen-units=1"];
/// These do their work as a program starts, so only their size matters.
const COLD_PACKAGES: [&str; 9] = [
    "clap_builder",
    "compat_gl_shaders",
    "encoding_rs",
    "image-extras",
    "read-fonts",
    "skrifa",
    "tar",
    "tobj",
    "zip",
];

/// `[package.metadata.glweb]`. The lists name programs.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Settings {
    pub title: Option<String>,
    /// A folder with a `NAME.png` for the gallery.
    pub pictures: Option<PathBuf>,
    skip: Vec<String>,
    pub open_one_file: Vec<String>,
    pub open_many_files: Vec<String>,
}

pub struct Crate {
    pub package: Package,
    pub folder: PathBuf,
    pub target_folder: PathBuf,
    pub settings: Settings,
}

/// A binary or an example, once it is built.
pub struct Program {
    pub target: Target,
    pub wasm: PathBuf,
}

impl Crate {
    pub fn find(folder: &Path) -> Result<Self> {
        let manifest = folder.join("Cargo.toml");
        let found = manifest.canonicalize();
        let manifest = found.with_context(|| format!("cannot find {}", manifest.display()))?;
        let metadata = MetadataCommand::new().manifest_path(&manifest).no_deps().exec()?;
        let is_this = |package: &Package| {
            package.manifest_path.canonicalize().is_ok_and(|path| path == manifest)
        };
        let package = metadata.packages.into_iter().find(is_this).with_context(|| {
            format!("{} is a workspace: name the folder of one of its crates", folder.display())
        })?;
        let settings = Option::deserialize(&package.metadata["glweb"])
            .context("[package.metadata.glweb] is wrong")?
            .unwrap_or_default();
        let target_folder = metadata.target_directory.into();
        Ok(Self { package, folder: folder.to_owned(), target_folder, settings })
    }

    /// Builds the programs, and returns them in the order of their names.
    pub fn build(&self) -> Result<Vec<Program>> {
        let is_wanted = |target: &&Target| {
            (target.is_bin() || target.is_example()) && !self.settings.skip.contains(&target.name)
        };
        let wanted = Vec::from_iter(self.package.targets.iter().filter(is_wanted));
        ensure!(!wanted.is_empty(), "{} has no binary and no example", self.package.name);

        let mut cargo = Command::new("cargo");
        cargo.current_dir(&self.folder).stdout(Stdio::piped());
        cargo.args(["build", "--release", "--target=wasm32-unknown-unknown"]);
        cargo.args([
            "--message-format=json-render-diagnostics",
            "--package",
            &self.package.id.repr,
        ]);
        cargo.args(PROFILE.map(|setting| format!("--config=profile.release.{setting}")));
        cargo.args(
            COLD_PACKAGES.map(|it| format!("--config=profile.release.package.{it}.opt-level='z'")),
        );
        for target in wanted {
            cargo.args([if target.is_bin() { "--bin" } else { "--example" }, &target.name]);
        }
        let mut cargo = cargo.spawn().context("cannot run cargo")?;

        let mut programs = Vec::new();
        let messages = BufReader::new(cargo.stdout.take().context("cargo has no output")?);
        for message in Message::parse_stream(messages) {
            if let Message::CompilerArtifact(artifact) = message?
                && let Some(wasm) = artifact.executable
            {
                programs.push(Program { target: artifact.target, wasm: wasm.into() });
            }
        }
        ensure!(cargo.wait()?.success(), "{} does not build for the web", self.package.name);
        programs.sort_by(|a, b| a.target.name.cmp(&b.target.name));
        if let Some(pair) = programs.windows(2).find(|it| it[0].target.name == it[1].target.name) {
            anyhow::bail!("a binary and an example are both called {}", pair[0].target.name);
        }
        Ok(programs)
    }
}
