//! Shows PCX files, and the other images that the engine reads, on one quad.

use std::{path::Path, path::PathBuf, process::ExitCode};

use anyhow::{Context as _, Result, ensure};
use clap::Parser;
use compat_gl::*;
use engine::shell::{self, Demo, Event, Input, Key, Options, Shell};
use engine::{Size, camera, file, image::Image, texture};
use glam::Vec2;

const NAME: &str = "pcx_viewer";
/// What one press of + or - multiplies the size by, and how many presses count either way.
const ZOOM_FACTOR: f32 = 1.25;
const MAX_ZOOM_STEPS: i32 = 24;

const KEYS: &str = "\
Keys:
  Left, Right  Show the previous or the next file
  +, -         Zoom in and out (or turn the mouse wheel)
  Escape       Quit";

/// Shows PCX, BMP, TGA, PNG, JPEG, SGI and PPM images
#[derive(Parser)]
#[command(name = NAME, version, after_help = KEYS)]
struct Args {
    /// The images to show [default: built-in samples]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Write the decoded image as a PNG file, and open no window
    #[arg(long, value_name = "OUT.png", requires = "files")]
    export: Option<PathBuf>,
    #[command(flatten)]
    shell: Options,
}

impl Args {
    fn image_count(&self) -> usize {
        if self.files.is_empty() { assets::PCX_SAMPLES.len() } else { self.files.len() }
    }

    /// The name and the pixels of the `index`th file or sample.
    fn decode(&self, index: usize) -> Result<(String, Image)> {
        let as_published = self.shell.as_published;
        if let Some(path) = self.files.get(index) {
            let open = if as_published { Image::open_as_published } else { Image::open };
            return Ok((path.display().to_string(), open(path)?));
        }
        let sample = assets::PCX_SAMPLES[index];
        let decode = if as_published { Image::decode_as_published } else { Image::decode };
        Ok((sample.name.to_owned(), decode(sample.name, sample.bytes)?))
    }
}

struct Picture {
    name: String,
    size: Size,
    texture: GLuint,
}

impl Picture {
    fn load(args: &Args, index: usize) -> Result<Self> {
        let (name, image) = args.decode(index)?;
        let texture = texture::filtered(&image, GL_NEAREST).with_context(|| name.clone())?;
        Ok(Self { name, size: Size::new(image.width, image.height), texture })
    }

    fn draw(&self, window: Size, zoom: f32) {
        let pixels = |size: Size| Vec2::new(size.width as f32, size.height as f32);
        let (window, image) = (pixels(window), pixels(self.size));
        let shown = image * (window / image).min_element() * zoom;
        let corner = (window - shown) / 2.0;

        glBindTexture(GL_TEXTURE_2D, self.texture);
        glBegin(GL_QUADS);
        for (s, t) in [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)] {
            glTexCoord2f(s, t);
            glVertex2f(corner.x + s * shown.x, corner.y + t * shown.y);
        }
        glEnd();
    }
}

struct Viewer<'a> {
    args: &'a Args,
    index: usize,
    /// A bad file among many is reported in its turn, and browsing goes on.
    picture: Result<Picture>,
    window: Size,
    zoom_steps: i32,
}

impl<'a> Viewer<'a> {
    fn new(args: &'a Args) -> Result<Self> {
        let first = Picture::load(args, 0)?;
        glClearColor(0.15, 0.15, 0.15, 1.0);
        glEnable(GL_TEXTURE_2D);
        glEnable(GL_BLEND);
        glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
        Ok(Self { args, index: 0, picture: Ok(first), window: Size::new(1, 1), zoom_steps: 0 })
    }

    fn show(&mut self, index: usize) {
        if let Ok(previous) = &self.picture {
            glDeleteTextures(1, &[previous.texture]);
        }
        self.index = index % self.args.image_count();
        self.picture = Picture::load(self.args, self.index)
            .inspect_err(|error| eprintln!("{NAME}: {error:#}"));
        self.zoom_steps = 0;
    }

    fn zoom(&mut self, steps: i32) {
        self.zoom_steps = (self.zoom_steps + steps).clamp(-MAX_ZOOM_STEPS, MAX_ZOOM_STEPS);
    }
}

impl Demo for Viewer<'_> {
    fn resize(&mut self, size: Size) {
        self.window = size;
        camera::set_viewport(size);
        glMatrixMode(GL_PROJECTION);
        glLoadIdentity();
        gluOrtho2D(0.0, size.width.into(), 0.0, size.height.into());
        glMatrixMode(GL_MODELVIEW);
    }

    fn step(&mut self, input: &Input) {
        for event in input.events() {
            match *event {
                Event::KeyDown { key: Key::RIGHT, .. } => self.show(self.index + 1),
                Event::KeyDown { key: Key::LEFT, .. } => {
                    self.show(self.index + self.args.image_count() - 1);
                }
                Event::Text('+' | '=') => self.zoom(1),
                Event::Text('-') => self.zoom(-1),
                Event::Wheel(notches) => self.zoom(notches),
                _ => {}
            }
        }
    }

    fn draw(&mut self) {
        glClear(GL_COLOR_BUFFER_BIT);
        if let Ok(picture) = &self.picture {
            picture.draw(self.window, ZOOM_FACTOR.powi(self.zoom_steps));
        }
    }

    fn status(&self) -> Option<String> {
        Some(match &self.picture {
            Ok(picture) => format!("{} ({})", picture.name, picture.size),
            Err(error) => format!("{error:#}"),
        })
    }
}

fn export(args: &Args, png: &Path) -> Result<ExitCode> {
    ensure!(args.files.len() == 1, "--export takes one image, not {}", args.files.len());
    let input = &args.files[0];
    let is_input = file::locate(input).is_ok_and(|found| file::is_same(&found, png));
    ensure!(!is_input, "--export would overwrite the input {}", input.display());
    ensure!(
        !args.shell.screenshot().is_some_and(|screenshot| file::is_same(screenshot, png)),
        "--export and --screenshot both name {}",
        png.display()
    );
    let (_, image) = args.decode(0)?;
    image.save_png(png)?;
    Ok(ExitCode::SUCCESS)
}

fn main() -> ExitCode {
    let args: Args = shell::arguments();
    match &args.export {
        Some(png) => export(&args, png).unwrap_or_else(|error| shell::fail(NAME, &error)),
        None => Shell::new(NAME, &args.shell).run(|| Viewer::new(&args)),
    }
}
