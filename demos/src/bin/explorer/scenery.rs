//! How the world looks: height tint, light, water, fog and sky.

use std::str::FromStr;

use anyhow::Result;
use compat_gl::*;
use demos::{artwork, glow::Glow, haze};
use engine::land::{Look, Painting, View};
use engine::{image::Image, skybox::SkyBox, water};
use glam::{Mat3, Mat4, Vec3, vec3};

use crate::{overlay::Overlay, within, world::World};

/// Cells under one repeat of each texture.
const GROUND_TILE: f32 = 6.0;
const WATER_TILE: f32 = 4.0;
/// In cells. From higher up, the ground's grain is too fine to see.
const GRAIN_REACH: f32 = 200.0;

/// The direction towards it. North is -Z, where the map's first row is.
#[derive(Clone, Copy)]
pub struct Sun(Vec3);

impl FromStr for Sun {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (azimuth, elevation) =
            text.split_once(',').ok_or("expected two angles, such as 300,35")?;
        let azimuth = within(-360.0, 360.0)(azimuth)?.to_radians();
        let elevation = within(-90.0, 90.0)(elevation)?.to_radians();
        Ok(Self(
            vec3(azimuth.sin(), 0.0, -azimuth.cos()) * elevation.cos() + Vec3::Y * elevation.sin(),
        ))
    }
}

pub struct Scenery {
    pub wireframe: bool,
    sun: Vec3,
    glow: Glow,
    sky: SkyBox,
    painting: Painting,
    cover: Cover,
    water: Overlay,
}

enum Cover {
    Grain(Overlay),
    Picture(Overlay),
}

impl Scenery {
    pub fn new(world: &World, Sun(sun): Sun, picture: Option<&Image>) -> Result<Self> {
        glEnable(GL_DEPTH_TEST);
        glEnable(GL_TEXTURE_2D);
        glFogi(GL_FOG_MODE, GL_LINEAR);
        let haze @ [red, green, blue, alpha] = haze::HAZE.map(|channel| f32::from(channel) / 255.0);
        glFogfv(GL_FOG_COLOR, &haze);
        glClearColor(red, green, blue, alpha);
        let image = |asset| artwork::image(None, asset);
        let mut look = Look::under(sun);
        let cover = match picture {
            Some(picture) => {
                // That leaves room for slopes that are brighter than level ground.
                look.tints = vec![Vec3::splat(0.5)];
                Cover::Picture(Overlay::draped(picture, world)?)
            }
            None => {
                let (grain, mean) = Overlay::grain(image(assets::GROUND)?, GROUND_TILE);
                let tint = |rgb: &[u8; 3]| Vec3::from(rgb.map(f32::from)) / 255.0 * mean;
                look.tints =
                    image(assets::HEIGHT_RAMP)?.rgb().as_chunks().0.iter().map(tint).collect();
                Cover::Grain(grain)
            }
        };
        Ok(Self {
            wireframe: false,
            sun,
            glow: Glow::new()?,
            sky: haze::sky_box()?,
            painting: Painting::new(&world.land, look),
            cover,
            water: Overlay::tiled(&image(assets::WATER)?, WATER_TILE),
        })
    }

    pub fn draw_sky(&self, camera: Mat4) {
        let rotation = Mat4::from_mat3(Mat3::from_mat4(camera));
        glLoadMatrixf(&rotation.to_cols_array());
        // Below the horizon it has the clear colour.
        glClipPlane(GL_CLIP_PLANE0, &[0.0, 1.0, 0.0, 0.1]);
        glEnable(GL_CLIP_PLANE0);
        self.sky.draw(Vec3::ZERO);
        glDisable(GL_CLIP_PLANE0);
        if self.sun.y > 0.0 {
            let sun = 10.0 * self.sun;
            self.glow.draw(rotation, vec3(1.0, 0.8, 0.5), [(sun, 3.0, 0.4), (sun, 0.8, 1.0)]);
        }
    }

    /// Returns the number of the land's triangles.
    pub fn draw_world(
        &mut self,
        world: &mut World,
        view: &View,
        eye: Vec3,
        visibility: f32,
    ) -> usize {
        glPushAttrib(GL_ENABLE_BIT | GL_DEPTH_BUFFER_BIT | GL_VIEWPORT_BIT);
        glEnable(GL_FOG);
        glFogf(GL_FOG_START, 0.1 * visibility);
        glFogf(GL_FOG_END, visibility);
        let triangles = self.draw_land(world, view, eye);
        if let Some(level) = world.sea_level {
            // The land is cut off at the water, which fills what is left.
            glDepthRange(1.0, 1.0);
            glDepthFunc(GL_LEQUAL);
            self.water.apply(GL_REPLACE);
            water::draw_open_sea(eye, level, 2.0 * visibility);
        }
        glPopAttrib();
        triangles
    }

    fn draw_land(&mut self, world: &mut World, view: &View, eye: Vec3) -> usize {
        glPushAttrib(GL_ENABLE_BIT | GL_POLYGON_BIT);
        glActiveTexture(GL_TEXTURE1);
        match &self.cover {
            _ if self.wireframe => glPolygonMode(GL_FRONT_AND_BACK, GL_LINE),
            Cover::Grain(_) if eye.y > world.land.bounds()[1].y + GRAIN_REACH => {}
            Cover::Grain(overlay) | Cover::Picture(overlay) => {
                overlay.apply(GL_COMBINE);
                glTexEnvf(GL_TEXTURE_ENV, GL_RGB_SCALE, 2.0);
            }
        }
        glActiveTexture(GL_TEXTURE0);
        let triangles = self.painting.draw(&mut world.land, view);
        glPopAttrib();
        triangles
    }
}
