//! The page's canvas, and its WebGL 2 context.

use std::ptr;

use anyhow::{Context as _, Result, bail, ensure};
use compat_gl::{Context, private};

use super::Screen;
use crate::shell::platform::{Attachment, Buffers, GlPath};
use crate::{Size, page};

#[derive(Clone)]
pub struct Window;

impl Window {
    /// In pixels.
    pub fn size(&self) -> Size {
        Size::new(page::width(), page::height())
    }

    /// The page decides the size, so this only leaves the full screen.
    pub fn set_size(&mut self, _: Size) -> Result<()> {
        page::fill_screen(false);
        Ok(())
    }

    pub fn fill_screen(&mut self) -> Result<()> {
        page::fill_screen(true);
        Ok(())
    }

    pub fn set_position(&mut self, _x: i32, _y: i32) {}

    pub fn set_title(&mut self, title: &str) -> Result<()> {
        page::set_title(title);
        Ok(())
    }

    pub fn swap(&self) {
        page::swap();
    }
}

/// A compat_gl context that draws into the canvas.
pub struct Surface {
    _context: Context,
    pub window: Window,
    pub(in crate::shell) path: GlPath,
}

impl Surface {
    pub(in crate::shell) fn open(
        screen: &Screen,
        _title: &str,
        size: Size,
        _hidden: bool,
        buffers: Buffers,
        paths: &[GlPath],
    ) -> Result<Self> {
        ensure!(paths.contains(&GlPath::Es), "a browser has only the path es");
        let webgl = page::open_canvas(size.width, size.height, screen.is_fixed, buffers.samples)
            .context("this browser has no WebGL 2, or it is switched off")?;
        // SAFETY: a WebGL context is always current.
        let context = unsafe { Context::from_glow(glow::Context::from_webgl2_context(webgl)) }?;

        // The canvas has no alpha, and shows a frame that is half drawn. But only it has samples.
        let off_screen = (!buffers.samples).then(|| buffers.bits());
        let attachment = Box::new(Attachment { window: Window, has_back: buffers.back });
        // SAFETY: a loader may give null.
        let is_attached = unsafe { private::attach(attachment, off_screen, &mut |_| ptr::null()) };
        ensure!(is_attached, "the browser cannot draw off screen");
        Ok(Self { _context: context, window: Window, path: GlPath::Es })
    }

    pub(in crate::shell) fn beside(&self, _: GlPath) -> Result<Self> {
        bail!("a canvas has only one context")
    }

    /// There is no other.
    pub fn make_current(&self) -> Result<()> {
        Ok(())
    }
}
