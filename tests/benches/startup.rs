//! The time to the first frame, and the stall when a new state first needs a shader.

use std::time::Instant;

use compat_gl::*;
use tests::{measure, states};

const ROUNDS: usize = 5;
const NEW_STATES: usize = 24;
/// A state that is not among the new ones.
const LIT_AND_TEXTURED: usize = 78;
const FIGURES: [&str; 3] = ["First frame", "Stall, median", "Stall, worst"];

fn milliseconds_since(start: Instant) -> f64 {
    start.elapsed().as_secs_f64() * 1000.0
}

fn frame_time(state: usize) -> f64 {
    let start = Instant::now();
    glClear(GL_COLOR_BUFFER_BIT);
    states::draw(state);
    glFinish();
    milliseconds_since(start)
}

fn print_figures(mode: Mode) {
    let start = Instant::now();
    tests::on(mode, (256, 256), || {
        states::prepare();
        frame_time(LIT_AND_TEXTURED);
        let first_frame = milliseconds_since(start);
        let stall = |state| {
            let first = frame_time(state);
            first - frame_time(state)
        };
        let stalls: Vec<f64> = (1..=NEW_STATES).map(stall).collect();
        assert_eq!(glGetError(), GL_NO_ERROR);
        let worst = stalls.iter().copied().fold(0.0, f64::max);
        println!("{first_frame} {} {worst}", measure::median(stalls));
    });
}

fn main() {
    if let Some((mode, _)) = measure::job() {
        return print_figures(mode);
    }
    let folder = tempfile::tempdir().unwrap();
    let cache = ("MESA_SHADER_CACHE_DIR", folder.path().to_str().unwrap());
    let run = |rounds, is_off| {
        let variables = [cache, ("MESA_SHADER_CACHE_DISABLE", is_off)];
        measure::in_fresh_processes::<{ FIGURES.len() }>(rounds, "", &variables)
    };
    // Fills the cache.
    run(1, "false");

    println!("| Milliseconds | Disk cache | Core | Native | Ratio |\n|---|---|---|---|---|");
    for (cache, is_off) in [("off", "true"), ("warm", "false")] {
        let [core, native] = run(ROUNDS, is_off);
        for ((name, core), native) in FIGURES.into_iter().zip(core).zip(native) {
            println!("| {name} | {cache} | {core:.1} | {native:.1} | {:.2} |", core / native);
        }
    }
}
