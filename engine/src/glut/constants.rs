//! The constants of the loop, with the values of `glut.h`.

use compat_gl::GLenum;

/// Display mode: colours as red, green and blue, which every window has.
pub const GLUT_RGB: u32 = 0;
/// Display mode: the same as [`GLUT_RGB`].
pub const GLUT_RGBA: u32 = 0;
/// Display mode: drawing goes straight to the screen.
pub const GLUT_SINGLE: u32 = 0;
/// Display mode: a back buffer.
pub const GLUT_DOUBLE: u32 = 2;
/// Display mode: an accumulation buffer.
pub const GLUT_ACCUM: u32 = 4;
/// Display mode: alpha in the colour buffer.
pub const GLUT_ALPHA: u32 = 8;
/// Display mode: a depth buffer.
pub const GLUT_DEPTH: u32 = 16;
/// Display mode: a stencil buffer.
pub const GLUT_STENCIL: u32 = 32;
/// Display mode: four samples a pixel.
pub const GLUT_MULTISAMPLE: u32 = 128;

/// The left mouse button.
pub const GLUT_LEFT_BUTTON: i32 = 0;
/// The middle mouse button.
pub const GLUT_MIDDLE_BUTTON: i32 = 1;
/// The right mouse button.
pub const GLUT_RIGHT_BUTTON: i32 = 2;
/// A mouse button went down.
pub const GLUT_DOWN: i32 = 0;
/// A mouse button came up.
pub const GLUT_UP: i32 = 1;

/// Modifier: Shift is held.
pub const GLUT_ACTIVE_SHIFT: i32 = 1;
/// Modifier: Ctrl is held.
pub const GLUT_ACTIVE_CTRL: i32 = 2;
/// Modifier: Alt is held.
pub const GLUT_ACTIVE_ALT: i32 = 4;

/// Query: the picture's width in pixels.
pub const GLUT_WINDOW_WIDTH: GLenum = 102;
/// Query: the picture's height in pixels.
pub const GLUT_WINDOW_HEIGHT: GLenum = 103;
/// Query: 1 if the window has a back buffer, or else 0.
pub const GLUT_WINDOW_DOUBLEBUFFER: GLenum = 115;
/// Query: the milliseconds since the program started.
pub const GLUT_ELAPSED_TIME: GLenum = 700;

/// The F1 key.
pub const GLUT_KEY_F1: i32 = 1;
/// The F2 key.
pub const GLUT_KEY_F2: i32 = 2;
/// The F3 key.
pub const GLUT_KEY_F3: i32 = 3;
/// The F4 key.
pub const GLUT_KEY_F4: i32 = 4;
/// The F5 key.
pub const GLUT_KEY_F5: i32 = 5;
/// The F6 key.
pub const GLUT_KEY_F6: i32 = 6;
/// The F7 key.
pub const GLUT_KEY_F7: i32 = 7;
/// The F8 key.
pub const GLUT_KEY_F8: i32 = 8;
/// The F9 key.
pub const GLUT_KEY_F9: i32 = 9;
/// The F10 key.
pub const GLUT_KEY_F10: i32 = 10;
/// The F11 key.
pub const GLUT_KEY_F11: i32 = 11;
/// The F12 key.
pub const GLUT_KEY_F12: i32 = 12;
/// The Left key.
pub const GLUT_KEY_LEFT: i32 = 100;
/// The Up key.
pub const GLUT_KEY_UP: i32 = 101;
/// The Right key.
pub const GLUT_KEY_RIGHT: i32 = 102;
/// The Down key.
pub const GLUT_KEY_DOWN: i32 = 103;
/// The Page Up key.
pub const GLUT_KEY_PAGE_UP: i32 = 104;
/// The Page Down key.
pub const GLUT_KEY_PAGE_DOWN: i32 = 105;
/// The Home key.
pub const GLUT_KEY_HOME: i32 = 106;
/// The End key.
pub const GLUT_KEY_END: i32 = 107;
/// The Insert key.
pub const GLUT_KEY_INSERT: i32 = 108;
