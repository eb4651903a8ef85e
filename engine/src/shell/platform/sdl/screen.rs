//! The display and its events.

use std::time::Duration;

use anyhow::{Context as _, Error, Result, ensure};
use glam::IVec2;
use sdl2::event::{Event as SdlEvent, WindowEvent};
use sdl2::hint::{self, Hint};
use sdl2::{EventPump, VideoSubsystem};

use crate::Size;
use crate::shell::platform::News;
use crate::shell::{Event, Options};

/// The display, or what stands in for it.
pub struct Screen {
    pub(super) video: VideoSubsystem,
    events: EventPump,
    /// The event that ended a wait.
    awaited: Option<SdlEvent>,
    takes_input: bool,
    /// Whether a script will resize the window.
    pub(super) is_resized: bool,
}

impl Screen {
    pub fn open(options: &Options) -> Result<Self> {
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

        let events = sdl.event_pump().map_err(Error::msg)?;
        Ok(Self {
            video,
            events,
            awaited: None,
            takes_input: options.takes_input(),
            is_resized: options.has_scripted_resize(),
        })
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

    /// Takes the waiting events. A headless run gets none.
    pub fn poll(&mut self, pane: Size, panes: u32) -> News {
        // In a window of several panes, the mouse points at the same spot in each.
        let (width, panes) = (pane.width as i32, panes as i32);
        let at = |x: i32, y| IVec2::new(x - (x / width).clamp(0, panes - 1) * width, y);
        let mut news = News::default();
        let events = &mut news.events;
        for event in self.awaited.take().into_iter().chain(self.events.poll_iter()) {
            match event {
                _ if !self.takes_input => {}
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
