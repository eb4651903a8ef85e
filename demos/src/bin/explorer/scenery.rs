//! How the world looks: height tint, light, water, fog and sky.

use std::str::FromStr;

use anyhow::Result;
use compat_gl::*;
use demos::{artwork, glow::Glow, haze};
use engine::{land::View, skybox::SkyBox, texture, water};
use glam::{Mat3, Mat4, Vec3, vec3};

use crate::{within, world::World};

/// Cells under one repeat of each texture.
const GROUND_TILE: f32 = 6.0;
const WATER_TILE: f32 = 4.0;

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
    ground: GLuint,
    ramp: GLuint,
    water: GLuint,
}

impl Scenery {
    pub fn new(Sun(sun): Sun) -> Result<Self> {
        glEnable(GL_DEPTH_TEST);
        glEnable(GL_TEXTURE_2D);
        glLightfv(GL_LIGHT0, GL_DIFFUSE, &[1.15, 1.08, 0.9, 1.0]);
        glLightfv(GL_LIGHT0, GL_AMBIENT, &[0.22, 0.26, 0.36, 1.0]);
        glFogi(GL_FOG_MODE, GL_LINEAR);
        glFogfv(GL_FOG_COLOR, &haze::HAZE.map(|channel| f32::from(channel) / 255.0));
        let image = |asset| artwork::image(None, asset);
        Ok(Self {
            wireframe: false,
            sun,
            glow: Glow::new()?,
            sky: haze::sky_box()?,
            ground: texture::mipmapped(&image(assets::GROUND)?),
            ramp: texture::ramp(&image(assets::HEIGHT_RAMP)?, GL_CLAMP_TO_EDGE)?,
            water: texture::mipmapped(&image(assets::WATER)?),
        })
    }

    pub fn draw_sky(&self, camera: Mat4) {
        let rotation = Mat4::from_mat3(Mat3::from_mat4(camera));
        glLoadMatrixf(&rotation.to_cols_array());
        self.sky.draw(Vec3::ZERO);
        if self.sun.y > 0.0 {
            let sun = 10.0 * self.sun;
            self.glow.draw(rotation, vec3(1.0, 0.8, 0.5), [(sun, 3.0, 0.4), (sun, 0.8, 1.0)]);
        }
    }

    /// Returns the number of the land's triangles.
    pub fn draw_world(&self, world: &mut World, view: &View, eye: Vec3, visibility: f32) -> usize {
        glPushAttrib(GL_ENABLE_BIT | GL_DEPTH_BUFFER_BIT | GL_VIEWPORT_BIT);
        glEnable(GL_FOG);
        glFogf(GL_FOG_START, 0.1 * visibility);
        glFogf(GL_FOG_END, visibility);
        let triangles = self.draw_land(world, view);
        if let Some(level) = world.sea_level {
            // The land is cut off at the water, which fills what is left.
            glDepthRange(1.0, 1.0);
            glDepthFunc(GL_LEQUAL);
            project(self.water, WATER_TILE, GL_REPLACE);
            water::draw_open_sea(eye, level, 2.0 * visibility);
        }
        glPopAttrib();
        triangles
    }

    fn draw_land(&self, world: &mut World, view: &View) -> usize {
        glPushAttrib(GL_ENABLE_BIT | GL_POLYGON_BIT | GL_LIGHTING_BIT);
        glPolygonMode(GL_FRONT_AND_BACK, if self.wireframe { GL_LINE } else { GL_FILL });
        glEnable(GL_LIGHTING);
        glEnable(GL_LIGHT0);
        glLightfv(GL_LIGHT0, GL_POSITION, &self.sun.extend(0.0).to_array());
        glMaterialfv(GL_FRONT, GL_AMBIENT_AND_DIFFUSE, &[1.0; 4]);

        // Unit 1 takes s from the height above the shore.
        let [low, high] = world.land.bounds();
        let shore = world.sea_level.unwrap_or(low.y);
        let relief = (high.y - shore).max(0.001);
        glActiveTexture(GL_TEXTURE1);
        glEnable(GL_TEXTURE_1D);
        glBindTexture(GL_TEXTURE_1D, self.ramp);
        generate(GL_S, GL_TEXTURE_GEN_S, [0.0, 1.0 / relief, 0.0, -shore / relief]);
        glActiveTexture(GL_TEXTURE0);
        project(self.ground, GROUND_TILE, GL_MODULATE);
        if self.wireframe {
            glDisable(GL_TEXTURE_2D);
        }

        let triangles = world.land.draw(view);
        glPopAttrib();
        triangles
    }
}

/// Lays `texture` over everything from above.
fn project(texture: GLuint, tile: f32, mode: GLenum) {
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexEnvi(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, mode);
    generate(GL_S, GL_TEXTURE_GEN_S, [1.0 / tile, 0.0, 0.0, 0.0]);
    generate(GL_T, GL_TEXTURE_GEN_T, [0.0, 0.0, 1.0 / tile, 0.0]);
}

fn generate(coordinate: GLenum, capability: GLenum, plane: [f32; 4]) {
    glEnable(capability);
    glTexGeni(coordinate, GL_TEXTURE_GEN_MODE, GL_OBJECT_LINEAR);
    glTexGenfv(coordinate, GL_OBJECT_PLANE, &plane);
}
