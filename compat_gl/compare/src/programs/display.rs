//! An X display of one program's own.

use std::fs::File;
use std::io::{self, Read, Write};
use std::os::unix::net::UnixStream;
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use tempfile::NamedTempFile;
use x11rb::rust_connection::{DefaultStream, RustConnection};

use super::process::{self, Group};

const START_TIME: Duration = Duration::from_secs(60);
const KEY_KIND: &[u8] = b"MIT-MAGIC-COOKIE-1";

pub struct Display {
    number: String,
    key: [u8; 16],
    _server: Group,
    authority: NamedTempFile,
}

impl Display {
    pub fn start() -> Result<Self> {
        let (key, authority) = new_authority().context("cannot write a key for Xvfb")?;
        let mut command = Command::new("Xvfb");
        // Keys do not repeat by themselves, since the server would keep to real time.
        command
            .args("-displayfd 1 -screen 0 1920x1200x24 -br -r -noreset -nolisten tcp".split(' '));
        let mut server = Group::spawn(command.arg("-auth").arg(authority.path())).context(
            "Xvfb cannot be run, which is needed for input or without DISPLAY (on Debian: apt-get install xvfb)",
        )?;
        let start = Instant::now();
        while server.status()?.is_none() && start.elapsed() < START_TIME {
            if let Some(number) = server.stdout().strip_suffix('\n') {
                return Ok(Self { number: number.into(), key, _server: server, authority });
            }
            process::pause()?;
        }
        bail!("Xvfb did not start\n{}", server.finish())
    }

    pub fn offer_to(&self, command: &mut Command) {
        command
            .env("DISPLAY", format!(":{}", self.number))
            .env("XAUTHORITY", self.authority.path());
        command.env_remove("WAYLAND_DISPLAY").env_remove("SDL_VIDEODRIVER");
        // The user's input method is not on this display, and SDL drops a click right after the focus.
        command.env("XMODIFIERS", "@im=none").env("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1");
    }

    pub fn connect(&self) -> Result<RustConnection> {
        use std::os::{linux::net::SocketAddrExt, unix::net::SocketAddr};
        let address = SocketAddr::from_abstract_name(format!("/tmp/.X11-unix/X{}", self.number))?;
        let (stream, _) = DefaultStream::from_unix_stream(UnixStream::connect_addr(&address)?)?;
        Ok(RustConnection::connect_to_stream_with_auth_info(
            stream,
            0,
            KEY_KIND.into(),
            self.key.into(),
        )?)
    }
}

/// A random key and its Xauthority file, which keep other users off the display.
fn new_authority() -> io::Result<([u8; 16], NamedTempFile)> {
    const ANY_DISPLAY: &[u8] = b"\xff\xff\0\0\0\0";
    let mut key = [0; 16];
    File::open("/dev/urandom")?.read_exact(&mut key)?;
    let mut file = NamedTempFile::new()?;
    file.write_all(&[ANY_DISPLAY, b"\0\x12", KEY_KIND, b"\0\x10", &key].concat())?;
    Ok((key, file))
}
