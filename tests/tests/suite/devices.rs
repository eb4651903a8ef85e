//! The choice between the core profile and OpenGL ES, and windows that lack what a program asks for.

use std::process::Command;

use compat_gl::*;
use engine::{Size, frame, image::Image};
use tests::{DriverContext, demo, picture, picture_on};

/// A driver whose only modern contexts are those of OpenGL ES 3.0.
const ES_ONLY: [(&str, &str); 3] = [
    ("MESA_GL_VERSION_OVERRIDE", "2.1"),
    ("MESA_GLSL_VERSION_OVERRIDE", "120"),
    ("MESA_GLES_VERSION_OVERRIDE", "3.0"),
];

fn last_picture(command: &mut Command) -> Image {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("last.png");
    demo::succeed(command.args(["--size", "200x150", "--screenshot"]).arg(&file));
    Image::open(&file).unwrap()
}

#[test]
fn each_program_takes_es_by_itself_and_draws_the_legacy_picture() {
    for name in demo::ALL {
        let args = ["--headless", "--compare", "--size", "400x300", "--input", "Left*4,Up*3,F2"];
        let report = demo::succeed(demo::command(name).envs(ES_ONLY).args(args));
        assert!(report.starts_with("es and native match"), "{name}: {report}");
    }
}

#[test]
fn the_flag_or_the_variable_forces_a_device() {
    let compare = || {
        let mut command = demo::command("flag");
        command.args(["--headless", "--compare", "--size", "200x150"]);
        command
    };
    for forced in [compare().args(["--gl", "es"]), compare().env("COMPAT_GL_DEVICE", "es")] {
        assert!(demo::succeed(forced).starts_with("es and native match"));
    }
    let mut core = compare();
    demo::assert_refused(core.envs(ES_ONLY).env("COMPAT_GL_DEVICE", "core"), &["3.3 core"]);
    demo::assert_refused(compare().env("COMPAT_GL_DEVICE", "vulkan"), &["core or es", "vulkan"]);
}

#[test]
fn any_display_mode_draws_on_either_device() {
    let draw = |mode: &str, path: &str| {
        let mut command = demo::command("examples/display_mode");
        // It has no multisampling, and no window of EGL has a front or an accumulation buffer.
        command.env("GALLIUM_DRIVER", "softpipe").env("MODE", mode);
        last_picture(command.args(["--headless", "--gl", path]))
    };
    let plain = draw("double", "native");
    let mut halved = plain.clone();
    for pixel in halved.rgba.chunks_mut(4) {
        pixel[..3].iter_mut().for_each(|channel| *channel /= 2);
    }
    for path in ["core", "es"] {
        for mode in ["single", "double,samples", "single,accum", "double,accum,samples"] {
            let expected = if mode.contains("accum") { &halved } else { &plain };
            picture::assert_match(&format!("{mode} on {path}"), &draw(mode, path), expected);
        }
    }
}

#[test]
fn a_context_of_glow_can_carry_the_emulation() {
    const SIZE: Size = Size::new(64, 64);
    let draw = || {
        glClear(GL_COLOR_BUFFER_BIT);
        [GL_LIGHTING, GL_LIGHT0].into_iter().for_each(glEnable);
        glutSolidTeapot(0.5);
    };
    let reference = picture_on(Mode::Native, SIZE, draw);
    let _driver_context = DriverContext::new(Mode::Core, SIZE, None);
    // SAFETY: the driver's context is current, and outlives the two.
    let context = unsafe { Context::from_glow(glow::Context::from_loader_function(tests::loader)) };
    assert!(context.is_ok());
    draw();
    picture::assert_match("from glow", &frame::read(SIZE), &reference);
}
