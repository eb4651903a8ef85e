//! A flag that waves as a sine curve moves along its grid.

use std::{array, path::PathBuf, process::ExitCode, time::Duration};

use anyhow::{Context as _, Result};
use clap::Parser;
use compat_gl::*;
use demos::artwork;
use engine::shell::{self, Demo, Input, Key, Options, Shell};
use engine::{Size, camera, texture};
use glam::Vec3;

const COLUMNS: usize = 36;
const ROWS: usize = 20;
const WAVE_INTERVAL: Duration = Duration::from_millis(100);
#[expect(clippy::approx_constant, reason = "the listing's value, which gives its vertices")]
const PI: f32 = 3.14159;

const KEYS: &str = "\
Keys:
  Left, Right  Move the camera sideways
  Up, Down     Move it forwards and back
  Escape       Return it to the origin
  Q            Quit";

/// A flag that waves as a sine curve moves along its grid
#[derive(Parser)]
#[command(name = "flag", version, after_help = KEYS)]
struct Args {
    /// The flag's picture
    #[arg(long, value_name = "FILE")]
    texture: Option<PathBuf>,
    #[command(flatten)]
    shell: Options,
}

struct Flag {
    points: [[Vec3; ROWS]; COLUMNS],
    /// The rows of points that are drawn and moved. The listing forgets the top one.
    rows: usize,
    texture: GLuint,
    last_wave: Duration,
}

impl Flag {
    fn new(texture: GLuint, rows: usize) -> Self {
        let points = array::from_fn(|x| {
            let angle = (x as f32 * 20.0 / 360.0) * 2.0 * PI;
            array::from_fn(|y| Vec3::new(x as f32, y as f32, f64::from(angle).sin() as f32))
        });
        Self { points, rows, texture, last_wave: Duration::ZERO }
    }

    fn draw(&self, position: Vec3, rotation: Vec3) {
        glPushMatrix();
        glBindTexture(GL_TEXTURE_2D, self.texture);
        glTranslatef(position.x, position.y, position.z);
        glRotatef(rotation.x, 1.0, 0.0, 0.0);
        glRotatef(rotation.y, 0.0, 1.0, 0.0);
        glRotatef(rotation.z, 0.0, 0.0, 1.0);

        let (across, up) = (COLUMNS - 1, self.rows - 1);
        glBegin(GL_QUADS);
        for x in 0..across {
            for y in 0..up {
                for (x, y) in [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)] {
                    let point = self.points[x][y];
                    glTexCoord2f(x as f32 / across as f32, y as f32 / up as f32);
                    glVertex3f(point.x, point.y, point.z);
                }
            }
        }
        glEnd();
        glPopMatrix();
    }

    /// Every so often, moves each depth one column to the right, and the last to the first.
    fn wave(&mut self, now: Duration) {
        if now - self.last_wave <= WAVE_INTERVAL {
            return;
        }
        self.last_wave = now;
        for y in 0..self.rows {
            let wrap = self.points[COLUMNS - 1][y].z;
            for x in (1..COLUMNS).rev() {
                self.points[x][y].z = self.points[x - 1][y].z;
            }
            self.points[0][y].z = wrap;
        }
    }
}

struct FlagDemo {
    flag: Flag,
    eye: Vec3,
}

impl FlagDemo {
    fn new(args: &Args) -> Result<Self> {
        let image = artwork::image(args.texture.as_deref(), assets::FLAG)?;
        let texture = texture::filtered(&image, GL_NEAREST).context("--texture")?;
        glEnable(GL_DEPTH_TEST);
        glEnable(GL_CULL_FACE);
        glEnable(GL_TEXTURE_2D);
        let rows = if args.shell.as_published { ROWS - 1 } else { ROWS };
        Ok(Self { flag: Flag::new(texture, rows), eye: Vec3::ZERO })
    }
}

impl Demo for FlagDemo {
    fn resize(&mut self, size: Size) {
        camera::set_perspective(size, 54.0, 1.0, 1000.0);
    }

    fn step(&mut self, input: &Input) {
        self.eye.x += input.axis(Key::LEFT, Key::RIGHT);
        self.eye.z += input.axis(Key::UP, Key::DOWN);
        if input.pressed(Key::ESCAPE) {
            self.eye = Vec3::ZERO;
        }
        self.flag.wave(input.time());
    }

    fn draw(&mut self) {
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        camera::look_at(self.eye, self.eye + Vec3::NEG_Z);
        self.flag.draw(Vec3::new(-15.0, -10.0, -50.0), Vec3::ZERO);
    }
}

fn main() -> ExitCode {
    let args: Args = shell::arguments();
    Shell::new("flag", &args.shell).quit_key(Some(Key::Q)).run(|| FlagDemo::new(&args))
}
