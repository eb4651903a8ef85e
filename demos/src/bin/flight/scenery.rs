//! All that is not the aircraft, and the keys that choose how it is drawn.

use anyhow::Result;
use assets::Asset;
use compat_gl::*;
use demos::{artwork, haze::HAZE};
use engine::shell::{Input, Key};
use engine::{heightfield::HeightField, image::Image, texture};
use glam::{Mat4, Vec3};

use crate::land::Land;
use crate::light_map;
use crate::sky::Sky;
use crate::water::Water;

#[derive(Clone, Copy, PartialEq)]
enum Terrain {
    HeightField,
    Grid,
    Strips,
}

pub struct Scenery {
    terrain: Terrain,
    /// The height field and the random land, each with its light map.
    lands: [(Land, GLuint); 2],
    ground: GLuint,
    sky: Sky,
    water: Water,
    has_water: bool,
    has_fog: bool,
    is_wireframe: bool,
}

impl Scenery {
    pub fn new(field: HeightField, seed: u64, as_published: bool) -> Result<Self> {
        let [red, green, blue, alpha] = HAZE.map(|channel| f32::from(channel) / 255.0);
        glClearColor(red, green, blue, alpha);
        glFogfv(GL_FOG_COLOR, &[red, green, blue, alpha]);
        glFogi(GL_FOG_MODE, GL_LINEAR);
        glEnable(GL_DEPTH_TEST);
        glDepthFunc(GL_LEQUAL);
        glEnable(GL_CULL_FACE);

        let load = |asset: Asset| artwork::image(None, asset);
        let ramp = load(assets::HEIGHT_RAMP)?;
        let lands = [Land::from_grey(field), Land::random(seed)].map(|land| {
            let light_map = upload(&light_map::paint(&land, &ramp));
            (land, light_map)
        });
        Ok(Self {
            terrain: Terrain::HeightField,
            lands,
            ground: upload(&load(assets::GROUND)?),
            sky: Sky::new()?,
            water: Water::new(upload(&load(assets::WATER)?), as_published),
            has_water: true,
            has_fog: true,
            is_wireframe: false,
        })
    }

    pub fn step(&mut self, input: &Input) {
        self.has_water ^= input.pressed(Key::F1);
        self.is_wireframe ^= input.pressed(Key::F2);
        self.sky.is_box ^= input.pressed(Key::F4);
        self.has_fog ^= input.pressed(Key::F6);
        if input.pressed(Key::F3) {
            self.terrain = match self.terrain {
                Terrain::HeightField => Terrain::Grid,
                Terrain::Grid => Terrain::Strips,
                Terrain::Strips => Terrain::HeightField,
            };
        }
        self.water.step();
    }

    pub fn name(&self) -> &'static str {
        match self.terrain {
            Terrain::HeightField => "height field",
            Terrain::Grid => "line grid",
            Terrain::Strips => "random strips",
        }
    }

    pub fn land(&self) -> &Land {
        &self.land_and_light_map().0
    }

    /// Draws the scenery, and leaves the polygon mode set for the aircraft.
    pub fn draw(&self, view: Mat4) {
        let (scale, rotation, _) = view.to_scale_rotation_translation();
        let eye = view.inverse().transform_point3(Vec3::ZERO);
        let (land, light_map) = self.land_and_light_map();
        let is_solid = !self.is_wireframe && self.terrain != Terrain::Grid;

        glPolygonMode(GL_FRONT_AND_BACK, if self.is_wireframe { GL_LINE } else { GL_FILL });
        if self.has_fog {
            glEnable(GL_FOG)
        } else {
            glDisable(GL_FOG)
        }
        // Scaled with the view, so that it always hides where the land ends.
        glFogf(GL_FOG_START, 10.0 * scale.x);
        glFogf(GL_FOG_END, 100.0 * scale.x);
        if is_solid {
            glEnable(GL_TEXTURE_2D);
            self.sky.draw(Mat4::from_quat(rotation));
        }

        glLoadMatrixf(&view.to_cols_array());
        if is_solid {
            land.draw(eye, self.ground, *light_map);
            if self.has_water {
                self.water.draw(land, eye);
            }
        } else {
            glDisable(GL_TEXTURE_2D);
            glColor3f(0.0, 0.0, 0.0);
            match self.terrain {
                Terrain::Grid => land.draw_grid(eye),
                _ => land.draw_strips(eye, |_| {}),
            }
        }
    }

    fn land_and_light_map(&self) -> &(Land, GLuint) {
        &self.lands[usize::from(self.terrain != Terrain::HeightField)]
    }
}

fn upload(image: &Image) -> GLuint {
    let texture = texture::mipmapped(image);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
    texture
}
