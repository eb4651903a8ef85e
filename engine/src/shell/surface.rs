//! SDL's windows, contexts and events.

use anyhow::{Context as _, Error, Result};
use compat_gl::{Context, Mode};
use glam::IVec2;
use sdl2::event::Event as SdlEvent;
use sdl2::hint::{self, Hint};
use sdl2::video::{GLContext, GLProfile, SwapInterval, Window};
use sdl2::{EventPump, VideoSubsystem};

use super::{Event, Input};
use crate::Size;

/// The display, or what stands in for it.
pub(super) struct Screen {
    video: VideoSubsystem,
    events: EventPump,
    headless: bool,
}

impl Screen {
    pub fn open(headless: bool) -> Result<Self> {
        // SDL's offscreen driver needs EGL. Other systems can always open a hidden window.
        if headless && cfg!(target_os = "linux") {
            hint::set_with_priority("SDL_VIDEODRIVER", "offscreen", &Hint::Override);
        }
        // An interrupted run must not pass for a finished one.
        hint::set("SDL_NO_SIGNAL_HANDLERS", "1");

        let sdl = sdl2::init().map_err(Error::msg)?;
        let video = sdl.video().map_err(Error::msg).context("cannot open the display")?;
        let pixels = video.gl_attr();
        pixels.set_red_size(8);
        pixels.set_green_size(8);
        pixels.set_blue_size(8);
        pixels.set_alpha_size(8);
        pixels.set_depth_size(24);
        pixels.set_stencil_size(8);
        Ok(Self { video, events: sdl.event_pump().map_err(Error::msg)?, headless })
    }

    /// Whether anyone can see the windows. SDL goes offscreen by itself when it finds no display.
    pub fn is_visible(&self) -> bool {
        !self.headless && self.video.current_video_driver() != "offscreen"
    }

    pub fn window(&self, title: &str, size: Size) -> Result<Window> {
        let mut window = self.video.window(title, size.width, size.height);
        if self.headless {
            window.hidden();
        }
        window.opengl().resizable().build().with_context(|| format!("cannot open a {size} window"))
    }

    /// Records the waiting events in `input`, and returns whether the window was closed.
    pub fn poll(&mut self, pane: Size, input: &mut Input) -> bool {
        // In a window of several panes, the mouse points at the same spot in each.
        let at = |x: i32, y| IVec2::new(x % pane.width as i32, y);
        let mut closed = false;
        for event in self.events.poll_iter() {
            match event {
                SdlEvent::Quit { .. } => closed = true,
                SdlEvent::KeyDown { keycode: Some(key), repeat, .. } => {
                    input.record(Event::KeyDown { key, repeat });
                }
                SdlEvent::KeyUp { keycode: Some(key), .. } => input.record(Event::KeyUp(key)),
                SdlEvent::TextInput { text, .. } => {
                    text.chars().for_each(|character| input.record(Event::Text(character)));
                }
                SdlEvent::MouseButtonDown { mouse_btn, x, y, .. } => {
                    input.record(Event::ButtonDown(mouse_btn, at(x, y)));
                }
                SdlEvent::MouseButtonUp { mouse_btn, x, y, .. } => {
                    input.record(Event::ButtonUp(mouse_btn, at(x, y)));
                }
                SdlEvent::MouseMotion { x, y, xrel, yrel, .. } => {
                    let delta = IVec2::new(xrel, yrel);
                    input.record(Event::Motion { position: at(x, y), delta });
                }
                SdlEvent::MouseWheel { y, .. } => input.record(Event::Wheel(y)),
                _ => {}
            }
        }
        closed
    }
}

/// A compat_gl context that draws into a window.
pub(super) struct Surface {
    // Dropped in this order, since each needs the next.
    context: Context,
    driver_context: GLContext,
    window: Window,
}

impl Surface {
    /// Makes a context for `window`, and leaves it current.
    pub fn new(window: Window, mode: Mode) -> Result<Self> {
        let video = window.subsystem();
        let request = video.gl_attr();
        let refusal = match mode {
            Mode::Core => {
                request.set_context_profile(GLProfile::Core);
                request.set_context_version(3, 3);
                request.set_context_flags().forward_compatible().set();
                "the driver has no OpenGL 3.3 core profile"
            }
            Mode::Native => {
                request.set_context_profile(GLProfile::Compatibility);
                request.set_context_version(2, 1);
                request.set_context_flags().set();
                "the driver has no legacy OpenGL profile"
            }
        };
        let driver_context = window.gl_create_context().map_err(Error::msg).context(refusal)?;
        // Not every driver can wait for the screen, and the clock paces the frames anyway.
        _ = video.gl_set_swap_interval(SwapInterval::VSync);

        // SAFETY: SDL made the new context current, and the loader returns its functions.
        let context = unsafe { Context::new(mode, |name| video.gl_get_proc_address(name).cast()) }?;
        Ok(Self { context, driver_context, window })
    }

    /// Makes this context current. The previous one must have been flushed.
    pub fn make_current(&self) -> Result<()> {
        self.window.gl_make_current(&self.driver_context).map_err(Error::msg)?;
        // SAFETY: the driver's context that `self.context` was made on has just become current.
        unsafe { self.context.make_current() };
        Ok(())
    }

    pub fn swap(&self) {
        self.window.gl_swap_window();
    }
}

impl Drop for Surface {
    fn drop(&mut self) {
        // The context frees its objects in whichever driver context is current.
        _ = self.make_current();
    }
}
