//! Finds the drop-in library, and makes a command use it.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, process::Command};

use anyhow::{Context, Result, ensure};

const DROP_IN: &str = "libGL.so.1";
const PROBE: &str = "libcompat_gl_probe.so";
const ADVICE: &str = "Run `make libgl` in a checkout of compat_gl. Outside the checkout, \
    name its target/libgl with --lib or COMPAT_GL_LIB.";

/// A folder that holds the drop-in library and the probe.
pub struct Library(PathBuf);

impl Library {
    pub fn find(named: Option<PathBuf>) -> Result<Self> {
        let variable = || env::var_os("COMPAT_GL_LIB").filter(|folder| !folder.is_empty());
        let folder = named.or_else(|| variable().map(PathBuf::from)).or_else(in_checkout);
        let folder = folder.with_context(|| format!("the drop-in library is missing. {ADVICE}"))?;
        for file in [DROP_IN, PROBE].map(|name| folder.join(name)) {
            ensure!(file.is_file(), "the library {} is missing. {ADVICE}", file.display());
        }
        let folder = folder.canonicalize()?;
        env::join_paths([&folder]).with_context(|| format!("cannot load {}", folder.display()))?;
        Ok(Self(folder))
    }

    pub fn load_into(&self, command: &mut Command) {
        // LD_PRELOAD splits at spaces, but looks a bare name up in LD_LIBRARY_PATH.
        let has_space = self.0.to_string_lossy().contains(' ');
        let probe = if has_space { PROBE.into() } else { self.0.join(PROBE) };
        for (variable, first) in [("LD_LIBRARY_PATH", &self.0), ("LD_PRELOAD", &probe)] {
            let mut value = OsString::from(first);
            if let Some(rest) = env::var_os(variable).filter(|rest| !rest.is_empty()) {
                value.extend([":".into(), rest]);
            }
            command.env(variable, value);
        }
    }
}

fn in_checkout() -> Option<PathBuf> {
    let above = |start: &Path| {
        let mut folders = start.ancestors().map(|folder| folder.join("target/libgl"));
        folders.find(|folder| folder.join(DROP_IN).is_file())
    };
    [env::current_exe(), env::current_dir()].iter().flatten().find_map(|start| above(start))
}
