//! The X display on which the programs open their windows.

use std::io::{self, Read, Write};
use std::process::Command;
use std::time::{Duration, Instant};
use std::{env, fs::File};

use anyhow::{Context, Result, bail};
use tempfile::NamedTempFile;

use crate::process::{self, Group};

const START_TIME: Duration = Duration::from_secs(60);

pub enum Display {
    Inherited,
    Private { name: String, _server: Group, authority: NamedTempFile },
}

impl Display {
    /// The user's display or, without one, a new Xvfb.
    pub fn open() -> Result<Self> {
        if env::var_os("DISPLAY").is_some_and(|name| !name.is_empty()) {
            return Ok(Self::Inherited);
        }
        let authority = new_authority().context("cannot write a key for Xvfb")?;
        let mut command = Command::new("Xvfb");
        command.args("-displayfd 1 -screen 0 1920x1200x24 -br -noreset -nolisten tcp".split(' '));
        let mut server = Group::spawn(command.arg("-auth").arg(authority.path())).context(
            "there is no DISPLAY, and Xvfb cannot be run (on Debian: apt-get install xvfb)",
        )?;
        let start = Instant::now();
        while server.status()?.is_none() && start.elapsed() < START_TIME {
            if let Some(number) = server.stdout().strip_suffix('\n') {
                return Ok(Self::Private {
                    name: format!(":{number}"),
                    _server: server,
                    authority,
                });
            }
            process::pause()?;
        }
        bail!("there is no DISPLAY, and Xvfb did not start\n{}", server.finish())
    }

    pub fn offer_to(&self, command: &mut Command) {
        if let Self::Private { name, authority, .. } = self {
            command.env("DISPLAY", name).env("XAUTHORITY", authority.path());
            command.env_remove("WAYLAND_DISPLAY");
        }
    }
}

/// An Xauthority file with one random key, which keeps other users off the display.
fn new_authority() -> io::Result<NamedTempFile> {
    const ANY_DISPLAY: &[u8] = b"\xff\xff\0\0\0\0";
    let mut key = [0; 16];
    File::open("/dev/urandom")?.read_exact(&mut key)?;
    let mut file = NamedTempFile::new()?;
    file.write_all(&[ANY_DISPLAY, b"\0\x12MIT-MAGIC-COOKIE-1\0\x10", &key].concat())?;
    Ok(file)
}
