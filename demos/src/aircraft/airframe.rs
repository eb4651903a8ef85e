//! The jet's shape: skins stretched over rows of cross-sections.

use std::f32::consts::TAU;

use engine::mesh::{self, Mesh};
use glam::{Vec2, Vec3, vec3};

/// The middle of the right-hand nozzle.
pub const NOZZLE: Vec3 = vec3(0.52, -0.8, 3.0);

/// Facets around each cross-section.
const FACETS: usize = 16;

/// An oval across a body: z, the height of its centre, its half-width and its half-height.
type Frame = [f32; 4];
/// A section of a wing: x, y and z of its leading edge, and its chord.
type Rib = [f32; 4];

const FUSELAGE: &[Frame] = &[
    [-3.15, -0.8, 0.0, 0.0],
    [-2.9, -0.79, 0.1, 0.09],
    [-2.5, -0.76, 0.21, 0.19],
    [-1.9, -0.72, 0.31, 0.27],
    [-1.1, -0.69, 0.38, 0.32],
    [-0.2, -0.67, 0.46, 0.35],
    [0.8, -0.69, 0.54, 0.32],
    [1.8, -0.74, 0.5, 0.23],
    [2.6, -0.78, 0.3, 0.11],
    [3.1, -0.79, 0.0, 0.0],
];
const CANOPY: &[Frame] = &[
    [-2.1, -0.54, 0.0, 0.0],
    [-1.85, -0.48, 0.15, 0.14],
    [-1.45, -0.42, 0.23, 0.26],
    [-1.0, -0.4, 0.24, 0.29],
    [-0.5, -0.4, 0.19, 0.22],
    [0.1, -0.38, 0.0, 0.0],
];
const NACELLE: &[Frame] = &[
    [-0.8, -0.87, 0.22, 0.2],
    [-0.3, -0.85, 0.29, 0.26],
    [0.8, -0.81, 0.33, 0.31],
    [1.9, -0.8, 0.33, 0.32],
    [2.55, -0.8, 0.3, 0.3],
];
const INTAKE: &[Frame] =
    &[[-0.7, -0.87, 0.0, 0.0], [-0.8, -0.87, 0.22, 0.2], [-0.3, -0.85, 0.1, 0.1]];
const PETALS: &[Frame] =
    &[[2.55, -0.8, 0.3, 0.3], [2.75, -0.8, 0.29, 0.29], [3.0, -0.8, 0.22, 0.22]];
const THROAT: &[Frame] = &[[2.6, -0.8, 0.0, 0.0], [2.98, -0.8, 0.22, 0.22], [2.99, -0.8, 0.0, 0.0]];
const TIP_TANK: &[Frame] = &[
    [0.5, -0.62, 0.0, 0.0],
    [0.8, -0.62, 0.06, 0.06],
    [1.8, -0.62, 0.06, 0.06],
    [2.05, -0.62, 0.0, 0.0],
];
const WING: &[Rib] = &[
    [0.2, -0.72, -1.9, 3.7],
    [0.85, -0.72, -0.3, 2.1],
    [1.8, -0.67, 0.5, 1.36],
    [2.7, -0.62, 1.2, 0.7],
];
const TAILPLANE: &[Rib] =
    &[[0.7, -0.8, 2.0, 0.95], [1.7, -0.9, 2.75, 0.42], [1.74, -0.9, 3.0, 0.1]];
const FIN: &[Rib] = &[[0.55, -0.6, 1.2, 1.4], [0.98, 0.5, 2.35, 0.55], [1.0, 0.55, 2.6, 0.25]];

/// A piece of one material.
pub struct Part {
    pub mesh: Mesh,
    /// A plain colour in place of the livery.
    pub paint: Option<Vec3>,
}

pub fn parts() -> Vec<Part> {
    let (glass, steel, soot) = (vec3(0.1, 0.25, 0.45), vec3(0.42, 0.4, 0.4), Vec3::splat(0.06));
    let red = vec3(0.88, 0.2, 0.16);
    let mut parts = vec![(body(FUSELAGE, 0.0), None), (body(CANOPY, 0.0), Some(glass))];
    for side in [-1.0, 1.0] {
        let engine = side * NOZZLE.x;
        parts.extend([
            (body(NACELLE, engine), None),
            (body(INTAKE, engine), Some(soot)),
            (body(PETALS, engine), Some(steel)),
            (body(THROAT, engine), Some(soot)),
            (body(TIP_TANK, side * 2.7), Some(Vec3::ONE)),
            (wing(WING, side, Vec3::Y), None),
            (wing(TAILPLANE, side, Vec3::Y), None),
            (wing(FIN, side, Vec3::X), Some(red)),
        ]);
    }
    parts.into_iter().map(|(mesh, paint)| Part { mesh, paint }).collect()
}

fn body(frames: &[Frame], x: f32) -> Mesh {
    skin(frames, |[z, y, width, height], around| {
        vec3(x + width * around.y, y - height * around.x, z)
    })
}

/// A wing on the left (`side` -1) or the right (1), whose thickness lies along `across`.
fn wing(ribs: &[Rib], side: f32, across: Vec3) -> Mesh {
    skin(ribs, |[x, y, z, chord], around| {
        let aft = (1.0 + around.x) / 2.0;
        let thickness = 0.06 * chord.min(2.0) * around.y * (1.0 - 0.7 * aft);
        vec3(side * x, y, z + chord * aft) + across * thickness
    })
}

/// Joins the sections, facing outwards. `point` gets a section and a point of the unit circle.
fn skin(sections: &[[f32; 4]], point: impl Fn([f32; 4], Vec2) -> Vec3) -> Mesh {
    let mut skin = mesh::grid(FACETS + 1, sections.len(), |facet, section| {
        point(sections[section], Vec2::from_angle(TAU * facet as f32 / FACETS as f32))
    });
    let centre = skin.positions.iter().sum::<Vec3>() / skin.positions.len() as f32;
    let volume = |triangle: &[u32; 3]| {
        let [a, b, c] = triangle.map(|index| skin.positions[index as usize] - centre);
        a.dot(b.cross(c))
    };
    if skin.triangles.iter().map(volume).sum::<f32>() < 0.0 {
        skin.triangles.iter_mut().for_each(|triangle| triangle.reverse());
    }
    skin
}
