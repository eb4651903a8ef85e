//! The triangles that a view gets.

use std::collections::HashMap;

use super::*;

const SHAPES: [(usize, usize); 5] = [(513, 513), (403, 344), (700, 35), (18, 290), (2, 2)];

fn triangles(land: &mut Land, view: &View) -> Vec<[Vec3; 3]> {
    let mut all = vec![];
    land.tessellate(view, |patch| {
        let position = |index: u16| patch.vertices[usize::from(index)].position;
        all.extend(patch.triangles.iter().map(|corners| corners.map(position)));
    });
    all
}

/// Each sample under a triangle, with the point at which it is drawn.
fn drawn_samples(land: &mut Land, view: &View) -> HashMap<[i32; 2], Vec3> {
    let (origin, cell) = (land.bounds()[0].xz(), glam::vec2(1.0, 1.25));
    let mut drawn = HashMap::new();
    for corners in triangles(land, view) {
        let [a, b, c] = corners.map(|corner| (corner.xz() - origin) / cell);
        let area = (b - a).perp_dot(c - a);
        let (low, high) = (a.min(b).min(c).as_ivec2(), a.max(b).max(c).as_ivec2());
        for sample in (low.y..=high.y).flat_map(|z| (low.x..=high.x).map(move |x| [x, z])) {
            let at = glam::IVec2::from(sample).as_vec2();
            let shares =
                Vec3::from([(b, c), (c, a), (a, b)].map(|(p, q)| (p - at).perp_dot(q - at) / area));
            if area.abs() > 0.01 && shares.min_element() >= 0.0 {
                drawn.insert(
                    sample,
                    glam::Mat3::from_cols(corners[0], corners[1], corners[2]) * shares,
                );
            }
        }
    }
    drawn
}

#[test]
fn no_sample_is_further_from_its_place_than_the_tolerance() {
    let mut worst_share = 0f32;
    for (columns, rows) in SHAPES {
        let mut land = rough_land(columns, rows);
        for (lap, tolerance) in (0..12).map(|i| (i as f32 / 12.0, [1.0, 3.0, 12.0][i % 3])) {
            let camera = Camera::in_flight(&land, lap, 0.3);
            for drawn in drawn_samples(&mut land, &camera.view(tolerance)).into_values() {
                let truth = drawn.with_y(land.height_at(drawn.xz()));
                let pixels =
                    (drawn.y - truth.y).abs() * focal_length() / truth.distance(camera.eye);
                assert!(
                    pixels <= tolerance,
                    "{pixels} of {tolerance} at {truth}, {columns}x{rows}"
                );
                worst_share = worst_share.max(pixels / tolerance);
            }
        }
    }
    assert!(worst_share > 0.3, "the tolerance is hardly used: {worst_share}");
}

#[test]
fn every_edge_is_shared_but_the_foot_of_the_walls() {
    for (columns, rows) in SHAPES {
        let mut land = rough_land(columns, rows);
        let [low, high] = land.bounds();
        for tolerance in [1.0, 3.0, 8.0, 20.0] {
            // Close to one corner, with a lens wide enough for all.
            let camera = Camera { eye: high + 9.0, ahead: -Vec3::ONE };
            let view = View::new(
                camera.matrix(),
                Lens::new(Size::new(4000, 4000), 160.0, 1.0, 1e4),
                tolerance,
            );
            let mut unmatched = HashMap::<_, i32>::new();
            for [a, b, c] in triangles(&mut land, &view) {
                assert!([a, b, c].iter().all(|p| p.xz() == p.xz().clamp(low.xz(), high.xz())));
                // A wall's upright edges meet longer ones, but only in its own plane.
                for (from, to) in [(a, b), (b, c), (c, a)] {
                    if from.xz() != to.xz() && (from.y, to.y) != (low.y, low.y) {
                        let [from, to] = [from, to].map(|p| (p + 0.0).to_array().map(f32::to_bits));
                        *unmatched.entry((from.min(to), from.max(to))).or_default() +=
                            from.cmp(&to) as i32;
                    }
                }
            }
            let open = unmatched.values().filter(|&&count| count != 0).count();
            assert_eq!(open, 0, "of {} edges, {columns}x{rows} at {tolerance}", unmatched.len());
        }
    }
}

#[test]
fn detail_comes_in_by_small_steps() {
    const TOLERANCE: f32 = 8.0;
    let mut land = rough_land(130, 100);
    let (mut before, mut counts) = (HashMap::<_, Vec3>::new(), vec![]);
    // Each step is 0.5% of the way. A chunk that just appeared would move by most of the tolerance.
    for step in 0..780 {
        let eye = vec3(2500.0, 7500.0, 4250.0) * 0.995f32.powi(step);
        let view = Camera { eye, ahead: -eye }.view(TOLERANCE);
        let now = drawn_samples(&mut land, &view);
        for (point, old) in
            now.iter().filter_map(|(sample, point)| Some((point, before.get(sample)?)))
        {
            let pixels = (point.y - old.y).abs() * focal_length() / point.distance(eye);
            assert!(pixels < TOLERANCE / 20.0, "{point} jumps {pixels} pixels in step {step}");
        }
        counts.push(triangles(&mut land, &view).len());
        before = now;
    }
    assert!(counts[779] > 3 * counts[0], "no detail came in: {counts:?}");
}

#[test]
fn no_tolerance_gives_the_full_mesh() {
    let mut land = rough_land(403, 344);
    let view = Camera { eye: vec3(0.0, 900.0, 100.0), ahead: vec3(0.0, -9.0, -1.0) }.view(0.0);
    let is_ground = |[a, b, c]: &[Vec3; 3]| (b - a).cross(c - a).y > 0.0;
    let ground: Vec<_> = triangles(&mut land, &view).into_iter().filter(is_ground).collect();
    assert_eq!(ground.len(), 2 * 402 * 343);
    assert!(ground.as_flattened().iter().all(|point| point.y == land.height_at(point.xz())));
}

#[test]
fn a_cut_leaves_exactly_what_is_above_it() {
    let shore = HeightField::from_fn(101, 41, |x, _| (x as f32 - 50.0).max(0.0) + 7.3);
    let mut land = Land::new(shore, Vec3::ONE);
    let view = Camera { eye: vec3(0.0, 300.0, 10.0), ahead: vec3(0.0, -30.0, -1.0) }.view(0.0);
    for (level, width) in [(7.0, 100.0), (7.3, 50.0), (17.8, 39.5), (60.0, 0.0)] {
        land.cut_below(level);
        let all = triangles(&mut land, &view);
        let area: f32 = all.iter().map(|&[a, b, c]| (b - a).cross(c - a).y / 2.0).sum();
        assert!((area - 40.0 * width).abs() < 0.1, "{area} above {level}");
        assert!(all.as_flattened().iter().all(|point| point.y > level));
    }
}

#[test]
fn what_is_out_of_view_is_left_out() {
    let mut land = rough_land(513, 513);
    let count =
        |land: &mut Land, eye, ahead| triangles(land, &Camera { eye, ahead }.view(0.0)).len();
    assert_eq!(count(&mut land, vec3(0.0, 50.0, 900.0), Vec3::Z), 0);
    let from_the_middle = count(&mut land, vec3(0.0, 80.0, 0.0), Vec3::X);
    assert!((10_000..2 * 512 * 512 / 4).contains(&from_the_middle), "{from_the_middle}");
}

#[test]
fn a_slope_has_its_normal_at_every_level() {
    let slope = HeightField::from_fn(300, 200, |x, z| 2.0 * x as f32 - z as f32);
    let mut land = Land::new(slope, vec3(4.0, 0.5, 2.0));
    let (normal, mut checked) = (vec3(-0.25, 1.0, 0.25).normalize(), 0);
    land.tessellate(
        &Camera { eye: vec3(0.0, 150.0, 0.0), ahead: Vec3::NEG_X }.view(1.0),
        |patch| {
            for vertex in patch.vertices.iter().filter(|vertex| vertex.normal.y != 0.0) {
                assert!(vertex.normal.abs_diff_eq(normal, 1e-4), "{vertex:?}");
                checked += 1;
            }
        },
    );
    assert!(checked > 1000);
}
