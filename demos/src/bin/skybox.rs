//! A sky box behind the landscape of `terrain`.

use std::{path::PathBuf, process::ExitCode};

use anyhow::Result;
use clap::Parser;
use compat_gl::*;
use demos::artwork;
use demos::landscape::{self, Landscape};
use engine::shell::{self, Demo, Input, Options, Shell};
use engine::{Size, camera::LookAround, skybox::SkyBox};
use glam::Vec3;

const KEYS: &str = "\
Keys:
  Left, Right  Turn to the four sides (or drag with the mouse)
  Up, Down     Look at the sky and the ground
  Escape       Quit";

/// A sky box behind a landscape
#[derive(Parser)]
#[command(name = "skybox", version, after_help = KEYS)]
struct Args {
    #[command(flatten)]
    files: landscape::Files,
    /// The sky overhead; the image's top edge meets the front
    #[arg(long, value_name = "FILE")]
    top: Option<PathBuf>,
    /// The ground below; the image's top edge meets the front
    #[arg(long, value_name = "FILE")]
    bottom: Option<PathBuf>,
    /// The side that you face at the start
    #[arg(long, value_name = "FILE")]
    front: Option<PathBuf>,
    /// The side behind you
    #[arg(long, value_name = "FILE")]
    back: Option<PathBuf>,
    /// The side to your right
    #[arg(long, value_name = "FILE")]
    right: Option<PathBuf>,
    /// The side to your left
    #[arg(long, value_name = "FILE")]
    left: Option<PathBuf>,
    #[command(flatten)]
    shell: Options,
}

struct SkyBoxDemo {
    sky: SkyBox,
    landscape: Landscape,
    camera: LookAround,
}

impl SkyBoxDemo {
    fn new(args: &Args) -> Result<Self> {
        let files = [&args.top, &args.bottom, &args.front, &args.back, &args.right, &args.left];
        let face = |n: usize| artwork::image(files[n].as_deref(), assets::SKY[n]);
        let sky = SkyBox::new(&[face(0)?, face(1)?, face(2)?, face(3)?, face(4)?, face(5)?], 10.0);
        let landscape = Landscape::load(&args.files, &landscape::HILLS)?;
        glEnable(GL_DEPTH_TEST);
        glEnable(GL_TEXTURE_2D);
        Ok(Self { sky, camera: LookAround::new(landscape.viewpoint(), Vec3::ZERO), landscape })
    }
}

impl Demo for SkyBoxDemo {
    fn resize(&mut self, size: Size) {
        self.landscape.set_perspective(size, 54.0);
    }

    fn step(&mut self, input: &Input) {
        self.camera.steer(input);
    }

    fn draw(&mut self) {
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        self.camera.apply();
        self.sky.draw(self.camera.eye());
        self.landscape.draw();
    }
}

fn main() -> ExitCode {
    let args: Args = shell::arguments();
    Shell::new("skybox", &args.shell).run(|| SkyBoxDemo::new(&args))
}
