//! `glcompare`, which installs with the demos. All of it is in `compat_gl/compare`.

fn main() -> std::process::ExitCode {
    #[cfg(target_os = "linux")]
    return compat_gl_compare::main();
    #[cfg(not(target_os = "linux"))]
    engine::shell::fail("glcompare", &anyhow::anyhow!("the drop-in library works on Linux only"))
}
