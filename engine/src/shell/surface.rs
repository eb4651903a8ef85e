//! SDL's windows, contexts and events.

use std::time::Duration;

use anyhow::{Context as _, Error, Result, ensure};
use compat_gl::{Context, Mode};
use glam::IVec2;
use sdl2::event::{Event as SdlEvent, WindowEvent};
use sdl2::hint::{self, Hint};
use sdl2::video::{GLContext, GLProfile, SwapInterval, Window};
use sdl2::{EventPump, VideoSubsystem};

use super::{Event, Options};
use crate::Size;

/// The buffers that a window has besides its colours.
#[derive(Clone, Copy)]
pub(crate) struct Buffers {
    pub back: bool,
    pub alpha: bool,
    pub depth: bool,
    pub stencil: bool,
    pub accumulation: bool,
    pub samples: bool,
}

impl Buffers {
    /// What a [`super::Demo`] gets.
    pub const USUAL: Self = Self {
        back: true,
        alpha: true,
        depth: true,
        stencil: true,
        accumulation: false,
        samples: false,
    };
}

/// What has happened to the window since the last look.
#[derive(Default)]
pub(crate) struct News {
    pub events: Vec<Event>,
    pub closed: bool,
    /// Whether the window has lost part of its picture.
    pub exposed: bool,
}

/// The display, or what stands in for it.
pub(crate) struct Screen {
    video: VideoSubsystem,
    events: EventPump,
    /// The event that ended a wait.
    awaited: Option<SdlEvent>,
    is_watched: bool,
    pub(super) buffers: Buffers,
}

impl Screen {
    pub fn open(options: &Options, buffers: Buffers) -> Result<Self> {
        // SDL's offscreen driver needs EGL. Other systems can always open a hidden window.
        if options.headless && cfg!(target_os = "linux") {
            hint::set_with_priority("SDL_VIDEODRIVER", "offscreen", &Hint::Override);
        }
        // An interrupted run must not pass for a finished one.
        hint::set("SDL_NO_SIGNAL_HANDLERS", "1");

        let sdl = sdl2::init().map_err(Error::msg)?;
        let video = sdl.video().map_err(Error::msg).context("cannot open the display")?;
        // SDL goes offscreen by itself when it finds no display.
        ensure!(
            options.is_counted() || video.current_video_driver() != "offscreen",
            "there is no display: use --headless --screenshot FILE.png"
        );

        let bits = |wanted: bool, bits: u8| if wanted { bits } else { 0 };
        let pixels = video.gl_attr();
        pixels.set_double_buffer(buffers.back);
        pixels.set_red_size(8);
        pixels.set_green_size(8);
        pixels.set_blue_size(8);
        pixels.set_alpha_size(bits(buffers.alpha, 8));
        pixels.set_depth_size(bits(buffers.depth, 24));
        pixels.set_stencil_size(bits(buffers.stencil, 8));
        pixels.set_accum_red_size(bits(buffers.accumulation, 16));
        pixels.set_multisample_buffers(bits(buffers.samples, 1));
        pixels.set_multisample_samples(bits(buffers.samples, 4));

        let events = sdl.event_pump().map_err(Error::msg)?;
        Ok(Self { video, events, awaited: None, is_watched: options.is_watched(), buffers })
    }

    pub(super) fn window(&self, title: &str, size: Size, hidden: bool) -> Result<Window> {
        let mut window = self.video.window(title, size.width, size.height);
        if hidden {
            window.hidden();
        }
        window.opengl().resizable().build().with_context(|| format!("cannot open a {size} window"))
    }

    /// Sleeps until there is news, or for at most `limit`. Returns whether there is.
    pub fn wait(&mut self, limit: Option<Duration>) -> bool {
        self.awaited = self.awaited.take().or_else(|| match limit {
            Some(limit) => {
                self.events.wait_event_timeout(limit.as_millis().min(i32::MAX as _) as u32)
            }
            None => Some(self.events.wait_event()),
        });
        self.awaited.is_some()
    }

    /// Takes the waiting events. A run that nobody watches gets none.
    pub(super) fn poll(&mut self, pane: Size, panes: u32) -> News {
        // In a window of several panes, the mouse points at the same spot in each.
        let (width, panes) = (pane.width as i32, panes as i32);
        let at = |x: i32, y| IVec2::new(x - (x / width).clamp(0, panes - 1) * width, y);
        let mut news = News::default();
        let events = &mut news.events;
        for event in self.awaited.take().into_iter().chain(self.events.poll_iter()) {
            match event {
                _ if !self.is_watched => {}
                SdlEvent::Quit { .. } => news.closed = true,
                SdlEvent::Window { win_event: WindowEvent::Close, .. } => news.closed = true,
                SdlEvent::Window { win_event: WindowEvent::Exposed, .. } => news.exposed = true,
                SdlEvent::KeyDown { keycode: Some(key), repeat, .. } => {
                    events.push(Event::KeyDown { key, repeat });
                }
                SdlEvent::KeyUp { keycode: Some(key), .. } => events.push(Event::KeyUp(key)),
                SdlEvent::TextInput { text, .. } => events.extend(text.chars().map(Event::Text)),
                SdlEvent::MouseButtonDown { mouse_btn, x, y, .. } => {
                    events.push(Event::ButtonDown(mouse_btn, at(x, y)));
                }
                SdlEvent::MouseButtonUp { mouse_btn, x, y, .. } => {
                    events.push(Event::ButtonUp(mouse_btn, at(x, y)));
                }
                SdlEvent::MouseMotion { x, y, xrel, yrel, .. } => {
                    let delta = IVec2::new(xrel, yrel);
                    events.push(Event::Motion { position: at(x, y), delta });
                }
                SdlEvent::MouseWheel { y, .. } => events.push(Event::Wheel(y)),
                _ => {}
            }
        }
        news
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
