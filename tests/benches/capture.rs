//! What `glcompare` costs on 300 frames of a demo. Name demos as arguments, or it takes `terrain`.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use compat_gl::Mode;
use tests::{demo, glcompare};

const FRAMES: &str = "300";
const SCRIPT: &str = "Left*300";

/// The proportional memory of a process and all that it has started, in MB.
fn memory(process: &str) -> f64 {
    let read =
        |file: &str| fs::read_to_string(format!("/proc/{process}/{file}")).unwrap_or_default();
    let status = read("smaps_rollup");
    let own = status
        .lines()
        .find_map(|line| line.strip_prefix("Pss:")?.trim().strip_suffix(" kB")?.parse().ok());
    let children = read(&format!("task/{process}/children"));
    own.unwrap_or(0.0) * 1024e-6 + children.split_whitespace().map(memory).sum::<f64>()
}

/// In MB.
fn disk(path: &Path) -> f64 {
    let inside =
        fs::read_dir(path).into_iter().flatten().flatten().map(|entry| disk(&entry.path()));
    inside.sum::<f64>() + path.metadata().map_or(0.0, |file| file.len() as f64 * 1e-6)
}

/// The seconds that a command takes, and the peak of its memory and the folder's files together.
fn measure(command: &mut Command, folder: &Path) -> [f64; 2] {
    let (start, mut peak) = (Instant::now(), 0.0_f64);
    let mut child =
        command.env("TMPDIR", folder).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    while child.try_wait().unwrap().is_none() {
        peak = peak.max(memory(&child.id().to_string()) + disk(folder));
        thread::sleep(Duration::from_millis(200));
    }
    assert!(child.wait().unwrap().success(), "{command:?}");
    [start.elapsed().as_secs_f64(), peak]
}

fn main() {
    let mut names: Vec<String> = env::args().skip(1).filter(|arg| !arg.starts_with('-')).collect();
    names.extend(names.is_empty().then(|| "terrain".to_owned()));
    println!(
        "{:22}{:>10}{:>12}{:>8}{:>10}{:>14}{:>10}",
        "demo", "alone, s", "compared, s", "ratio", "alone, MB", "compared, MB", "added"
    );
    for name in names {
        let folder = tempfile::tempdir().unwrap();
        let alone = |more: &[&str]| {
            let flags = [&["--frames", FRAMES, "--input", SCRIPT], more].concat();
            let [core, native] = [Mode::Core, Mode::Native]
                .map(|mode| measure(&mut demo::headless(&name, mode, &flags), folder.path()));
            [0, 1].map(|i| core[i] + native[i])
        };
        // `--stats` waits for each frame. Otherwise the driver piles them up, which would flatter us.
        let ([time, _], [_, space]) = (alone(&[]), alone(&["--stats"]));

        let program = format!(
            "{} --headless --input '{SCRIPT}'",
            glcompare::quoted(demo::command(&name).get_program().as_ref())
        );
        let mut command = glcompare::command(&program, &program, &folder.path().join("report"));
        // The programs open no window, so they need no Xvfb here either.
        let [compared_time, compared_space] =
            measure(command.env("DISPLAY", ":none").args(["--frames", FRAMES]), folder.path());
        let (ratio, added) = (compared_time / time, compared_space - space);
        println!(
            "{name:22}{time:10.1}{compared_time:12.1}{ratio:8.2}{space:10.0}{compared_space:14.0}{added:10.0}"
        );
    }
}
