//! `glcompare`, which installs with the demos. All of it is in `compat_gl/compare`.

fn main() -> std::process::ExitCode {
    compat_gl_compare::main()
}
