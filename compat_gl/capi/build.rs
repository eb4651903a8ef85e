//! Declares the symbol version that `src/later.rs` uses.

use std::env::var;
use std::path::Path;
use std::process::Command;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=versions.map");
    if var("CARGO_CFG_TARGET_OS")? != "linux" {
        return Ok(());
    }
    // GNU ld takes no version script beside rustc's own. LLD does, and comes with Rust.
    let sysroot = Command::new(var("RUSTC")?).args(["--print", "sysroot"]).output()?.stdout;
    let tools = Path::new(str::from_utf8(&sysroot)?.trim()).join("lib/rustlib").join(var("HOST")?);
    let script = Path::new(&var("CARGO_MANIFEST_DIR")?).join("versions.map");
    println!("cargo::rustc-cdylib-link-arg=-B{}", tools.join("bin/gcc-ld").display());
    println!("cargo::rustc-cdylib-link-arg=-fuse-ld=lld");
    println!("cargo::rustc-cdylib-link-arg=-Wl,--version-script={}", script.display());
    Ok(())
}
