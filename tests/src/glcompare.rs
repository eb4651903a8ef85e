//! Builds originals, ports and the drop-in library, and runs `glcompare` on them.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::{fs, io::ErrorKind, os::unix::fs::symlink};

use crate::demo::{self, profile_folder};

/// A folder like `target/libgl`, freshly built in the tests' own profile.
pub fn library() -> &'static Path {
    static FOLDER: LazyLock<PathBuf> = LazyLock::new(|| {
        demo::build();
        let folder = profile_folder().join("libgl");
        fs::create_dir_all(&folder).unwrap();
        let names = [
            "libGL.so.1",
            "libGL.so",
            "libOpenGL.so.0",
            "libOpenGL.so",
            "libGLX.so.0",
            "libGLX.so",
            "libEGL.so.1",
            "libEGL.so",
        ];
        let drop_in = names.map(|name| ("libcompat_gl_capi.so", name));
        let probe = "libcompat_gl_probe.so";
        for (file, name) in drop_in.into_iter().chain([(probe, probe)]) {
            if let Err(error) = symlink(Path::new("..").join(file), folder.join(name)) {
                assert_eq!(error.kind(), ErrorKind::AlreadyExists, "{name}: {error}");
            }
        }
        folder
    });
    &FOLDER
}

/// The folder of an example of the `demos` package.
pub fn example_folder(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../demos/examples").join(name)
}

/// Compiles a C program that uses GL, GLU and GLUT into `folder`, and returns its shell command.
#[track_caller]
pub fn compile_c(source: &Path, folder: &Path) -> String {
    let program = folder.join(source.file_stem().unwrap());
    let mut compiler = Command::new("cc");
    // Fused multiplications would round differently from Rust's.
    compiler
        .args(["-g", "-O1", "-ffp-contract=off", "-Wall", "-Werror", "-o"])
        .arg(&program)
        .arg(source);
    demo::succeed(compiler.args(["-lglut", "-lGLU", "-lGL", "-lm"]));
    quoted(&program)
}

/// Builds an example of the `demos` package, and returns its shell command.
#[track_caller]
pub fn build_example(name: &str) -> String {
    quoted(&example_file(name))
}

/// Builds the workspace's examples, and returns the path of one's file.
pub fn example_file(name: &str) -> PathBuf {
    demo::build();
    profile_folder().join("examples").join(name)
}

/// Builds the example that needs no SDL2, and returns its shell command.
pub fn build_winit_example() -> String {
    demo::build();
    quoted(&profile_folder().join("winit_example"))
}

/// A path as one word of a shell command.
pub fn quoted(path: &Path) -> String {
    format!("'{}'", path.to_str().unwrap().replace('\'', r"'\''"))
}

/// The command that compares two shell commands on a private display, and reports into `out`.
pub fn command(original: &str, port: &str, out: &Path) -> Command {
    let mut command = demo::command("glcompare");
    command.args(["--original", original, "--port", port]);
    command.arg("--out").arg(out).arg("--lib").arg(library());
    command
}

/// Asserts that `command` exits with `status`, and returns its stdout and stderr.
#[track_caller]
pub fn assert_exits(command: &mut Command, status: i32) -> String {
    let output = command.output().unwrap();
    let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert_eq!(output.status.code(), Some(status), "{command:?}\n{text}");
    text
}
