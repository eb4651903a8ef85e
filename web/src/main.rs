//! `glweb` builds a crate's programs for the browser, and writes a static site that runs them.
//!
//! `docs/web.md` is the manual. The page's own code is in `page`.

mod cargo;
mod keys;
mod site;
mod source;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

use crate::cargo::Crate;
use crate::site::Site;

/// Turns a crate of compat_gl programs, with its Data folder, into a static web site
#[derive(Parser)]
#[command(name = "glweb", version)]
struct Options {
    /// The folder that holds the crate's Cargo.toml
    #[arg(value_name = "CRATE", default_value = ".")]
    folder: PathBuf,

    /// Where to write the site [default: web, in the crate's target folder]
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,

    /// Leave the program's source out of the site
    #[arg(long)]
    no_source: bool,
}

fn run(options: Options) -> Result<()> {
    let package = Crate::find(&options.folder)?;
    let out = options.out.unwrap_or_else(|| package.target_folder.join("web"));
    let site = Site::new(&package, out, !options.no_source)?;
    println!("The site starts at {}", site.write(&package.build()?)?.display());
    Ok(())
}

fn main() -> ExitCode {
    run(Options::parse()).map_or_else(
        |error| {
            eprintln!("glweb: {error:#}");
            ExitCode::from(2)
        },
        |()| ExitCode::SUCCESS,
    )
}
