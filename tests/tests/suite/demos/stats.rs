//! What `--stats` prints.

use std::process::Command;

use compat_gl::Mode;
use tests::demo::{self, headless, succeed};
use tests::glcompare;

const CALLS: &str = "legacy calls a frame";
const DRAWS: &str = "real draws a frame";

/// The figures of the lines whose words start with `label`.
fn figures(report: &str, label: &str) -> Vec<f64> {
    let lines = report.lines().filter_map(|line| line.trim_start().split_once(' '));
    lines.filter(|(_, words)| words.starts_with(label)).map(|(n, _)| n.parse().unwrap()).collect()
}

#[track_caller]
fn assert_complete(report: &str) {
    let (&[core, native], &[draws]) = (&figures(report, CALLS)[..], &figures(report, DRAWS)[..])
    else {
        panic!("expected calls for both paths, and draws for one: {report}");
    };
    assert!(core == native && draws >= 1.0 && draws < core, "{report}");
    assert!(!figures(report, "batches ended by: ").is_empty(), "{report}");
    assert_eq!(report.matches("ms elapsed").count(), 2, "{report}");
}

#[test]
fn every_demo_tells_its_calls_draws_and_breaks() {
    for name in demo::ALL {
        let args = ["--headless", "--compare", "--stats", "--size", "160x120"];
        assert_complete(&succeed(demo::command(name).args(args)));
    }
}

#[test]
fn so_does_a_glut_program() {
    let port = glcompare::build_example("cube");
    let line = format!("{port} --headless --compare --stats --frames 3");
    assert_complete(&succeed(Command::new("sh").args(["-c", &line])));
}

#[test]
fn the_calls_are_those_that_a_frame_adds_to_the_trace() {
    let traced = |frames| {
        let trace = demo::trace("flag", &["--frames", frames]);
        trace.lines().filter(|line| line.starts_with("gl") && !line.starts_with("glu")).count()
    };
    let report = succeed(&mut headless("flag", Mode::Core, &["--stats", "--frames", "3"]));
    assert_eq!(figures(&report, CALLS), [(traced("3") - traced("2")) as f64]);
}
