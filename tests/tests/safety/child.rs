//! Runs a piece of a test in another process, under a checker.

use std::env;
use std::process::Command;

use compat_gl::Mode;

pub const MODES: [Mode; 2] = [Mode::Core, Mode::Native];

const JOB: &str = "SAFETY_JOB";
const DONE: &str = "the job is done";
/// A child that hangs is a failure too.
const SECONDS: &str = "300";
/// So that huge textures and buffers fail to allocate, and leave the machine alone.
const GUARDED_MEMORY: u64 = 1 << 30;
/// Valgrind needs room for its own records.
const CHECKED_MEMORY: u64 = 4 << 30;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Checker {
    /// Fast, and sees only the blocks that Rust allocates. It uses the default driver.
    GuardPages,
    /// Valgrind, which sees the driver's blocks too. It uses softpipe, which generates no code.
    Memcheck,
}

/// In a child, does its job with `work` and exits. A test calls this first.
pub fn serve(work: impl FnOnce(Mode, &str)) {
    let Ok(job) = env::var(JOB) else { return };
    let [checker, mode, job] = job.splitn(3, ' ').collect::<Vec<_>>()[..] else { panic!("{job}") };
    if checker == "GuardPages" {
        crate::guard_pages::switch_on();
    }
    // Any thread's panic ends the child, even one that the library would catch.
    std::panic::set_hook(Box::new(|panic| {
        eprintln!("{panic}");
        std::process::abort();
    }));
    work(if mode == "Core" { Mode::Core } else { Mode::Native }, job);
    println!("{DONE}");
    std::process::exit(0);
}

/// What a child printed.
pub struct Report {
    pub has_passed: bool,
    pub output: String,
    /// Its exit status and standard error.
    pub fault: String,
}

/// Starts the running test again, where [`serve`] gets `job`.
pub fn run(checker: Checker, mode: Mode, job: &str) -> Report {
    let memory = if checker == Checker::Memcheck { CHECKED_MEMORY } else { GUARDED_MEMORY };
    let mut command = Command::new("prlimit");
    command.args([&format!("--data={memory}"), "timeout", SECONDS]);
    if checker == Checker::Memcheck {
        // Reading what `glBufferData` left undefined is legal.
        command.args(["valgrind", "--quiet", "--undef-value-errors=no", "--redzone-size=128"]);
        command.args(["--error-exitcode=1", "--exit-on-first-error=yes", "--fair-sched=yes"]);
        command.arg(concat!(
            "--suppressions=",
            env!("CARGO_MANIFEST_DIR"),
            "/tests/safety/loader.supp"
        ));
        command.envs([("GALLIUM_DRIVER", "softpipe"), ("DRAW_USE_LLVM", "0")]);
    }
    let test = std::thread::current().name().expect("a test's thread has its name").to_owned();
    command.arg(env::current_exe().unwrap()).args([&test, "--exact", "--nocapture"]);
    command.env("COMPAT_GL_DEBUG", "0");
    let result = command.env(JOB, format!("{checker:?} {mode:?} {job}")).output().unwrap();
    let [output, errors] =
        [&result.stdout, &result.stderr].map(|text| String::from_utf8_lossy(text));
    Report {
        has_passed: result.status.success() && output.contains(DONE),
        output: output.into_owned(),
        fault: format!("{}\n{errors}", result.status),
    }
}
