//! Meshes of surfaces whose normals and heights are known.

use engine::heightfield::HeightField;
use engine::mesh::{self, Mesh};
use glam::{Vec3, vec3};

fn land(columns: usize, rows: usize, height: impl Fn(f32, f32) -> f32) -> Mesh {
    mesh::grid(columns, rows, |x, z| vec3(x as f32, height(x as f32, z as f32), z as f32))
}

#[test]
fn a_grid_is_in_row_order_and_split_from_each_first_corner() {
    let mesh = land(3, 2, |_, _| 0.0);
    assert_eq!((mesh.positions[2], mesh.positions[3]), (vec3(2.0, 0.0, 0.0), Vec3::Z));
    assert_eq!(mesh.triangles, [[0, 3, 4], [0, 4, 1], [1, 4, 5], [1, 5, 2]]);
}

#[test]
fn a_slope_has_one_normal_everywhere() {
    let mesh = land(5, 4, |x, z| 2.0 * x - 2.0 * z);
    for normal in [mesh::face_normals(&mesh), mesh::vertex_normals(&mesh)].concat() {
        assert!(normal.abs_diff_eq(vec3(-2.0, 1.0, 2.0) / 3.0, 1e-6), "{normal}");
    }
}

#[test]
fn a_spheres_normals_point_away_from_its_centre() {
    const SIDE: usize = 41;
    let mesh = mesh::grid(SIDE, SIDE, |column, row| {
        let [x, z] = [column, row].map(|index| index as f32 / 40.0 - 0.5);
        vec3(x, (1.0 - x * x - z * z).sqrt(), z)
    });
    let normals = mesh::vertex_normals(&mesh);
    for index in (1..SIDE - 1).flat_map(|row| row * SIDE + 1..(row + 1) * SIDE - 1) {
        assert!(normals[index].abs_diff_eq(mesh.positions[index], 1e-3), "{}", normals[index]);
    }
}

#[test]
fn a_large_face_weighs_no_more_than_a_small_one() {
    let positions = vec![Vec3::ZERO, Vec3::X, 100.0 * Vec3::Y, Vec3::Z];
    let corner = Mesh { positions, triangles: vec![[0, 1, 2], [0, 3, 1]] };
    assert!(mesh::vertex_normals(&corner)[0].abs_diff_eq(vec3(0.0, 1.0, 1.0).normalize(), 1e-6));
}

#[test]
fn meshes_without_area_have_zero_normals() {
    assert_eq!(mesh::face_normals(&mesh::grid(2, 2, |_, _| Vec3::ONE)), [Vec3::ZERO; 2]);
    assert_eq!(mesh::vertex_normals(&land(3, 1, |x, _| x)), [Vec3::ZERO; 3]);
    assert_eq!(land(0, 4, |x, _| x), Mesh::default());
}

#[test]
fn heights_between_samples_lie_on_the_meshs_triangles() {
    let mut random = fastrand::Rng::with_seed(1);
    let field = HeightField::from_fn(6, 4, |_, _| random.f32() * 20.0 - 10.0);
    let mesh = land(6, 4, |x, z| field.get(x as usize, z as usize));
    for triangle in &mesh.triangles {
        let [a, b, c] = triangle.map(|corner| mesh.positions[corner as usize]);
        for point in [a, b, c, a.lerp(b, random.f32()).lerp(c, random.f32())] {
            assert!((field.height_at(point.x, point.z) - point.y).abs() < 1e-4, "{point}");
        }
    }
}

#[test]
fn heights_off_the_map_are_those_of_its_edge() {
    let field = HeightField::from_fn(3, 2, |column, row| (column + 10 * row) as f32);
    assert_eq!(field.height_at(-7.5, 0.5), 5.0);
    assert_eq!(field.height_at(1.5, 1e30), 11.5);
    assert_eq!(field.height_at(f32::INFINITY, f32::NEG_INFINITY), 2.0);
    assert_eq!(field.height_at(f32::NAN, f32::NAN), 0.0);
}
