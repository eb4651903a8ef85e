//! The window: what to open, how to change it, and when to draw it.

use anyhow::Result;
use compat_gl::GLenum;

use super::constants::*;
use super::session;
use crate::Size;
use crate::shell::{Options, Stage};

/// A change to the window, which the loop makes after the current pass.
#[derive(Clone)]
pub(super) enum Request {
    Title(String),
    Size(Size),
    Position(i32, i32),
    FullScreen,
}

impl Request {
    pub fn apply<P>(
        self,
        stage: &mut Stage<P>,
        title: &mut String,
        options: &Options,
    ) -> Result<()> {
        match self {
            Self::Title(text) => *title = text.replace('\0', ""),
            // An offscreen window cannot change.
            _ if options.headless => {}
            Self::FullScreen => stage.window.fill_screen()?,
            Self::Size(size) => stage.request_size(size)?,
            Self::Position(x, y) => stage.window.set_position(x, y),
        }
        Ok(())
    }
}

fn request(request: Request) {
    session::with(|session| session.requests.push(request));
}

fn size_of(width: i32, height: i32) -> Size {
    let [width, height] = [width, height].map(|side| side.clamp(1, Size::MAX_SIDE as i32) as u32);
    Size::new(width, height)
}

/// Chooses the window's buffers, such as `GLUT_DOUBLE | GLUT_DEPTH`, before the loop starts.
///
/// The default is `GLUT_SINGLE | GLUT_DEPTH`.
pub fn glutInitDisplayMode(mode: u32) {
    session::with(|session| {
        if session.outlet.is_none() {
            session.display_mode = mode;
        }
    });
}

/// Sets the size to use when `--size` is not given, up to 8192 a side. The default is 300 by 300.
pub fn glutInitWindowSize(width: i32, height: i32) {
    session::with(|session| session.initial_size = Some(size_of(width, height)));
}

/// Sets where the window opens. A negative coordinate leaves that to the window system.
pub fn glutInitWindowPosition(x: i32, y: i32) {
    if x >= 0 && y >= 0 {
        glutPositionWindow(x, y);
    }
}

/// Sets the window's title, which the name of the path follows.
pub fn glutSetWindowTitle(title: &str) {
    request(Request::Title(title.into()));
}

/// Asks for a new size, and leaves the full screen. It does nothing with `--headless`.
pub fn glutReshapeWindow(width: i32, height: i32) {
    request(Request::Size(size_of(width, height)));
}

/// Asks for a new position on the screen.
pub fn glutPositionWindow(x: i32, y: i32) {
    request(Request::Position(x, y));
}

/// Asks for the whole screen. It does nothing with `--headless`.
pub fn glutFullScreen() {
    request(Request::FullScreen);
}

/// Has the display callback called soon: once, however often this is.
pub fn glutPostRedisplay() {
    session::with(|session| session.needs_redisplay = true);
}

/// Ends a frame and shows it. In a single-buffered window it is `glFlush`.
pub fn glutSwapBuffers() {
    if session::with(|session| session.has_mode(GLUT_DOUBLE)) {
        session::with(session::Session::finish_frame);
    } else {
        compat_gl::glFlush();
    }
}

/// Answers [`GLUT_ELAPSED_TIME`] or a `GLUT_WINDOW_*` query, and anything else with -1.
pub fn glutGet(query: GLenum) -> i32 {
    session::with(|session| match query {
        GLUT_ELAPSED_TIME => session.clock.read() as i32,
        GLUT_WINDOW_WIDTH => session.size().width as i32,
        GLUT_WINDOW_HEIGHT => session.size().height as i32,
        GLUT_WINDOW_DOUBLEBUFFER => session.has_mode(GLUT_DOUBLE).into(),
        _ => -1,
    })
}
