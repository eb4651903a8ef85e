//! A map that repeats without end, of which the cells near the eye are drawn.

use compat_gl::*;
use engine::heightfield::HeightField;
use engine::random_terrain::{self, WATER_LEVEL};
use glam::{IVec2, Vec2, Vec3, Vec3Swizzles, ivec2, vec3};

/// The width of a cell.
pub const CELL: f32 = 3.0;
/// How many cells are drawn each way. The corners of the view see further than the fog's 100.
pub const REACH: i32 = 38;
/// The grey level of a height field that lies at the water's lowest.
const SHORE_GREY: f32 = 154.0;
/// The height of one grey level.
pub const GREY_STEP: f32 = 0.2;

pub struct Land {
    field: HeightField,
    pub is_random: bool,
    /// Cells along X and Z before the map repeats.
    pub cells: IVec2,
}

impl Land {
    /// A cell for each sample of a grey image.
    pub fn from_grey(field: HeightField) -> Self {
        Self { cells: ivec2(field.columns() as i32, field.rows() as i32), field, is_random: false }
    }

    /// Random points one unit apart, of which every third is the corner of a cell.
    pub fn random(seed: u64) -> Self {
        let cells = IVec2::splat((random_terrain::SIDE as i32 - 1) / CELL as i32);
        Self { field: random_terrain::generate(seed), is_random: true, cells }
    }

    /// The same place on the copy of the map that is centred on the origin.
    pub fn wrap(&self, position: Vec3) -> Vec3 {
        let extent = self.cells.as_vec2() * CELL;
        let ground = position.xz() - (position.xz() / extent).round() * extent;
        vec3(ground.x, position.y, ground.y)
    }

    /// The height at a corner, counted in cells from the middle of the map.
    pub fn height(&self, corner: IVec2) -> f32 {
        let on_map = (corner + self.cells / 2).rem_euclid(self.cells);
        let (column, row) = (on_map.x as usize, on_map.y as usize);
        if self.is_random {
            self.field.get(column * CELL as usize, row * CELL as usize)
        } else {
            WATER_LEVEL + (self.field.grey_level(column, row) - SHORE_GREY) * GREY_STEP
        }
    }

    /// Coordinates for a texture that repeats about `per_cell` times a cell, and joins where
    /// the map does.
    pub fn tex_coord(&self, corner: IVec2, per_cell: f32) -> Vec2 {
        let cells = self.cells.as_vec2();
        corner.as_vec2() * ((cells * per_cell).round().max(Vec2::ONE) / cells)
    }

    /// The ground texture's coordinates at a corner.
    pub fn ground_coord(&self, corner: IVec2) -> Vec2 {
        self.tex_coord(corner, if self.is_random { CELL * 57.0 / 500.0 } else { 1.0 })
    }

    /// Draws the ground, then multiplies it by the light map.
    pub fn draw(&self, eye: Vec3, ground: GLuint, light_map: GLuint) {
        glColor3f(1.0, 1.0, 1.0);
        glBindTexture(GL_TEXTURE_2D, ground);
        self.draw_strips(eye, |corner| glTexCoord2fv(&self.ground_coord(corner).to_array()));

        glPushAttrib(GL_COLOR_BUFFER_BIT | GL_FOG_BIT);
        // White leaves the first pass's fog as it is.
        glFogfv(GL_FOG_COLOR, &[1.0; 4]);
        glEnable(GL_BLEND);
        glBlendFunc(GL_DST_COLOR, GL_ZERO);
        glBindTexture(GL_TEXTURE_2D, light_map);
        let cells = self.cells.as_vec2();
        self.draw_strips(eye, |corner| glTexCoord2fv(&(corner.as_vec2() / cells).to_array()));
        glPopAttrib();
    }

    /// Draws one triangle strip per row. `before_vertex` makes any other calls for a corner.
    pub fn draw_strips(&self, eye: Vec3, before_vertex: impl Fn(IVec2)) {
        let middle = corner_near(eye);
        for z in -REACH..REACH {
            glBegin(GL_TRIANGLE_STRIP);
            for x in -REACH..=REACH {
                for corner in [middle + ivec2(x, z), middle + ivec2(x, z + 1)] {
                    before_vertex(corner);
                    self.vertex(corner);
                }
            }
            glEnd();
        }
    }

    /// Draws the sides of the cells.
    pub fn draw_grid(&self, eye: Vec3) {
        let middle = corner_near(eye);
        glBegin(GL_LINES);
        for z in -REACH..REACH {
            for x in -REACH..REACH {
                for end in [IVec2::ZERO, IVec2::X, IVec2::ZERO, IVec2::Y] {
                    self.vertex(middle + ivec2(x, z) + end);
                }
            }
        }
        glEnd();
    }

    fn vertex(&self, corner: IVec2) {
        glVertex3f(corner.x as f32 * CELL, self.height(corner), corner.y as f32 * CELL);
    }
}

/// The corner nearest to below `eye`.
pub fn corner_near(eye: Vec3) -> IVec2 {
    (eye.xz() / CELL).round().as_ivec2()
}
