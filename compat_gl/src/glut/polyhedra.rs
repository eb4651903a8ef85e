//! GLUT's five regular solids.

use glam::{Vec3, vec3};

use super::surface::{Vertex, keeping_current_values, primitive};
use crate::api::watch::library_call;
use crate::*;

/// A cube around the origin, with edges of length `size`.
#[track_caller]
pub fn glutSolidCube(size: GLdouble) {
    library_call!(glutSolidCube(size));
    fill(&cube(size as f32));
}

/// The lines of [`glutSolidCube`].
#[track_caller]
pub fn glutWireCube(size: GLdouble) {
    library_call!(glutWireCube(size));
    outline(&cube(size as f32));
}

/// A tetrahedron whose corners lie 1 from the origin.
#[track_caller]
pub fn glutSolidTetrahedron() {
    library_call!(glutSolidTetrahedron());
    fill(&tetrahedron());
}

/// The lines of [`glutSolidTetrahedron`].
#[track_caller]
pub fn glutWireTetrahedron() {
    library_call!(glutWireTetrahedron());
    outline(&tetrahedron());
}

/// An octahedron whose corners lie 1 from the origin.
#[track_caller]
pub fn glutSolidOctahedron() {
    library_call!(glutSolidOctahedron());
    fill(&octahedron());
}

/// The lines of [`glutSolidOctahedron`].
#[track_caller]
pub fn glutWireOctahedron() {
    library_call!(glutWireOctahedron());
    outline(&octahedron());
}

/// A dodecahedron whose corners lie √3 from the origin.
#[track_caller]
pub fn glutSolidDodecahedron() {
    library_call!(glutSolidDodecahedron());
    fill(&dodecahedron());
}

/// The lines of [`glutSolidDodecahedron`].
#[track_caller]
pub fn glutWireDodecahedron() {
    library_call!(glutWireDodecahedron());
    outline(&dodecahedron());
}

/// An icosahedron whose corners lie 1 from the origin. As in freeglut, its normals are 0.96 long.
#[track_caller]
pub fn glutSolidIcosahedron() {
    library_call!(glutSolidIcosahedron());
    fill(&icosahedron());
}

/// The lines of [`glutSolidIcosahedron`].
#[track_caller]
pub fn glutWireIcosahedron() {
    library_call!(glutWireIcosahedron());
    outline(&icosahedron());
}

type Face<const CORNERS: usize> = [Vertex; CORNERS];

#[track_caller]
fn fill<const CORNERS: usize>(faces: &[Face<CORNERS>]) {
    let triangles: &[usize] = match CORNERS {
        3 => &[0, 1, 2],
        4 => &[0, 1, 2, 0, 2, 3],
        _ => &[0, 1, 2, 0, 2, 4, 4, 2, 3],
    };
    let corners = faces.iter().flat_map(|face| triangles.iter().map(|&corner| face[corner]));
    keeping_current_values(|| primitive(GL_TRIANGLES, corners));
}

#[track_caller]
fn outline<const CORNERS: usize>(faces: &[Face<CORNERS>]) {
    keeping_current_values(|| faces.iter().for_each(|&face| primitive(GL_LINE_LOOP, face)));
}

/// A flat face, whose normal `scale` makes from the cross product of its first two edges.
fn face<const CORNERS: usize>(corners: [Vec3; CORNERS], scale: fn(Vec3) -> Vec3) -> Face<CORNERS> {
    let normal = scale((corners[1] - corners[0]).cross(corners[2] - corners[1]));
    corners.map(|corner| Vertex::new(corner, normal))
}

fn cube(size: f32) -> [Face<4>; 6] {
    // Bits 0, 1 and 2 of a corner's number put it on the positive side of x, y and z.
    let corner =
        |bits: u8| Vec3::from([1, 2, 4].map(|bit| if bits & bit == 0 { -0.5 } else { 0.5 }));
    [[7, 6, 4, 5], [7, 5, 1, 3], [7, 3, 2, 6], [6, 2, 0, 4], [0, 1, 5, 4], [1, 0, 2, 3]]
        .map(|corners| face(corners.map(corner), Vec3::normalize))
        .map(|face| face.map(|vertex| Vertex { position: vertex.position * size, ..vertex }))
}

fn tetrahedron() -> [Face<3>; 4] {
    let (x, y, z) = (-1.0 / 3.0, 2f32.sqrt() / 3.0, (2f32 / 3.0).sqrt());
    let [a, b, c, d] = [Vec3::X, vec3(x, 2.0 * y, 0.0), vec3(x, -y, z), vec3(x, -y, -z)];
    [[b, d, c], [a, c, d], [a, d, b], [a, b, c]].map(|corners| face(corners, Vec3::normalize))
}

fn octahedron() -> [Face<3>; 8] {
    std::array::from_fn(|octant| {
        let sign = |bit| if octant & bit == 0 { 1.0 } else { -1.0 };
        let (x, y, z) = (Vec3::X * sign(4), Vec3::Y * sign(2), Vec3::Z * sign(1));
        let is_mirrored = octant.count_ones() % 2 == 1;
        face(if is_mirrored { [x, z, y] } else { [x, y, z] }, Vec3::normalize)
    })
}

fn dodecahedron() -> [Face<5>; 12] {
    const GOLDEN_RATIO: f32 = 1.618_034;
    let (long, short) = (GOLDEN_RATIO, GOLDEN_RATIO - 1.0);
    let pentagon = [
        vec3(0.0, long, short),
        vec3(-1.0, 1.0, 1.0),
        vec3(-short, 0.0, long),
        vec3(short, 0.0, long),
        vec3(1.0, 1.0, 1.0),
    ];
    // The other faces are this one after a half turn about an axis, and with the axes cycled.
    let half_turns =
        [Vec3::ONE, vec3(-1.0, 1.0, -1.0), vec3(-1.0, -1.0, 1.0), vec3(1.0, -1.0, -1.0)];
    std::array::from_fn(|index| {
        let cycle = |point: Vec3| (0..index / 4).fold(point, |p, _| vec3(p.z, p.x, p.y));
        face(pentagon.map(|corner| cycle(corner * half_turns[index % 4])), Vec3::normalize)
    })
}

fn icosahedron() -> [Face<3>; 20] {
    // Between the poles on the x axis, ten corners zigzag between two rings.
    let zigzag = |step: usize| {
        let (sin, cos) = (36.0 * (step % 10) as f64).to_radians().sin_cos();
        let x = if step.is_multiple_of(2) { 1.0 } else { -1.0 };
        (glam::dvec3(x, 2.0 * cos, 2.0 * sin) / 5f64.sqrt()).as_vec3()
    };
    std::array::from_fn(|index| {
        let at = |step| zigzag(index % 5 * 2 + step);
        let corners = match index / 5 {
            0 => [Vec3::X, at(0), at(2)],
            1 => [at(0), at(1), at(2)],
            2 => [at(0), at(9), at(1)],
            _ => [Vec3::NEG_X, at(9), at(7)],
        };
        face(corners, std::convert::identity)
    })
}
