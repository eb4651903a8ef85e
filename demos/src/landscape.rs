//! The land and water of `terrain`, `terrain_multitexture` and `skybox`.

use std::path::PathBuf;

use anyhow::Result;
use assets::Asset;
use compat_gl::GLuint;
use engine::{Size, camera, heightfield::HeightField, terrain::Terrain, texture, water};
use glam::Vec3;

use crate::artwork;
use crate::heightmap::{self, HeightMap};

/// Every sample is sent anew in each frame, so larger maps are thinned to this.
const MAX_SIDE: usize = 513;

/// The flags that replace a landscape's artwork.
#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub struct Files {
    #[command(flatten)]
    map: HeightMap,

    /// The land's texture
    #[arg(long, value_name = "FILE")]
    grass: Option<PathBuf>,

    /// The water's texture
    #[arg(long, value_name = "FILE")]
    water: Option<PathBuf>,
}

/// A listing's artwork and constants.
pub struct Design {
    /// The height map, unless the user gives one.
    pub heightmap: Asset,
    /// The land's texture, unless the user gives one.
    pub grass: Asset,
    /// The height of the highest possible land.
    pub max_height: f32,
    /// The height of the sea.
    pub water_height: f32,
}

/// The landscape of `terrain`, which `skybox` shows too.
pub const HILLS: Design = Design {
    heightmap: assets::TERRAIN_260,
    grass: assets::GRASS,
    max_height: 30.0,
    water_height: 2.0,
};

/// Land, water and their textures.
pub struct Landscape {
    /// The land.
    pub terrain: Terrain,
    /// The land's texture.
    pub grass: GLuint,
    water: GLuint,
    water_height: f32,
}

impl Landscape {
    /// Loads the map and uploads the textures.
    pub fn load(files: &Files, design: &Design) -> Result<Self> {
        let field = thin(files.map.load(None, design.heightmap)?);
        Ok(Self {
            terrain: Terrain::new(field, design.max_height),
            grass: texture::mipmapped(&artwork::image(files.grass.as_deref(), design.grass)?),
            water: texture::mipmapped(&artwork::image(files.water.as_deref(), assets::WATER)?),
            water_height: design.water_height,
        })
    }

    /// The length of the map's longer side.
    pub fn width(&self) -> f32 {
        self.terrain.extent().max_element()
    }

    /// Where `terrain` and `skybox` start: over the middle of the near edge, clear of the hills.
    pub fn viewpoint(&self) -> Vec3 {
        Vec3::new(0.0, 40f32.max(self.width() / 8.0), self.width() / 2.0)
    }

    /// Sets the listings' perspective, with the far plane moved out if a large map needs it.
    pub fn set_perspective(&self, size: Size, field_of_view: f64) {
        let far = f64::from(2.0 * self.width()).max(1000.0);
        camera::set_perspective(size, field_of_view, 1.0, far);
    }

    /// Draws the land, shaded by height, and then the water.
    pub fn draw(&self) {
        self.terrain.draw(self.grass);
        self.draw_water();
    }

    /// Draws the water alone.
    pub fn draw_water(&self) {
        water::draw(self.water, self.terrain.extent(), self.water_height);
    }
}

/// Keeps the map's proportions.
fn thin(field: HeightField) -> HeightField {
    let (width, height) = (field.columns(), field.rows());
    let longest = width.max(height);
    if longest <= MAX_SIDE {
        return field;
    }
    let [columns, rows] = [width, height].map(|side| (side * MAX_SIDE).div_ceil(longest).max(2));
    engine::shell::note(&format!(
        "the map is thinned from {width}x{height} to {columns}x{rows}; explorer shows all of it"
    ));
    heightmap::thinned(&field, columns, rows)
}
