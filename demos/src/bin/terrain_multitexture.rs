//! Terrain tinted by height: a second texture unit looks each vertex's height up in a colour ramp.

use std::{path::PathBuf, process::ExitCode};

use anyhow::{Context as _, Result};
use clap::Parser;
use compat_gl::*;
use demos::artwork;
use demos::landscape::{self, Design, Landscape};
use engine::shell::{self, Demo, Input, Options, Shell};
use engine::{Size, camera::Orbit, texture};
use glam::Vec3;

const ISLAND: Design = Design {
    heightmap: assets::TERRAIN_65,
    grass: assets::GROUND,
    max_height: 10.0,
    water_height: 0.8,
};

const KEYS: &str = "\
Keys:
  Left, Right  Circle the land (or drag with the mouse)
  Up, Down     Rise and sink
  Escape       Quit";

/// Terrain tinted by height, through a 1D texture on a second texture unit
#[derive(Parser)]
#[command(name = "terrain_multitexture", version, after_help = KEYS)]
struct Args {
    #[command(flatten)]
    files: landscape::Files,
    /// The colours from sea level (left) to the peaks (right)
    #[arg(long, value_name = "FILE")]
    ramp: Option<PathBuf>,
    #[command(flatten)]
    shell: Options,
}

struct TintedTerrain {
    landscape: Landscape,
    height_texture: GLuint,
    camera: Orbit,
}

impl TintedTerrain {
    fn new(args: &Args) -> Result<Self> {
        let landscape = Landscape::load(&args.files, &ISLAND)?;

        // GL_CLAMP blends in the black border, which darkens all land at or below sea level.
        let wrap = if args.shell.as_published { GL_CLAMP } else { GL_CLAMP_TO_EDGE };
        let ramp = artwork::image(args.ramp.as_deref(), assets::HEIGHT_RAMP)?;
        let height_texture = texture::ramp(&ramp, wrap).context("--ramp")?;

        // Unit 1 takes s from the height above the water.
        glActiveTexture(GL_TEXTURE1);
        glEnable(GL_TEXTURE_GEN_S);
        glTexGeni(GL_S, GL_TEXTURE_GEN_MODE, GL_OBJECT_LINEAR);
        let water_plane = [0.0, 1.0, 0.0, -ISLAND.water_height];
        glTexGenfv(GL_S, GL_OBJECT_PLANE, &water_plane);

        glActiveTexture(GL_TEXTURE0);
        glEnable(GL_DEPTH_TEST);
        glEnable(GL_TEXTURE_2D);
        glClearColor(0.7, 0.7, 0.9, 1.0);

        let width = landscape.width();
        let eye = Vec3::new(width / 3.0, 11f32.max(width / 6.0), width / 3.0);
        Ok(Self { landscape, height_texture, camera: Orbit::through(eye) })
    }

    fn draw_height_terrain(&self) {
        glActiveTexture(GL_TEXTURE0);
        glEnable(GL_TEXTURE_2D);
        glBindTexture(GL_TEXTURE_2D, self.landscape.grass);
        glTexEnvf(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, GL_REPLACE);

        glActiveTexture(GL_TEXTURE1);
        glEnable(GL_TEXTURE_1D);
        glBindTexture(GL_TEXTURE_1D, self.height_texture);
        glMatrixMode(GL_TEXTURE);
        glLoadIdentity();
        glScalef(1.0 / ISLAND.max_height, 1.0, 1.0);
        glMatrixMode(GL_MODELVIEW);
        glTexEnvf(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, GL_MODULATE);

        self.landscape.terrain.draw_strips(|vertex, tex_coord| {
            glMultiTexCoord2f(GL_TEXTURE0, tex_coord.x, tex_coord.y);
            glVertex3f(vertex.x, vertex.y, vertex.z);
        });

        glDisable(GL_TEXTURE_1D);
        glActiveTexture(GL_TEXTURE0);
        self.landscape.draw_water();
    }
}

impl Demo for TintedTerrain {
    fn resize(&mut self, size: Size) {
        self.landscape.set_perspective(size, 52.0);
    }

    fn step(&mut self, input: &Input) {
        self.camera.steer(input);
    }

    fn draw(&mut self) {
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        self.camera.apply();
        self.draw_height_terrain();
    }
}

fn main() -> ExitCode {
    let args: Args = shell::arguments();
    Shell::new("terrain_multitexture", &args.shell).run(|| TintedTerrain::new(&args))
}
