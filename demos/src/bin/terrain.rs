//! A height map drawn as textured triangle strips, with a sea.

use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use compat_gl::*;
use demos::landscape::{self, Landscape};
use engine::shell::{self, Demo, Input, Options, Shell};
use engine::{Size, camera::Orbit};

const KEYS: &str = "\
Keys:
  Left, Right  Circle the land (or drag with the mouse)
  Up, Down     Rise and sink
  Escape       Quit";

/// A height map drawn as textured triangle strips, with a sea
#[derive(Parser)]
#[command(name = "terrain", version, after_help = KEYS)]
struct Args {
    #[command(flatten)]
    files: landscape::Files,
    #[command(flatten)]
    shell: Options,
}

struct TerrainDemo {
    landscape: Landscape,
    camera: Orbit,
}

impl TerrainDemo {
    fn new(args: &Args) -> Result<Self> {
        let landscape = Landscape::load(&args.files, &landscape::HILLS)?;
        glEnable(GL_DEPTH_TEST);
        glEnable(GL_TEXTURE_2D);
        Ok(Self { camera: Orbit::through(landscape.viewpoint()), landscape })
    }
}

impl Demo for TerrainDemo {
    fn resize(&mut self, size: Size) {
        self.landscape.set_perspective(size, 54.0);
    }

    fn step(&mut self, input: &Input) {
        self.camera.steer(input);
    }

    fn draw(&mut self) {
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        self.camera.apply();
        self.landscape.draw();
    }
}

fn main() -> ExitCode {
    let args: Args = shell::arguments();
    Shell::new("terrain", &args.shell).run(|| TerrainDemo::new(&args))
}
