//! Runs Windows programs.

use std::fs::{self, File};
use std::io::Read;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::{env, sync::LazyLock};

use anyhow::{Context, Result, ensure};
use regex_lite::Regex;
use rustix::fs::{FlockOperation, flock};

use super::display::Display;
use super::process::{self, Group};

/// An `.exe` where the shell expects a command, and any `wine` before it.
static WINDOWS_PROGRAM: LazyLock<Regex> = LazyLock::new(|| {
    let start = r#"(?:^|[;&|(\n])\s*(?:(?:\w+=(?:'[^']*'|"[^"]*"|[^\s'"])*|exec|env)\s+)*"#;
    let program = r#"'[^']*\.exe'|"[^"]*\.exe"|(?:\\.|[^\s;&|'"])+\.exe"#;
    let pattern =
        format!(r"(?i){start}(?<wine>\S*wine(?:64)?\s+)?(?<program>{program})(?:[\s;&|)]|$)");
    Regex::new(&pattern).expect("the pattern is valid")
});

/// The command with `wine` before its Windows program, if it has one.
pub fn command_line(command: &str) -> Result<Option<String>> {
    let Some(found) = WINDOWS_PROGRAM.captures(command) else { return Ok(None) };
    let program = found.name("program").expect("every match has one");
    let file = program.as_str().trim_matches(['\'', '"']);
    ensure!(
        !has_32_bits(file).unwrap_or(false),
        "{file} is a 32-bit program, which a 64-bit library cannot watch. Build it with 64-bit MinGW."
    );
    let wine = if found.name("wine").is_some() { "" } else { "wine " };
    Ok(Some(format!("{}{wine}{}", &command[..program.start()], &command[program.start()..])))
}

fn has_32_bits(file: &str) -> Option<bool> {
    const HEADER_OFFSET: usize = 0x3C;
    const FOR_I386: &[u8] = b"PE\0\0\x4C\x01";
    let mut start = Vec::new();
    File::open(file).ok()?.take(4096).read_to_end(&mut start).ok()?;
    let header = u32::from_le_bytes(*start.get(HEADER_OFFSET..)?.first_chunk()?);
    Some(start.get(header as usize..)?.starts_with(FOR_I386))
}

/// Wine 8 fails to start a process about once in some hundred times.
pub fn with_second_try<T>(mut start: impl FnMut() -> Result<T>) -> Result<T> {
    start().or_else(|_| process::check_interruption().and_then(|()| start()))
}

/// A Wine installation that no other program uses meanwhile, since Wine ties each to one display.
pub struct Prefix {
    folder: PathBuf,
    _lock: File,
}

impl Prefix {
    /// Takes the first free one in the user's cache, and sets it up if it is new.
    pub fn claim(display: Option<&Display>) -> Result<Self> {
        let quiet = Command::new("wine")
            .arg("--version")
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .status();
        quiet.context("a Windows program needs Wine (on Debian: apt-get install wine wine64)")?;
        let cache = env::var_os("XDG_CACHE_HOME").filter(|it| !it.is_empty()).map(PathBuf::from);
        let cache = cache
            .or_else(|| Some(env::home_dir()?.join(".cache")))
            .context("there is no home folder")?;
        let cache = std::path::absolute(cache.join("glcompare"))?;
        fs::create_dir_all(&cache).with_context(|| format!("cannot make {}", cache.display()))?;
        for number in 1.. {
            let folder = cache.join(format!("wine-{number}"));
            let lock = File::create(folder.with_extension("lock"))?;
            if flock(&lock, FlockOperation::NonBlockingLockExclusive).is_ok() {
                let prefix = Self { folder, _lock: lock };
                return with_second_try(|| prefix.boot(display)).map(|()| prefix);
            }
        }
        unreachable!("one of the numbers is free")
    }

    /// Starts Wine's services, outside the program's time and without the probe.
    fn boot(&self, display: Option<&Display>) -> Result<()> {
        if !self.folder.join("system.reg").exists() {
            eprintln!("Setting Wine up in {}", self.folder.display());
        }
        let mut command = Command::new("wine");
        self.offer_to(command.args(["cmd", "/c", "exit"]));
        display.inspect(|display| display.offer_to(&mut command));
        let mut boot = Group::spawn(&mut command)?;
        loop {
            match boot.status()? {
                Some(status) if status.success() => return Ok(()),
                Some(_) => anyhow::bail!("Wine did not start\n{}", boot.finish()),
                None => process::pause()?,
            }
        }
    }

    pub fn offer_to(&self, command: &mut Command) {
        command.env("WINEPREFIX", &self.folder);
        // Wine would offer to download .NET and a browser, and add to the user's menus.
        let defaults = [
            ("WINEDLLOVERRIDES", "mscoree,mshtml,winemenubuilder.exe="),
            ("WINEDEBUG", "-all,err+module"),
        ];
        command.envs(defaults.into_iter().filter(|(name, _)| env::var_os(name).is_none()));
    }
}

impl Drop for Prefix {
    fn drop(&mut self) {
        for action in ["--kill", "--wait"] {
            let mut server = Command::new("wineserver");
            self.offer_to(server.arg(action).stderr(Stdio::null()));
            _ = server.status();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::command_line;

    #[test]
    fn wine_goes_before_a_windows_program_that_stands_as_a_command() {
        for (command, expected) in [
            ("a.exe", Some("wine a.exe")),
            ("A='b c' ./Lesson.EXE -x", Some("A='b c' wine ./Lesson.EXE -x")),
            ("cd x && 'my lesson.exe'", Some("cd x && wine 'my lesson.exe'")),
            (r"my\ lesson.exe; true", Some(r"wine my\ lesson.exe; true")),
            ("A=1 wine a.exe", Some("A=1 wine a.exe")),
            ("mono a.exe", None),
            ("./a.exec", None),
        ] {
            assert_eq!(command_line(command).unwrap().as_deref(), expected, "{command}");
        }
    }
}
