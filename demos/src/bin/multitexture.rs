//! Two textures on one cube, through `GL_ARB_multitexture` and entry points found by name.

use std::{path::PathBuf, process::ExitCode};

use anyhow::{Context as _, Result};
use clap::Parser;
use compat_gl::*;
use demos::artwork;
use engine::shell::{self, Demo, Input, Key, Options, Shell};
use engine::{Size, camera, texture};
use glam::Vec3;

const KEYS: &str = "\
Keys:
  1, 2    Switch the first or the second texture off and on
  Escape  Quit";

/// The directions of s and t on each face of the cube.
const FACES: [(Vec3, Vec3); 6] = [
    (Vec3::X, Vec3::Y),
    (Vec3::NEG_X, Vec3::Y),
    (Vec3::NEG_Z, Vec3::Y),
    (Vec3::Z, Vec3::Y),
    (Vec3::X, Vec3::NEG_Z),
    (Vec3::X, Vec3::Z),
];

/// Two textures on one cube, through GL_ARB_multitexture
#[derive(Parser)]
#[command(name = "multitexture", version, after_help = KEYS)]
struct Args {
    /// The image on texture unit 0
    #[arg(long, value_name = "FILE")]
    texture0: Option<PathBuf>,
    /// The image on texture unit 1, which multiplies the first
    #[arg(long, value_name = "FILE")]
    texture1: Option<PathBuf>,
    #[command(flatten)]
    shell: Options,
}

fn has_extension(name: &str) -> bool {
    glGetString(GL_EXTENSIONS).is_some_and(|all| all.split(' ').any(|word| word == name))
}

/// The extension's entry points.
struct Multitexture {
    multi_tex_coord: fn(GLenum, f32, f32),
    active_texture: fn(GLenum),
    units: usize,
}

impl Multitexture {
    /// What every OpenGL can do without the extension.
    const ONE_UNIT: Self =
        Self { multi_tex_coord: |_, s, t| glTexCoord2f(s, t), active_texture: |_| {}, units: 1 };

    fn load() -> Option<Self> {
        if !has_extension("GL_ARB_multitexture") {
            return None;
        }
        let multi_tex_coord = entry_point("glMultiTexCoord2fARB")?;
        let active_texture = entry_point("glActiveTextureARB")?;
        // Only vertex arrays need the third, but the extension is not whole without it.
        entry_point::<fn(GLenum)>("glClientActiveTextureARB")?;

        let mut units = [0];
        glGetIntegerv(GL_MAX_TEXTURE_UNITS_ARB, &mut units);
        Some(Self { multi_tex_coord, active_texture, units: units[0] as usize })
    }
}

struct Layer {
    unit: GLenum,
    texture: GLuint,
    key: Key,
    shown: bool,
}

struct Cube {
    arb: Multitexture,
    layers: Vec<Layer>,
    seconds: f32,
}

impl Cube {
    fn new(args: &Args) -> Result<Self> {
        let arb = Multitexture::load().unwrap_or_else(|| {
            eprintln!("multitexture: GL_ARB_multitexture is missing, so only one texture is drawn");
            Multitexture::ONE_UNIT
        });

        let sources = [
            (GL_TEXTURE0_ARB, Key::NUM_1, &args.texture0, assets::CHEQUER),
            (GL_TEXTURE1_ARB, Key::NUM_2, &args.texture1, assets::LIGHT_SPOT),
        ];
        let mut layers = Vec::new();
        for (n, (unit, key, file, built_in)) in sources.into_iter().enumerate().take(arb.units) {
            let image = artwork::image(file.as_deref(), built_in)?;
            let texture =
                texture::filtered(&image, GL_LINEAR).with_context(|| format!("--texture{n}"))?;
            layers.push(Layer { unit, texture, key, shown: true });
        }

        glEnable(GL_DEPTH_TEST);
        Ok(Self { arb, layers, seconds: 0.0 })
    }

    fn enable_textures(&self) {
        for layer in self.layers.iter().filter(|layer| layer.shown) {
            (self.arb.active_texture)(layer.unit);
            glEnable(GL_TEXTURE_2D);
            glBindTexture(GL_TEXTURE_2D, layer.texture);
        }
    }

    /// Goes backwards, so as to leave unit 0 active.
    fn disable_textures(&self) {
        for layer in self.layers.iter().rev() {
            (self.arb.active_texture)(layer.unit);
            glDisable(GL_TEXTURE_2D);
        }
    }

    fn draw_faces(&self) {
        glBegin(GL_QUADS);
        for (right, up) in FACES {
            for (s, t) in [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)] {
                for layer in &self.layers {
                    (self.arb.multi_tex_coord)(layer.unit, s, t);
                }
                let corner = right.cross(up) + right * (2.0 * s - 1.0) + up * (2.0 * t - 1.0);
                glVertex3f(corner.x, corner.y, corner.z);
            }
        }
        glEnd();
    }
}

impl Demo for Cube {
    fn resize(&mut self, size: Size) {
        camera::set_perspective(size, 54.0, 1.0, 1000.0);
    }

    fn step(&mut self, input: &Input) {
        for layer in &mut self.layers {
            layer.shown ^= input.pressed(layer.key);
        }
        self.seconds = input.time().as_secs_f32();
    }

    fn draw(&mut self) {
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        glLoadIdentity();
        glTranslatef(0.0, 0.0, -5.0);
        glRotatef(30.0 * self.seconds, 1.0, 0.0, 0.0);
        glRotatef(45.0 * self.seconds, 0.0, 1.0, 0.0);

        self.enable_textures();
        self.draw_faces();
        self.disable_textures();
    }
}

fn main() -> ExitCode {
    let args: Args = shell::arguments();
    Shell::new("multitexture", &args.shell).run(|| Cube::new(&args))
}
