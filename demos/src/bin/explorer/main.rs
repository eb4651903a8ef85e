//! Real landscapes of any usual size, from orbit, a buggy or an aircraft.

mod overlay;
mod overlook;
mod picture;
mod scenery;
mod travel;
mod world;

use std::io::{self, Write};
use std::{path::PathBuf, process::ExitCode};

use anyhow::{Context as _, Result};
use clap::Parser;
use compat_gl::*;
use demos::heightmap::HeightMap;
use engine::land::{Lens, View};
use engine::shell::{self, Demo, Input, Key, Options, Shell};
use engine::{Size, camera, heightfield::HeightField, image::Image};

use scenery::{Scenery, Sun};
use travel::Travel;
use world::{Shape, World};

const FIELD_OF_VIEW: f32 = 50.0;

const KEYS: &str = "\
Keys:
  O, B, F           Orbit, drive the buggy, fly
  F2, Escape        Wireframe, quit
In orbit:
  Arrows            Circle, rise and sink (or drag with the mouse)
  PageUp, PageDown  Come closer and back away (or turn the wheel)
  W, A, S, D        Move over the map
In the buggy:
  Arrows            Drive
In the aircraft:
  Up, Down          Dive and climb
  Left, Right       Bank and turn
  1 to 9, 0         Set the throttle; 0 is the afterburner
  F5                Chase view or cockpit";

/// Real landscapes of any usual size, from orbit, a buggy or an aircraft
#[derive(Parser)]
#[command(name = "explorer", version, after_help = KEYS)]
struct Args {
    /// The height map as for --heightmap, or several tiles to join [default: Jacksboro, Tennessee, from the USGS]
    #[arg(conflicts_with = "heightmap", value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    map: HeightMap,
    /// Print the map's width, height, min, max, voids and spacing as JSON, and open no window
    #[arg(long)]
    info: bool,
    /// A picture to drape over the map, with north at its top
    #[arg(long, value_name = "FILE")]
    texture: Option<PathBuf>,
    #[command(flatten)]
    shape: Shape,
    /// The sun's degrees clockwise from north, and above the horizon
    #[arg(
        long,
        value_name = "AZIMUTH,ELEVATION",
        default_value = "290,30",
        allow_hyphen_values = true
    )]
    sun: Sun,
    /// How far the land may be drawn from its true place. 0 draws every triangle in view
    #[arg(long, value_name = "PIXELS", default_value_t = 5.0, value_parser = within(0.0, 100.0))]
    tolerance: f32,
    #[command(flatten)]
    shell: Options,
}

/// Parses a number of a flag.
fn within(least: f32, most: f32) -> impl Fn(&str) -> Result<f32, String> + Clone {
    move |text| {
        let number = text.trim().parse().ok().filter(|number| (least..=most).contains(number));
        number.ok_or_else(|| format!("expected a number from {least:?} to {most:?}"))
    }
}

struct Explorer {
    world: World,
    scenery: Scenery,
    travel: Travel,
    tolerance: f32,
    size: Size,
    triangles: usize,
}

impl Explorer {
    fn new(args: &Args, field: HeightField, picture: Option<&Image>) -> Result<Self> {
        let is_built_in = args.files.is_empty() && !args.map.is_given();
        let world = World::new(
            field,
            if is_built_in { args.shape.or(world::JACKSBORO) } else { args.shape },
        )?;
        Ok(Self {
            scenery: Scenery::new(&world, args.sun, picture)?,
            travel: Travel::new(&world)?,
            world,
            tolerance: args.tolerance,
            size: Size::new(800, 600),
            triangles: 0,
        })
    }
}

impl Demo for Explorer {
    fn resize(&mut self, size: Size) {
        camera::set_viewport(size);
        self.travel.fit(size.aspect() as f32, &self.world);
        self.size = size;
    }

    fn step(&mut self, input: &Input) {
        self.scenery.wireframe ^= input.pressed(Key::F2);
        self.travel.step(input, &self.world);
    }

    fn draw(&mut self) {
        let (camera, near) = self.travel.camera(&self.world);
        let eye = camera.inverse().w_axis.truncate();
        let visibility = self.world.visibility(eye);
        let lens = |near, far| Lens::new(self.size, FIELD_OF_VIEW, near, far);

        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        lens(1.0, 100.0).apply();
        self.scenery.draw_sky(camera);

        let lens = lens(near, visibility);
        lens.apply();
        glLoadMatrixf(&camera.to_cols_array());
        let view = View::new(camera, lens, self.tolerance);
        self.triangles = self.scenery.draw_world(&mut self.world, &view, eye, visibility);
        self.travel.draw_vehicle(&self.world);
    }

    fn status(&self) -> Option<String> {
        Some(format!("{} triangles. O orbits, B drives, F flies", self.triangles))
    }
}

fn print_info(field: &HeightField) -> Result<ExitCode> {
    let (width, height, [min, max], voids) =
        (field.columns(), field.rows(), field.range(), field.voids());
    let spacing = field.spacing().map_or("null".to_owned(), |it| format!("[{}, {}]", it.x, it.y));
    writeln!(
        io::stdout(),
        r#"{{"width": {width}, "height": {height}, "min": {min}, "max": {max}, "voids": {voids}, "spacing": {spacing}}}"#
    )
    .context("cannot print the description")?;
    Ok(ExitCode::SUCCESS)
}

fn main() -> ExitCode {
    let mut args: Args = shell::arguments();
    // A page passes all the files that were picked.
    if args.files.len() > 1 {
        args.files.retain(|file| Some(file) != args.texture.as_ref());
    }
    let load = || args.map.load_all(&args.files, assets::JACKSBORO);
    // Before the window opens, which would not answer meanwhile.
    let mut first = match load() {
        Err(error) => return shell::fail("explorer", &error),
        Ok(field) if args.info => {
            return print_info(&field).unwrap_or_else(|error| shell::fail("explorer", &error));
        }
        Ok(field) => Some(field),
    };
    let picture = match args.texture.as_deref().map(picture::open).transpose() {
        Err(error) => return shell::fail("explorer", &error),
        Ok(picture) => picture,
    };
    Shell::new("explorer", &args.shell)
        .run(|| Explorer::new(&args, first.take().map_or_else(load, Ok)?, picture.as_ref()))
}
