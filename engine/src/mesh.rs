//! Triangle meshes as plain arrays, and their normals.
//!
//! ```
//! use engine::mesh;
//! use glam::{Vec3, vec3};
//!
//! let plain = mesh::grid(3, 2, |column, row| vec3(column as f32, 0.0, row as f32));
//! assert_eq!(plain.triangles.len(), 4);
//! assert_eq!(mesh::vertex_normals(&plain), [Vec3::Y; 6]);
//! ```

use glam::Vec3;

/// Triangles that share their corners.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mesh {
    /// Where each vertex is.
    pub positions: Vec<Vec3>,
    /// Indices into `positions`, counter-clockwise from the front.
    pub triangles: Vec<[u32; 3]>,
}

/// A sheet of `columns` by `rows` vertices in row order, each placed by `position(column, row)`.
///
/// The cells are in row order too. Each gives two triangles, which start at its first corner and
/// share the diagonal from there. With X along the columns and Z along the rows, they face +Y.
///
/// # Panics
/// If there are more vertices than a `u32` can count.
pub fn grid(columns: usize, rows: usize, mut position: impl FnMut(usize, usize) -> Vec3) -> Mesh {
    let count = columns.checked_mul(rows).filter(|&count| u32::try_from(count).is_ok());
    let count = count.expect("a grid's vertices must fit 32-bit indices");
    let index = |column, row| (row * columns + column) as u32;

    let mut triangles = Vec::with_capacity(2 * count);
    for row in 1..rows {
        for column in 1..columns {
            let (first, opposite) = (index(column - 1, row - 1), index(column, row));
            triangles.push([first, index(column - 1, row), opposite]);
            triangles.push([first, opposite, index(column, row - 1)]);
        }
    }
    Mesh { positions: (0..count).map(|i| position(i % columns, i / columns)).collect(), triangles }
}

/// Each triangle's unit normal, or zero if it has no area.
///
/// # Panics
/// If a triangle names a vertex that the mesh lacks.
pub fn face_normals(mesh: &Mesh) -> Vec<Vec3> {
    let normal = |triangle: &[u32; 3]| {
        let [a, b, c] = triangle.map(|corner| mesh.positions[corner as usize]);
        (b - a).cross(c - a).normalize_or_zero()
    };
    mesh.triangles.iter().map(normal).collect()
}

/// Each vertex's normal: the normalised sum of the unit normals of its triangles, or zero if they
/// sum to nothing.
///
/// # Panics
/// If a triangle names a vertex that the mesh lacks.
pub fn vertex_normals(mesh: &Mesh) -> Vec<Vec3> {
    let mut sums = vec![Vec3::ZERO; mesh.positions.len()];
    for (triangle, normal) in mesh.triangles.iter().zip(face_normals(mesh)) {
        for &corner in triangle {
            sums[corner as usize] += normal;
        }
    }
    sums.into_iter().map(Vec3::normalize_or_zero).collect()
}
