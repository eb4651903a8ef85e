//! Each demo's frame time on both paths. Name demos as arguments to measure only those.
//!
//! One process draws every frame on both paths in turn, so that other load falls on both alike.

use std::env;

use tests::demo;

const FRAMES: &str = "80";
const ROUNDS: usize = 5;

/// Median milliseconds a frame.
#[derive(Clone, Copy)]
struct Times {
    elapsed: f64,
    processor: f64,
}

/// The times of the core path and of the native one.
fn measure(name: &str) -> [Times; 2] {
    let args = ["--headless", "--compare", "--stats", "--frames", FRAMES];
    let report = demo::succeed(demo::command(name).args(args));
    ["core:", "native:"].map(|path| {
        let line = report.lines().find_map(|line| line.strip_prefix(path)).expect("a --stats line");
        let numbers: Vec<f64> = line.split(' ').filter_map(|word| word.parse().ok()).collect();
        Times { elapsed: numbers[0], processor: numbers[1] }
    })
}

fn main() {
    let chosen: Vec<String> = env::args().skip(1).filter(|arg| !arg.starts_with('-')).collect();
    println!("Milliseconds a frame at 800x600: the middle of {ROUNDS} rounds of {FRAMES} frames\n");
    println!("{:22}{:>24}{:>24}", "", "processor time", "elapsed time");
    println!("{:22}{}", "demo", "    core  native   ratio".repeat(2));

    for name in
        demo::ALL.iter().filter(|name| chosen.is_empty() || chosen.iter().any(|c| c == *name))
    {
        let mut rounds = [(); ROUNDS].map(|()| measure(name));
        let ratio = |[core, native]: &[Times; 2]| core.processor / native.processor;
        rounds.sort_by(|a, b| ratio(a).total_cmp(&ratio(b)));
        let [core, native] = rounds[ROUNDS / 2];
        let columns =
            |core: f64, native: f64| format!("{core:8.2}{native:8.2}{:8.2}", core / native);
        println!(
            "{name:22}{}{}",
            columns(core.processor, native.processor),
            columns(core.elapsed, native.elapsed)
        );
    }
}
