//! Terrain under two lamps, with each vertex's normal averaged from the triangles around it.

mod surface;
mod view;

use std::{ops::RangeInclusive, path::PathBuf, process::ExitCode};

use anyhow::Result;
use clap::Parser;
use compat_gl::*;
use demos::heightmap::HeightMap;
use engine::shell::{self, Demo, Event, Input, Key, Options, Shell};
use engine::{Size, camera, heightfield::HeightField};
use glam::Vec3;

use surface::{Shape, Surface};
use view::View;

const NAME: &str = "terrain_lighting";
const SUBDIVISIONS: RangeInclusive<usize> = 1..=128;
const SCALE_STEP: f32 = 0.02;
const MAX_SCALE: f32 = 3.0;
const AXIS_LENGTH: f32 = 0.3;

struct Lamp {
    light: GLenum,
    position: [f32; 4],
    colour: [f32; 4],
}

const LAMPS: [Lamp; 2] = [
    Lamp { light: GL_LIGHT0, position: [0.0, 2.0, 1.0, 1.0], colour: [0.3, 0.3, 0.8, 1.0] },
    Lamp { light: GL_LIGHT1, position: [2.0, 2.0, 2.0, 1.0], colour: [0.5, 0.5, 0.5, 1.0] },
];

const KEYS: &str = "\
Keys:
  Arrows              Spin and tilt the land (or drag with the left button)
  PageUp, PageDown    Come closer and back away (or drag with the right button)
  +, -                Use more or fewer subdivisions
  P, O                Raise and lower the relief
  F                   Switch between faces and wireframe
  T                   Show the wireframe's diagonals
  C                   Show back faces
  N, L, R             Show the normals, the lamps, the axes
  Escape              Quit";

/// Terrain under two lamps, with averaged normals
#[derive(Parser)]
#[command(name = NAME, version, after_help = KEYS)]
struct Args {
    /// The same as --heightmap [default: a built-in valley]
    #[arg(conflicts_with = "heightmap")]
    file: Option<PathBuf>,
    #[command(flatten)]
    map: HeightMap,
    #[command(flatten)]
    shell: Options,
}

/// What the keys switch on and off without changing the display lists.
#[derive(Default)]
struct Shown {
    wireframe: bool,
    back_faces: bool,
    normals: bool,
    lamps: bool,
    axes: bool,
}

struct LitTerrain {
    field: HeightField,
    shape: Shape,
    terrain_list: GLuint,
    normals_list: GLuint,
    shown: Shown,
    view: View,
}

impl LitTerrain {
    fn new(args: &Args) -> Result<Self> {
        let field = args.map.load(args.file.as_deref(), assets::VALLEY)?;

        glClearColor(0.5, 0.5, 0.5, 1.0);
        glEnable(GL_DEPTH_TEST);
        glLightModeli(GL_LIGHT_MODEL_LOCAL_VIEWER, 1);
        for lamp in LAMPS {
            glLightfv(lamp.light, GL_DIFFUSE, &lamp.colour);
            glLightfv(lamp.light, GL_SPECULAR, &lamp.colour);
            glEnable(lamp.light);
        }
        glMaterialfv(GL_FRONT_AND_BACK, GL_SPECULAR, &[0.5, 0.5, 0.5, 1.0]);
        glMaterialf(GL_FRONT_AND_BACK, GL_SHININESS, 50.0);

        let demo = Self {
            field,
            shape: Shape {
                subdivisions: 64,
                vertical_scale: 0.3,
                diagonals: false,
                as_published: args.shell.as_published,
            },
            terrain_list: glGenLists(1),
            normals_list: glGenLists(1),
            shown: Shown { lamps: true, axes: true, ..Shown::default() },
            view: View::START,
        };
        demo.compile_lists();
        Ok(demo)
    }

    fn compile_lists(&self) {
        let surface = Surface::new(&self.field, self.shape);
        glNewList(self.terrain_list, GL_COMPILE);
        surface.draw();
        glEndList();
        glNewList(self.normals_list, GL_COMPILE);
        surface.draw_normals();
        glEndList();
    }

    fn subdivide(&mut self, change: isize) {
        let subdivisions = self.shape.subdivisions.saturating_add_signed(change);
        if SUBDIVISIONS.contains(&subdivisions) {
            self.shape.subdivisions = subdivisions;
        }
    }

    fn raise(&mut self, change: f32) {
        let scale = &mut self.shape.vertical_scale;
        *scale = (*scale + change).clamp(-MAX_SCALE, MAX_SCALE);
    }
}

fn draw_axes() {
    glLineWidth(2.0);
    glBegin(GL_LINES);
    for axis in Vec3::AXES {
        glColor3fv(axis.as_ref());
        glVertex3f(0.0, 0.0, 0.0);
        glVertex3fv((axis * AXIS_LENGTH).as_ref());
    }
    glEnd();
}

fn draw_lamps() {
    glColor3f(1.0, 1.0, 1.0);
    glPointSize(6.0);
    glLineWidth(1.0);
    for lamp in LAMPS {
        glBegin(GL_POINTS);
        glVertex3fv(&lamp.position);
        glEnd();
        glBegin(GL_LINES);
        glVertex3fv(&lamp.position);
        glVertex3f(0.0, 0.0, 0.0);
        glEnd();
    }
}

impl Demo for LitTerrain {
    fn resize(&mut self, size: Size) {
        camera::set_perspective(size, 45.0, 0.1, 20.0);
    }

    fn step(&mut self, input: &Input) {
        self.view.steer(input);
        self.shown.wireframe ^= input.pressed(Key::F);
        self.shown.back_faces ^= input.pressed(Key::C);
        self.shown.normals ^= input.pressed(Key::N);
        self.shown.lamps ^= input.pressed(Key::L);
        self.shown.axes ^= input.pressed(Key::R);

        let compiled = self.shape;
        self.shape.diagonals ^= input.pressed(Key::T);
        for event in input.events() {
            match event {
                Event::Text('+' | '=') => self.subdivide(1),
                Event::Text('-') => self.subdivide(-1),
                Event::KeyDown { key: Key::P, .. } => self.raise(SCALE_STEP),
                Event::KeyDown { key: Key::O, .. } => self.raise(-SCALE_STEP),
                _ => {}
            }
        }
        if self.shape != compiled {
            self.compile_lists();
        }
    }

    fn draw(&mut self) {
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        self.view.apply();
        for lamp in LAMPS {
            glLightfv(lamp.light, GL_POSITION, &lamp.position);
        }

        glPolygonMode(GL_FRONT_AND_BACK, if self.shown.wireframe { GL_LINE } else { GL_FILL });
        if self.shown.back_faces {
            glDisable(GL_CULL_FACE);
        } else {
            glEnable(GL_CULL_FACE);
        }
        glEnable(GL_LIGHTING);
        glCallList(self.terrain_list);
        glDisable(GL_LIGHTING);

        if self.shown.normals {
            glCallList(self.normals_list);
        }
        if self.shown.lamps {
            draw_lamps();
        }
        if self.shown.axes {
            draw_axes();
        }
    }

    fn status(&self) -> Option<String> {
        let Shape { subdivisions, vertical_scale, .. } = self.shape;
        Some(format!("{subdivisions}x{subdivisions} cells, vertical scale {vertical_scale:.2}"))
    }
}

fn main() -> ExitCode {
    let args: Args = shell::arguments();
    Shell::new(NAME, &args.shell).run(|| LitTerrain::new(&args))
}
