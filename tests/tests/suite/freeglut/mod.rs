//! Pictures from the installed freeglut, to hold ours against.

use std::path::Path;
use std::process::Command;

use compat_gl::*;
use engine::{Size, frame, image::Image};

pub const SIDE: i32 = 256;
pub const SIZE: Size = Size::new(SIDE as u32, SIDE as u32);

/// What `reference.c` draws for each request.
pub fn pictures(requests: impl IntoIterator<Item = String>) -> Vec<Image> {
    let folder = tempfile::tempdir().unwrap();
    let program = folder.path().join("reference");
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/suite/freeglut/reference.c");
    run(Command::new("cc").arg(source).arg("-o").arg(&program).args(["-lglut", "-lGL"]));

    let requests: Vec<String> = requests.into_iter().collect();
    let pixels = run(Command::new("xvfb-run").arg("-a").arg(program).args(&requests));
    let bytes = (4 * SIDE * SIDE) as usize;
    assert_eq!(pixels.len(), requests.len() * bytes, "one picture for each request");
    let image = |rgba: &[u8]| Image { width: SIZE.width, height: SIZE.height, rgba: rgba.to_vec() };
    pixels.chunks(bytes).map(image).collect()
}

/// What `draw` gives from the state that `reference.c` starts each picture in.
pub fn our_picture(draw: impl FnOnce()) -> Image {
    glPushAttrib(GL_ALL_ATTRIB_BITS);
    for matrix in [GL_PROJECTION, GL_MODELVIEW] {
        glMatrixMode(matrix);
        glLoadIdentity();
    }
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    draw();
    glPopAttrib();
    assert_eq!(glGetError(), GL_NO_ERROR);
    frame::read(SIZE)
}

fn run(command: &mut Command) -> Vec<u8> {
    let output = command.output().expect("cc and xvfb-run are installed");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}
