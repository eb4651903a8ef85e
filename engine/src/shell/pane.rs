//! One copy of a demo, on one of the two paths.

use anyhow::Result;
use compat_gl::{GL_NO_ERROR, Mode, end_frame, flush, glGetError, untraced};
use sdl2::video::Window;

use super::{Demo, Options, options::name_of, stats::Stats, surface::Surface};
use crate::{Size, frame, image::Image};

pub(super) struct Pane<D> {
    demo: D,
    surface: Surface,
    mode: Mode,
    /// Whether this is the second copy of `--compare`, which stays out of the trace.
    is_reference: bool,
    stats: Option<Stats>,
}

impl<D: Demo> Pane<D> {
    pub fn open(
        window: Window,
        mode: Mode,
        options: &Options,
        set_up: impl FnOnce() -> Result<D>,
    ) -> Result<Self> {
        let surface = Surface::new(window, mode)?;
        let is_reference = options.compare && mode == Mode::Native;
        let demo = run_and_flush(is_reference, set_up)?;
        Ok(Self { demo, surface, mode, is_reference, stats: options.stats.then(Stats::default) })
    }

    /// Calls the demo with its context current.
    pub fn enter(&mut self, call: impl FnOnce(&mut D)) -> Result<()> {
        self.surface.make_current()?;
        run_and_flush(self.is_reference, || call(&mut self.demo));
        Ok(())
    }

    /// Draws a frame, and leaves the context current.
    pub fn draw(&mut self) -> Result<()> {
        self.surface.make_current()?;
        let mut draw = || {
            run_and_flush(self.is_reference, || {
                self.demo.draw();
                end_frame();
            });
        };
        match &mut self.stats {
            Some(stats) => stats.measure(draw),
            None => draw(),
        }
        Ok(())
    }

    /// Draws a frame and reads it back.
    pub fn capture(&mut self, size: Size) -> Result<Image> {
        self.draw()?;
        Ok(frame::opaque(frame::read(size)))
    }

    pub fn swap(&self) {
        self.surface.swap();
    }

    pub fn status(&self) -> Option<String> {
        self.demo.status()
    }

    /// The path's name, and its frame time under `--stats`.
    pub fn caption(&self) -> String {
        let path = name_of(self.mode);
        self.stats.as_ref().map_or(path.into(), |stats| format!("{path} {}", stats.recent()))
    }

    /// Prints the statistics, and any OpenGL error that the demo left behind.
    pub fn report(&self) -> Result<()> {
        let path = name_of(self.mode);
        if let Some(stats) = &self.stats {
            println!("{path}: {}", stats.summary());
        }
        self.surface.make_current()?;
        match untraced(glGetError) {
            GL_NO_ERROR => {}
            error => eprintln!("{path}: the demo raised OpenGL error {error:#06x}"),
        }
        Ok(())
    }
}

/// Leaves no draws queued, so that another context can take over.
fn run_and_flush<T>(hide_from_trace: bool, calls: impl FnOnce() -> T) -> T {
    let result = if hide_from_trace { untraced(calls) } else { calls() };
    flush();
    result
}
