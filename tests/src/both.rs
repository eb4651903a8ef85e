//! The same calls down both paths, in this process.

use std::fmt::Debug;

use compat_gl::{GL_NO_ERROR, Mode, glGetError};
use engine::{Size, frame, image::Image};

use crate::{on, picture};

/// The size of [`assert_same_picture`]'s frames.
const PICTURE_SIZE: Size = Size::new(128, 128);

/// What each path gave.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Both<T> {
    /// From the emulation, on a forward-compatible core profile.
    pub core: T,
    /// From the driver's legacy path: the reference.
    pub native: T,
}

/// Runs `calls` on a fresh native context, and then on a fresh emulated one.
pub fn on_both<T>(size: impl Into<Size>, mut calls: impl FnMut() -> T) -> Both<T> {
    let size = size.into();
    Both { native: on(Mode::Native, size, &mut calls), core: on(Mode::Core, size, calls) }
}

/// What `draw` leaves in the colour buffer of one path, which starts out transparent black.
///
/// # Panics
/// If it leaves an OpenGL error unread.
pub fn picture_on(mode: Mode, size: impl Into<Size>, draw: impl FnOnce()) -> Image {
    use compat_gl::{GL_COLOR_BUFFER_BIT, GL_DEPTH_BUFFER_BIT, GL_STENCIL_BUFFER_BIT, glClear};
    let size = size.into();
    on(mode, size, || {
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
        draw();
        assert_eq!(glGetError(), GL_NO_ERROR, "an OpenGL error on the path {mode:?}");
        frame::read(size)
    })
}

/// [`picture_on`] each path.
pub fn pictures(size: impl Into<Size>, mut draw: impl FnMut()) -> Both<Image> {
    let size = size.into();
    let native = picture_on(Mode::Native, size, &mut draw);
    Both { native, core: picture_on(Mode::Core, size, draw) }
}

/// Asserts that `draw` gives the same 128x128 picture on both paths, alpha included.
///
/// See [`pictures`] and [`picture::assert_match`].
#[track_caller]
pub fn assert_same_picture(name: &str, draw: impl FnMut()) {
    let Both { core, native } = pictures(PICTURE_SIZE, draw);
    picture::assert_match(name, &core, &native);
}

/// Asserts that `calls` returns the same on both paths, and returns it.
#[track_caller]
pub fn assert_same_result<T: PartialEq + Debug>(calls: impl FnMut() -> T) -> T {
    let Both { core, native } = on_both(PICTURE_SIZE, calls);
    assert_eq!(core, native, "core (left) differs from native (right)");
    native
}
