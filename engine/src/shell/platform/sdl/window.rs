//! One of SDL's windows.

use std::{cell::Cell, rc::Rc};

use anyhow::{Context as _, Error, Result};
use sdl2::VideoSubsystem;
use sdl2::video::FullscreenType;

use crate::Size;

#[derive(Clone)]
pub struct Window {
    pub(super) sdl: sdl2::video::Window,
    /// The size that a hidden window was given. The system may keep it within the screen.
    hidden_size: Option<Rc<Cell<Size>>>,
}

impl Window {
    pub(super) fn open(
        video: &VideoSubsystem,
        title: &str,
        size: Size,
        hidden: bool,
    ) -> Result<Self> {
        let mut window = video.window(title, size.width, size.height);
        if hidden {
            window.hidden();
        }
        let sdl = window.opengl().resizable().build();
        let sdl = sdl.with_context(|| format!("cannot open a {size} window"))?;
        Ok(Self { sdl, hidden_size: hidden.then(|| Rc::new(Cell::new(size))) })
    }

    pub(super) fn is_hidden(&self) -> bool {
        self.hidden_size.is_some()
    }

    /// In pixels.
    pub fn size(&self) -> Size {
        let shown = || {
            let (width, height) = self.sdl.drawable_size();
            Size::new(width.max(1), height.max(1))
        };
        self.hidden_size.as_deref().map_or_else(shown, Cell::get)
    }

    /// Also leaves the full screen.
    pub fn set_size(&mut self, size: Size) -> Result<()> {
        self.hidden_size.iter().for_each(|hidden| hidden.set(size));
        self.sdl.set_fullscreen(FullscreenType::Off).map_err(Error::msg)?;
        Ok(self.sdl.set_size(size.width, size.height)?)
    }

    pub fn fill_screen(&mut self) -> Result<()> {
        self.sdl.set_fullscreen(FullscreenType::Desktop).map_err(Error::msg)
    }

    pub fn set_position(&mut self, x: i32, y: i32) {
        self.sdl.set_position(x.into(), y.into());
    }

    pub fn set_title(&mut self, title: &str) -> Result<()> {
        if title != self.sdl.title() {
            self.sdl.set_title(title)?;
        }
        Ok(())
    }

    pub fn swap(&self) {
        self.sdl.gl_swap_window();
    }
}
