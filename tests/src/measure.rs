//! What the benchmarks share.

use std::process::Command;
use std::{env, fs};

use compat_gl::Mode;

use crate::demo;

/// Holds a child's path and task.
const JOB: &str = "BENCH_JOB";

/// A field of this process's `/proc` status that is a size, such as `VmRSS`.
pub fn memory_kib(field: &str) -> f64 {
    let status = fs::read_to_string("/proc/self/status").expect("Linux tells memory use");
    let line = status.lines().find_map(|line| line.strip_prefix(field)).expect("a known field");
    line.trim_matches(|c: char| !c.is_ascii_digit()).parse().expect("a number")
}

/// The middle value, or the upper of the two.
pub fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// The path and task that [`in_fresh_processes`] gave this process, if it started it.
pub fn job() -> Option<(Mode, String)> {
    let job = env::var(JOB).ok()?;
    let (mode, task) = job.split_once(' ')?;
    Some((if mode == "Core" { Mode::Core } else { Mode::Native }, task.to_owned()))
}

/// Runs this program again for each round and path in turn. Each run prints `N` figures.
///
/// Returns their medians, for the core path and for the native one.
pub fn in_fresh_processes<const N: usize>(
    rounds: usize,
    task: &str,
    variables: &[(&str, &str)],
) -> [[f64; N]; 2] {
    let run = |mode: Mode| -> Vec<f64> {
        let mut command = Command::new(env::current_exe().unwrap());
        command.env(JOB, format!("{mode:?} {task}")).envs(variables.iter().copied());
        let output = demo::succeed(&mut command);
        output.split_whitespace().map(|figure| figure.parse().expect("a number")).collect()
    };
    let rounds: Vec<_> = (0..rounds).map(|_| [Mode::Core, Mode::Native].map(run)).collect();
    [0, 1].map(|path| std::array::from_fn(|i| median(rounds.iter().map(|round| round[path][i]))))
}
