//! Runs the demos' binaries as a user would, without a display.

use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::{env, fs, sync::Once};

use compat_gl::Mode;
use engine::image::Image;

use crate::picture;

/// Makes Mesa hand out forward-compatible core contexts only, so no legacy call can slip through.
pub const CORE_ONLY: (&str, &str) = ("MESA_GL_VERSION_OVERRIDE", "3.3FC");

/// Every binary that takes the common flags.
pub const ALL: &[&str] = &[
    "terrain",
    "terrain_multitexture",
    "terrain_buggy",
    "multitexture",
    "pcx_viewer",
    "skybox",
    "flag",
    "flight",
    "terrain_lighting",
    "explorer",
];

/// The command for a binary of the `demos` package, freshly built.
pub fn command(name: &str) -> Command {
    build();
    let mut command = Command::new(profile_folder().join(name));
    for variable in [CORE_ONLY.0, "COMPAT_GL_TRACE", "DISPLAY", "WAYLAND_DISPLAY"] {
        command.env_remove(variable);
    }
    command
}

/// Builds every library, binary and example once, in the tests' own profile.
pub(crate) fn build() {
    static BUILD: Once = Once::new();
    BUILD.call_once(|| {
        let mut build = Command::new(env!("CARGO"));
        // The whole workspace gives the dependencies the features that `make test` built them with.
        build.args(["build", "--quiet", "--workspace", "--lib", "--bins", "--examples"]);
        build.args(profile_folder().ends_with("release").then_some("--release"));
        succeed(build.current_dir(env!("CARGO_MANIFEST_DIR")));
    });
}

/// The command for a headless run on one path. The core path gets no legacy profile to lean on.
pub fn headless(name: &str, mode: Mode, args: &[&str]) -> Command {
    let mut command = command(name);
    command.arg("--headless").args(args);
    match mode {
        Mode::Core => command.env(CORE_ONLY.0, CORE_ONLY.1),
        Mode::Native => command.args(["--gl", "native"]),
    };
    command
}

/// Runs `command`, which must exit with 0 and raise no OpenGL error, and returns what it printed.
#[track_caller]
pub fn succeed(command: &mut Command) -> String {
    let Output { status, stdout, stderr } = command.output().unwrap();
    let stderr = String::from_utf8_lossy(&stderr);
    assert!(
        status.success() && !stderr.contains("OpenGL error"),
        "{command:?}: {status}\n{stderr}"
    );
    String::from_utf8(stdout).unwrap()
}

/// Asserts that `command` exits with 2 and a message that holds each of `words`.
#[track_caller]
pub fn assert_refused(command: &mut Command, words: &[&str]) {
    let Output { status, stderr, .. } = command.output().unwrap();
    let stderr = String::from_utf8_lossy(&stderr);
    assert_eq!(status.code(), Some(2), "{command:?}\n{stderr}");
    assert!(words.iter().all(|word| stderr.contains(word)), "expected {words:?} in: {stderr}");
}

/// The last frame of a headless run.
#[track_caller]
pub fn screenshot(name: &str, mode: Mode, args: &[&str]) -> Image {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("frame.png");
    succeed(headless(name, mode, args).arg("--screenshot").arg(&file));
    Image::open(&file).unwrap()
}

/// The calls of a headless run on the core path, one a line.
#[track_caller]
pub fn trace(name: &str, args: &[&str]) -> String {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("trace.txt");
    succeed(headless(name, Mode::Core, args).env("COMPAT_GL_TRACE", &file));
    fs::read_to_string(file).unwrap()
}

/// Asserts that a demo ends on the same picture on both paths, and returns it.
#[track_caller]
pub fn assert_same_on_both_paths(name: &str, args: &[&str]) -> Image {
    let [core, native] = [Mode::Core, Mode::Native].map(|mode| screenshot(name, mode, args));
    picture::assert_match(&format!("{name} {}", args.join(" ")), &core, &native);
    native
}

/// `target/release` or `target/debug`: tests and benchmarks run from its `deps` folder.
pub(crate) fn profile_folder() -> PathBuf {
    env::current_exe().unwrap().ancestors().nth(2).map(Path::to_owned).unwrap()
}
