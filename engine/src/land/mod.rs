//! Land of any size, drawn with as many triangles as the view can tell apart.
//!
//! ```
//! use engine::{Size, heightfield::HeightField};
//! use engine::land::{Land, Lens, View};
//! use glam::{Mat4, Vec3, vec3};
//!
//! let field = HeightField::from_fn(1025, 1025, |x, z| (x as f32 / 50.0).sin() * z as f32 / 50.0);
//! let mut land = Land::new(field, Vec3::ONE);
//! let lens = Lens::new(Size::new(800, 600), 50.0, 1.0, 5000.0);
//! let camera = Mat4::from_translation(-vec3(0.0, 100.0, 700.0));
//!
//! let mut triangles = 0;
//! land.tessellate(&View::new(camera, lens, 2.0), |patch| triangles += patch.triangles.len());
//! assert!(triangles > 0 && triangles < 100_000);
//! ```
//!
//! The map is a quadtree of chunks, each with the same number of cells. A chunk that starts to matter
//! has exactly its parent's shape, and takes on its own as the eye comes nearer. A vertex on a border
//! moves only as far as all its chunks have, so they meet whatever their levels.
//!
//! [`Land::draw`] lights those vertices. A [`Painting`] lays sharper textures over the same triangles.

mod brush;
mod cache;
mod chunk;
mod painting;
mod patch;
mod piece;
mod refine;
mod rim;
mod shadows;
mod sheet;
mod shore;
mod tree;
mod view;

use glam::{UVec2, Vec2, Vec3, Vec3Swizzles};

pub use brush::Look;
pub use painting::Painting;
pub use patch::{Patch, Vertex};
pub use view::{Lens, View};

use crate::heightfield::HeightField;
use cache::Cache;
use refine::{Refiner, Take};
use sheet::Sheet;
use tree::Tree;

/// A height field as a block of land: centred on the origin, with its columns along X, its rows
/// along Z, and walls down to its lowest height.
pub struct Land {
    ground: Ground,
    tree: Tree,
    cache: Cache,
    patch: Patch,
}

impl Land {
    /// Measures `field`, in one pass. `scale` has the lengths of a column, a unit of height and a row.
    ///
    /// # Panics
    /// Unless all three are positive and finite.
    pub fn new(mut field: HeightField, scale: Vec3) -> Self {
        assert!(scale.is_finite() && scale.min_element() > 0.0, "a land's scale must be positive");
        field.lower_outside();
        let last = UVec2::new(field.columns() as u32, field.rows() as u32) - 1;
        let [low, high] = field.range().map(|height| (height * scale.y).abs());
        let rounding = 8.0 * f32::EPSILON * low.max(high);
        let ground = Ground { field, scale, last, floor: f32::NEG_INFINITY, rounding };
        let tree = Tree::measure(&ground);
        Self { cache: Cache::new(&tree), patch: Patch::default(), ground, tree }
    }

    /// Draws nothing at or below `height` from now on, so that water can fill in there.
    ///
    /// Neither depths nor a clip plane are exact enough to tell a distant, low coast from the sea.
    pub fn cut_below(&mut self, height: f32) {
        self.ground.floor = height + self.ground.rounding;
    }

    /// The corners of the box around the land.
    pub fn bounds(&self) -> [Vec3; 2] {
        self.ground.bounds()
    }

    /// The height at an x and z, at full resolution. Off the map it is that of the nearest edge.
    pub fn height_at(&self, place: Vec2) -> f32 {
        let Ground { field, scale, last, .. } = &self.ground;
        let sample = place / scale.xz() + last.as_vec2() / 2.0;
        field.height_at(sample.x, sample.y) * scale.y
    }

    /// Whether the sample nearest to an x and z is drawn, and so neither under water nor
    /// [outside](HeightField::is_outside) the map.
    pub fn is_dry(&self, place: Vec2) -> bool {
        let ground = &self.ground;
        let sample = (place / ground.scale.xz() + ground.last.as_vec2() / 2.0).round().as_uvec2();
        ground.lift(sample) > 0.0
    }

    /// Gives `take` the triangles in view, nearest first, in patches of bounded size.
    pub fn tessellate(&mut self, view: &View, mut take: impl FnMut(&Patch)) {
        self.refine(view, false, &mut |_, _, patch| take(patch));
    }

    fn refine(&mut self, view: &View, is_painted: bool, take: Take) {
        let Self { ground, tree, cache, patch } = self;
        Refiner { ground, tree, cache, patch, view, is_painted, sheet: Sheet::default(), take }
            .run();
    }

    /// Draws what is in view, with normals, under the current matrices. Returns how many triangles.
    ///
    /// Leave `GL_NORMALIZE` off: the light then changes evenly while detail comes in. Leave
    /// `GL_CULL_FACE` off too, since a driver may cull a pixel of a triangle that is seen edge-on.
    pub fn draw(&mut self, view: &View) -> usize {
        let mut triangles = 0;
        self.tessellate(view, |patch| {
            patch.with_arrays(|draw| draw(&patch.triangles));
            triangles += patch.triangles.len();
        });
        triangles
    }
}

/// The samples, and where they stand.
struct Ground {
    field: HeightField,
    scale: Vec3,
    /// The last column and row. Chunks reach past them, where the edge's heights go on.
    last: UVec2,
    /// Nothing at or below this is drawn.
    floor: f32,
    /// How far blending may move a height.
    rounding: f32,
}

impl Ground {
    fn place(&self, sample: UVec2) -> Vec2 {
        (sample.as_vec2() - self.last.as_vec2() / 2.0) * self.scale.xz()
    }

    fn is_outermost(&self, sample: UVec2) -> bool {
        sample.min_element() == 0 || sample.cmpge(self.last).any()
    }

    #[inline]
    fn height(&self, sample: UVec2) -> f32 {
        self.field.get(sample.x as usize, sample.y as usize) * self.scale.y
    }

    /// How far a sample is over the water, or else over the base. It is 0 at the water's level, and
    /// outside the map.
    fn lift(&self, sample: UVec2) -> f32 {
        let height = self.height(sample);
        match height - self.floor {
            _ if self.field.is_outside(sample.x as usize, sample.y as usize) => 0.0,
            f32::INFINITY => height - self.field.range()[0] * self.scale.y + 0.001,
            lift if lift <= 0.0 && lift >= -2.0 * self.rounding => 0.0,
            lift => lift,
        }
    }

    fn bounds(&self) -> [Vec3; 2] {
        let [low, high] = self.field.range().map(|height| height * self.scale.y);
        [above(self.place(UVec2::ZERO), low), above(self.place(self.last), high)]
    }
}

fn above(place: Vec2, height: f32) -> Vec3 {
    Vec3::new(place.x, height, place.y)
}
