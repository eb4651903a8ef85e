//! How the explorer's frames, memory and start grow with the map.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;
use std::{fs, hint::black_box};

use tests::{demo, hills::hills, measure::median};

const SMALL: usize = 1025;
const LARGE: usize = 8193;
const WAVELENGTH: usize = 256;
const ROUNDS: usize = 3;
/// Each way of travel, with the keys that keep its view moving.
const TOURS: [(&str, &str); 3] =
    [("Orbit", "Left*40"), ("Buggy", "B,Up*9,Right*72"), ("Aircraft", "F,Left*9,0*30")];

/// A large map, and a small one that has every `step`th sample of its middle.
fn write_maps(folder: &Path, step: usize) -> [PathBuf; 2] {
    let heights = hills(LARGE, LARGE, step * WAVELENGTH);
    [(SMALL, step), (LARGE, 1)].map(|(side, stride)| {
        let place = |i: usize| LARGE / 2 + i * stride - side / 2 * stride;
        let samples = (0..side * side).map(|i| heights[place(i / side) * LARGE + place(i % side)]);
        let file = folder.join(format!("hills_{side}_{step}.r16"));
        fs::write(&file, samples.flat_map(u16::to_le_bytes).collect::<Vec<u8>>()).unwrap();
        file
    })
}

fn explorer(map: &Path, args: &[&str]) -> Command {
    let mut command = demo::command("explorer");
    command.arg(map).args(["--headless", "--size", "1280x720"]).args(args);
    command
}

/// The median frame's milliseconds of processor time, and the run's peak of resident megabytes.
fn tour(map: &Path, args: &[&str]) -> [f64; 2] {
    let explorer = explorer(map, args);
    let mut timed = Command::new("time");
    timed.args(["--format=%M", "--output=/dev/stdout"]).arg(explorer.get_program());
    let report = demo::succeed(timed.args(explorer.get_args()).arg("--stats"));
    let numbers: Vec<f64> =
        report.split_whitespace().filter_map(|word| word.parse().ok()).collect();
    [numbers[1], numbers[numbers.len() - 1] * 1024.0 / 1e6]
}

fn milliseconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1000.0
}

fn read_and_scan(map: &Path) {
    let bytes = fs::read(map).unwrap();
    let heights = bytes.as_chunks().0.iter().map(|&pair| u16::from_le_bytes(pair));
    black_box(
        heights.fold((u16::MAX, 0), |(low, high), height| (low.min(height), high.max(height))),
    );
}

fn print_frames(kinds: &[(&str, [PathBuf; 2])]) {
    println!(
        "| Travel | Larger map | ms at 1,025 | ms at 8,193 | Ratio | Peak MB at 8,193 |\n|---|---|---|---|---|---|"
    );
    for (travel, keys) in TOURS {
        for (kind, maps) in kinds {
            let mut rounds =
                [(); ROUNDS].map(|()| maps.each_ref().map(|map| tour(map, &["--input", keys])));
            let ratio = |[small, large]: &[[f64; 2]; 2]| large[0] / small[0];
            rounds.sort_by(|a, b| ratio(a).total_cmp(&ratio(b)));
            let middle @ [[small, _], [large, _]] = &rounds[ROUNDS / 2];
            let peak = rounds.iter().map(|[_, large]| large[1]).fold(0.0, f64::max);
            println!(
                "| {travel} | {kind} | {small:.0} | {large:.0} | {:.2} | {peak:.0} |",
                ratio(middle)
            );
        }
    }
}

fn print_start(map: &Path) {
    let rounds = [(); 5].map(|()| {
        [
            milliseconds(|| read_and_scan(map)),
            milliseconds(|| _ = demo::succeed(&mut explorer(map, &[]))),
        ]
    });
    let [scan, first] = [0, 1].map(|i| median(rounds.map(|round| round[i])));
    println!("\n| ms to read and scan | ms to the first frame | Ratio |\n|---|---|---|");
    println!("| {scan:.0} | {first:.0} | {:.1} |", first / scan);
}

fn print_speed_up(maps: [(&str, &Path); 2]) {
    println!("\n| Side | ms with every triangle | ms by default | Speed-up |\n|---|---|---|---|");
    for (side, map) in maps {
        let [every, _] = tour(map, &["--frames", "3", "--tolerance", "0"]);
        let [usual, _] = tour(map, &["--frames", "9"]);
        println!("| {side} | {every:.0} | {usual:.0} | {:.1} |", every / usual);
    }
}

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let kinds = [("More hills", 1), ("Finer samples", 8)]
        .map(|(kind, step)| (kind, write_maps(folder.path(), step)));
    let (_, [small, large]) = &kinds[0];
    print_frames(&kinds);
    print_start(large);
    print_speed_up([("1,025", small), ("8,193", large)]);
}
