//! Draws land with its light, tint and shores in textures, which are sharper than its triangles.

use compat_gl::*;
use glam::Vec3A;

use super::brush::{Brush, Look};
use super::sheet::{MIPMAPS, Sheet};
use super::{Ground, Land, Patch, View};

/// So many are kept, of 1.5 MB each, unless a frame needs more.
const KEPT_SHEETS: usize = 48;
const WALL_COLOR: Vec3A = Vec3A::new(0.52, 0.45, 0.36);

/// The textures of a [`Land`], down to a texel for each sample. They are made as views come to need them,
/// and belong to the context that is current then.
pub struct Painting {
    brush: Brush,
    sheets: Vec<Painted>,
    frame: u64,
    /// Working room for a patch's triangles: the ground's, and the walls'.
    parts: [Vec<[u16; 3]>; 2],
}

#[derive(Clone, Copy, Default)]
struct Painted {
    sheet: Sheet,
    texture: GLuint,
    has_land: bool,
    has_water: bool,
    last_frame: u64,
}

impl Painting {
    /// Casts the shadows. Any [`Land::cut_below`] should come first.
    pub fn new(land: &Land, look: Look) -> Self {
        Self {
            brush: Brush::new(&land.ground, look),
            sheets: vec![],
            frame: 0,
            parts: Default::default(),
        }
    }

    /// Like [`Land::draw`], but it needs no lighting, and leaves out what
    /// [is outside](crate::heightfield::HeightField::is_outside) the map.
    ///
    /// It takes the first texture unit, which must be active. The others may add detail, and must keep alpha.
    pub fn draw(&mut self, land: &mut Land, view: &View) -> usize {
        glPushAttrib(GL_ENABLE_BIT | GL_TEXTURE_BIT | GL_COLOR_BUFFER_BIT | GL_CURRENT_BIT);
        glDisable(GL_LIGHTING);
        glEnable(GL_TEXTURE_2D);
        glAlphaFunc(GL_GREATER, 0.5);
        glTexEnvi(GL_TEXTURE_ENV, GL_COMBINE_RGB, GL_REPLACE);
        glTexEnvi(GL_TEXTURE_ENV, GL_SRC0_RGB, GL_PRIMARY_COLOR);
        glTexEnvi(GL_TEXTURE_ENV, GL_COMBINE_ALPHA, GL_REPLACE);
        glTexEnvi(GL_TEXTURE_ENV, GL_SRC0_ALPHA, GL_TEXTURE);
        self.frame += 1;
        let mut triangles = 0;
        land.refine(view, true, &mut |ground, sheet, patch| {
            if self.apply(ground, sheet) {
                self.draw_patch(patch);
                triangles += patch.triangles.len();
            }
        });
        glPopAttrib();
        triangles
    }

    /// Tells whether the sheet has any land.
    fn apply(&mut self, ground: &Ground, sheet: Sheet) -> bool {
        let known = self.sheets.iter().position(|it| it.sheet == sheet);
        let place = known.unwrap_or_else(|| self.paint(ground, sheet));
        let painted = &mut self.sheets[place];
        painted.last_frame = self.frame;
        glBindTexture(GL_TEXTURE_2D, painted.texture);
        if painted.has_water {
            glEnable(GL_ALPHA_TEST)
        } else {
            glDisable(GL_ALPHA_TEST)
        }
        let coordinates = [(GL_S, GL_TEXTURE_GEN_S), (GL_T, GL_TEXTURE_GEN_T)];
        for ((coordinate, switch), plane) in coordinates.into_iter().zip(sheet.planes(ground)) {
            glEnable(switch);
            glTexGeni(coordinate, GL_TEXTURE_GEN_MODE, GL_OBJECT_LINEAR);
            glTexGenfv(coordinate, GL_OBJECT_PLANE, &plane.to_array());
        }
        painted.has_land
    }

    /// A wall has a plain colour, and takes only the shore from the texture.
    fn draw_patch(&mut self, patch: &Patch) {
        let normal = |corners: &[u16; 3]| patch.vertices[usize::from(corners[0])].normal;
        self.parts.iter_mut().for_each(Vec::clear);
        patch
            .triangles
            .iter()
            .for_each(|it| self.parts[usize::from(normal(it).y == 0.0)].push(*it));
        let [ground, walls] = &mut self.parts;
        walls.sort_unstable_by_key(|it| (normal(it).to_array().map(f32::to_bits), *it));
        patch.with_arrays(|draw| {
            glTexEnvi(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, GL_REPLACE);
            draw(ground);
            for wall in walls.chunk_by(|a, b| normal(a) == normal(b)) {
                glTexEnvi(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, GL_COMBINE);
                let light = self.brush.look.light(normal(&wall[0]).into(), 1.0);
                glColor3fv(&(light * WALL_COLOR).to_array());
                draw(wall);
            }
        });
    }

    /// Gives its place among the sheets.
    fn paint(&mut self, ground: &Ground, sheet: Sheet) -> usize {
        let oldest = (0..self.sheets.len()).min_by_key(|i| self.sheets[*i].last_frame);
        let is_spare = |i: &usize| {
            self.sheets.len() >= KEPT_SHEETS && self.sheets[*i].last_frame + 1 < self.frame
        };
        let place = oldest.filter(is_spare).unwrap_or_else(|| {
            self.sheets.push(Painted { texture: new_texture(), ..Painted::default() });
            self.sheets.len() - 1
        });
        let painted = &mut self.sheets[place];
        *painted = Painted { sheet, texture: painted.texture, ..Painted::default() };
        glBindTexture(GL_TEXTURE_2D, painted.texture);
        glPushClientAttrib(GL_CLIENT_PIXEL_STORE_BIT);
        for name in [GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_PIXELS] {
            glPixelStorei(name, 0);
        }
        glPixelStorei(GL_UNPACK_ALIGNMENT, 4);
        for mipmap in 0..MIPMAPS {
            let lattice = sheet.lattice(ground, mipmap);
            let (texels, [width, height]) =
                (self.brush.paint(ground, lattice), lattice.size.as_ivec2().into());
            painted.has_land |= texels.iter().any(|texel| texel[3] >= 128);
            painted.has_water |= texels.iter().any(|texel| texel[3] < 128);
            glTexImage2D(
                GL_TEXTURE_2D,
                mipmap as GLint,
                GL_RGBA,
                width,
                height,
                0,
                GL_RGBA,
                GL_UNSIGNED_BYTE,
                texels.as_flattened(),
            );
        }
        glPopClientAttrib();
        place
    }
}

fn new_texture() -> GLuint {
    let mut name = [0];
    glGenTextures(1, &mut name);
    glBindTexture(GL_TEXTURE_2D, name[0]);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, MIPMAPS as GLint - 1);
    // The driver chooses a mipmap for the direction that is foreshortened most, which blurs the other.
    glTexParameterf(GL_TEXTURE_2D, GL_TEXTURE_LOD_BIAS, -1.0);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    name[0]
}
