//! The porting guide's listings are programs that build, and that agree.

use std::path::Path;

use tests::glcompare::{assert_exits, build_example, command, compile_c};

const GUIDE: &str = include_str!("../../../docs/porting.md");

fn listings(language: &str) -> Vec<&'static str> {
    let blocks = GUIDE.split("```").skip(1).step_by(2);
    blocks.filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n')).collect()
}

#[test]
fn the_listings_are_the_files_that_are_built() {
    assert_eq!(listings("c"), [include_str!("../../examples/teapot/main.c")]);
    assert_eq!(listings("rust"), [include_str!("../../examples/teapot/main.rs")]);
}

#[test]
fn the_port_agrees_with_its_original() {
    let folder = tempfile::tempdir().unwrap();
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/teapot/main.c");
    let (original, port) = (compile_c(&source, folder.path()), build_example("teapot"));
    assert_exits(&mut command(&original, &port, &folder.path().join("report")), 0);
}
