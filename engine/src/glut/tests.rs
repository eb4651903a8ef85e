//! Whole runs of the loop, without a display.

use std::{any::Any, cell::RefCell, fmt::Display};

use clap::Parser;

use super::{session::Session, *};
use crate::image::{Image, PcxFormat};
use crate::shell;

thread_local! {
    static LOG: RefCell<Vec<String>> = RefCell::default();
}

fn log(what: impl Display) {
    LOG.with_borrow_mut(|log| log.push(format!("{what}@{}", glutGet(GLUT_ELAPSED_TIME))));
}

/// The exit code and the log of a run.
fn run<S: Any>(
    mode: u32,
    flags: &str,
    mut set_up: impl FnMut() -> S,
) -> Result<(ExitCode, String)> {
    let _turn = shell::take_turn();
    let line = format!("test --headless --size 8x4 {flags}");
    let options = shell::Options::parse_from(line.split_whitespace());
    let mut session = Session::new();
    session.display_mode = mode;
    let code = main_loop::run("test", &options, session, || Ok(set_up()))?;
    Ok((code, LOG.take().join(" ")))
}

fn log_of<S: Any>(flags: &str, set_up: impl FnMut() -> S) -> String {
    run(GLUT_DOUBLE, flags, set_up).unwrap().1
}

fn display() {
    log("display");
    glutSwapBuffers();
}

fn timer(value: i32) {
    log(format!("timer{value}"));
}

#[test]
fn a_pass_runs_input_timers_reshape_display_and_idle() {
    let log = log_of("--input a --frames 2", || {
        glutDisplayFunc(display);
        glutReshapeFunc(|width: i32, height: i32| log(format!("{width}x{height}")));
        glutKeyboardFunc(|key: u8, _: i32, _: i32| log(key as char));
        glutTimerFunc(0, timer, 1);
        glutIdleFunc(|| {
            log("idle");
            glutPostRedisplay();
        });
    });
    assert_eq!(log, "a@0 timer1@0 8x4@0 display@0 idle@20 display@20");
}

#[test]
fn timers_run_in_order_and_nothing_is_drawn_unasked() {
    let log = log_of("--frames 9", || {
        glutDisplayFunc(display);
        for (delay, value) in [(500, 4), (15, 2), (15, 3), (5, 1)] {
            glutTimerFunc(delay, timer, value);
        }
        glutTimerFunc(70, |_: i32| (0..3).for_each(|_| glutPostRedisplay()), 0);
    });
    assert_eq!(log, "display@0 timer1@20 timer2@20 timer3@20 display@70 timer4@500");
}

#[test]
fn the_idle_callback_may_draw_and_remove_itself() {
    let log = log_of("--frames 9", || {
        glutIdleFunc(|left: &mut i32| {
            display();
            *left -= 1;
            if *left == 0 {
                glutIdleFunc(NULL);
            }
        });
        3
    });
    assert_eq!(log, "display@0 display@20 display@40");
}

#[test]
fn waiting_moves_the_clock() {
    let log = log_of("", || {
        while glutGet(GLUT_ELAPSED_TIME) < 3 {}
        usleep(40_000);
        glutDisplayFunc(display);
    });
    assert_eq!(log, "display@43");
}

#[test]
fn scripted_keys_reach_a_program_that_does_not_draw() {
    let log = log_of("--input Left*2,q,Escape,z", || {
        glutIgnoreKeyRepeat(true);
        glutIdleFunc(|| {});
        glutSpecialFunc(|key: i32, _: i32, _: i32| log(key));
        glutSpecialUpFunc(|key: i32, _: i32, _: i32| log(-key));
        glutKeyboardUpFunc(|key: u8, _: i32, _: i32| log(key as char));
        glutKeyboardFunc(|key: u8, _: i32, _: i32| match key {
            27 => glutLeaveMainLoop(),
            _ => log(key as char),
        });
    });
    assert_eq!(log, "100@0 -100@0 q@0 q@0");
}

#[test]
fn compared_copies_each_have_their_state_clock_and_random_numbers() {
    for (reds, code) in [([1.0_f32, 1.0], ExitCode::SUCCESS), ([1.0, 0.5], ExitCode::FAILURE)] {
        let mut reds = reds.into_iter();
        let outcome = run(GLUT_DOUBLE, "--compare --frames 2", || {
            glutIdleFunc(|red: &mut f32| {
                log(rand() % 100);
                glClearColor(*red, 0.0, 0.0, 1.0);
                glClear(GL_COLOR_BUFFER_BIT);
                glutSwapBuffers();
            });
            reds.next().unwrap()
        });
        assert_eq!(outcome.unwrap(), (code, "83@0 83@0 86@20 86@20".into()));
    }
}

#[test]
fn a_single_buffered_picture_builds_up_a_flush_at_a_time() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("frame.png");
    let flags = format!("--frames 3 --screenshot {}", file.display());
    let paint_a_column = |x: &mut GLfloat| {
        glRectf(*x, -1.0, *x + 0.25, 1.0);
        glFlush();
        *x += 0.5;
    };
    run(GLUT_SINGLE, &flags, || {
        glClear(GL_COLOR_BUFFER_BIT);
        glutIdleFunc(paint_a_column);
        -1.0_f32
    })
    .unwrap();
    let reds: Vec<u8> = Image::open(&file).unwrap().rgba.into_iter().step_by(4).take(8).collect();
    assert_eq!(reds, [255, 0, 255, 0, 255, 0, 0, 0]);
}

#[test]
fn a_file_that_the_program_reads_is_not_overwritten_by_its_screenshot() {
    let folder = tempfile::tempdir().unwrap();
    let texture =
        Image { width: 1, height: 1, rgba: vec![9; 4] }.encode_pcx(PcxFormat::RGB).unwrap();
    for moment in ["before", "set_up", "display"] {
        let path = folder.path().join(format!("{moment}.png"));
        std::fs::write(&path, &texture).unwrap();
        let file = path.clone();
        let load_at = move |now| _ = (now == moment).then(|| load_image(&file).unwrap());
        load_at("before");
        let outcome = run(GLUT_DOUBLE, &format!("--screenshot {}", path.display()), || {
            load_at("set_up");
            let load_at = load_at.clone();
            glutDisplayFunc(move || {
                load_at("display");
                display();
            });
        });
        assert!(outcome.unwrap_err().to_string().contains("would overwrite the input"));
        assert_eq!(LOG.take().is_empty(), moment != "display", "{moment}");
        assert_eq!(std::fs::read(&path).unwrap(), texture, "{moment}");
    }
}

#[test]
fn a_program_may_read_its_own_screenshot_and_take_it_again() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("frame.png");
    for _ in 0..2 {
        log_of(&format!("--screenshot {}", path.display()), || glutDisplayFunc(display));
        assert_eq!(Image::open(&path).unwrap().width, 8);
    }
}

#[test]
fn a_callback_for_another_state_is_named() {
    let error = run(GLUT_DOUBLE, "", || glutDisplayFunc(|_: &mut u8| {})).unwrap_err();
    assert_eq!(error.to_string(), "a callback takes `&mut u8`, but the state is `()`");
}

#[test]
fn a_comparison_without_a_frame_is_no_match() {
    let error = run(GLUT_DOUBLE, "--compare", || glutDisplayFunc(glFlush)).unwrap_err();
    assert_eq!(error.to_string(), "there is no frame to compare: none was drawn");
}
