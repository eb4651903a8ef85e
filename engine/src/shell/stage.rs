//! What the window shows: one pane, or under `--compare` two and their difference.

use std::path::Path;

use anyhow::Result;
use compat_gl::*;
use sdl2::video::Window;

use super::surface::{Screen, Surface};
use super::{Demo, Input, Options, pane::Pane};
use crate::frame::{self, Difference};
use crate::{Size, camera, image::Image};

/// Core, native and their difference.
const COMPARED_PANES: u32 = 3;
/// Unless `--size` says otherwise, compared panes shrink to fit a window this wide.
const COMPARED_WINDOW_WIDTH: u32 = 1536;

pub(super) struct Stage<'a, D> {
    name: &'a str,
    window: Window,
    /// The size that the demo was last told.
    pane_size: Option<Size>,
    pane: Pane<D>,
    comparison: Option<Comparison<D>>,
}

struct Comparison<D> {
    reference: Pane<D>,
    /// Shows the result from a context of its own, which leaves the demos' state alone.
    presenter: Option<Surface>,
    share: f64,
    worst_share: f64,
}

impl<'a, D: Demo> Stage<'a, D> {
    pub fn open(
        screen: &Screen,
        name: &'a str,
        default_size: Size,
        options: &Options,
        mut set_up: impl FnMut() -> Result<D>,
    ) -> Result<Self> {
        let mut size = options.size.unwrap_or(default_size);
        let side_by_side = options.compare && !options.headless;
        if side_by_side {
            size.width *= COMPARED_PANES;
            if options.size.is_none() && size.width > COMPARED_WINDOW_WIDTH {
                let height = size.height * COMPARED_WINDOW_WIDTH / size.width;
                size = Size::new(COMPARED_WINDOW_WIDTH, height);
            }
        }
        let window = screen.window(name, size)?;
        let pane = Pane::open(window.clone(), options.gl, options, &mut set_up)?;

        let mut comparison = None;
        if options.compare {
            // Drivers need not draw into a hidden window, so on a display the panes take turns in
            // the lower left corner of the visible one.
            let canvas = if side_by_side { window.clone() } else { screen.window(name, size)? };
            let reference = Pane::open(canvas, Mode::Native, options, set_up)?;
            let presenter =
                side_by_side.then(|| Surface::new(window.clone(), Mode::Native)).transpose()?;
            comparison = Some(Comparison { reference, presenter, share: 0.0, worst_share: 0.0 });
        }
        Ok(Self { name, window, pane_size: None, pane, comparison })
    }

    /// The size of the demo's picture in the window as it is now.
    pub fn pane_size(&self) -> Size {
        let (width, height) = self.window.drawable_size();
        let side_by_side = self.comparison.as_ref().is_some_and(|c| c.presenter.is_some());
        let panes = if side_by_side { COMPARED_PANES } else { 1 };
        Size::new((width / panes).max(1), height.max(1))
    }

    /// Tells the demo its size, if that is news.
    pub fn follow_window(&mut self) -> Result<()> {
        let size = self.pane_size();
        if self.pane_size.replace(size) == Some(size) {
            return Ok(());
        }
        self.each_demo(|demo| demo.resize(size))
    }

    pub fn step(&mut self, input: &Input) -> Result<()> {
        self.each_demo(|demo| demo.step(input))
    }

    /// Draws and shows a frame, and saves it to `screenshot`.
    pub fn draw(&mut self, screenshot: Option<&Path>) -> Result<()> {
        let size = self.pane_size();
        match &mut self.comparison {
            Some(comparison) => comparison.draw(&self.pane.capture(size)?, screenshot)?,
            None => {
                self.pane.draw()?;
                if let Some(path) = screenshot {
                    frame::opaque(frame::read(size)).save_png(path)?;
                }
                self.pane.swap();
            }
        }

        let title = self.title();
        if title != self.window.title() {
            self.window.set_title(&title)?;
        }
        Ok(())
    }

    /// Prints what the run found, and returns whether all compared frames matched.
    pub fn report(&self) -> Result<bool> {
        self.pane.report()?;
        let Some(Comparison { reference, worst_share, .. }) = &self.comparison else {
            return Ok(true);
        };
        reference.report()?;
        let matched = *worst_share <= Difference::SHARE_TOLERANCE;
        println!(
            "core and native {}: {:.3}% of pixels differ in the worst frame",
            if matched { "match" } else { "do not match" },
            worst_share * 100.0
        );
        Ok(matched)
    }

    fn each_demo(&mut self, call: impl Fn(&mut D)) -> Result<()> {
        self.pane.enter(&call)?;
        self.comparison.as_mut().map_or(Ok(()), |comparison| comparison.reference.enter(&call))
    }

    fn title(&self) -> String {
        let status = self.pane.status().map(|status| format!(": {status}")).unwrap_or_default();
        let mut title = format!("{}{status} | {}", self.name, self.pane.caption());
        if let Some(Comparison { reference, share, .. }) = &self.comparison {
            title += &format!(" | {} | {:.2}% differ", reference.caption(), share * 100.0);
        }
        title
    }
}

impl<D: Demo> Comparison<D> {
    fn draw(&mut self, actual: &Image, screenshot: Option<&Path>) -> Result<()> {
        let reference = self.reference.capture(Size::new(actual.width, actual.height))?;
        let difference = Difference::between(actual, &reference);
        self.share = difference.share();
        self.worst_share = self.worst_share.max(self.share);

        let view = || side_by_side([actual, &reference, &difference.image()]);
        if let Some(path) = screenshot {
            view().save_png(path)?;
        }
        if let Some(presenter) = &self.presenter {
            presenter.make_current()?;
            untraced(|| fill_window(&view()));
            presenter.swap();
        }
        Ok(())
    }
}

fn side_by_side(panes: [&Image; COMPARED_PANES as usize]) -> Image {
    let Image { width, height, .. } = *panes[0];
    let row = width as usize * 4;
    let rows: Vec<&[u8]> =
        (0..height as usize).flat_map(|y| panes.map(|pane| &pane.rgba[y * row..][..row])).collect();
    Image { width: width * COMPARED_PANES, height, rgba: rows.concat() }
}

fn fill_window(view: &Image) {
    let Image { width, height, rgba } = view.flipped();
    camera::set_viewport(Size::new(width, height));
    glClear(GL_COLOR_BUFFER_BIT);
    glDrawPixels(width as _, height as _, GL_RGBA, GL_UNSIGNED_BYTE, &rgba);
}
