//! How voids are filled.

use engine::heightfield::HeightField;

use crate::{decode_raw, heights};

#[test]
fn a_hole_in_a_slope_continues_the_slope() {
    let slope = |x: usize, y: usize| 3.0 * x as f32 - 2.0 * y as f32;
    let is_void = |x: usize, y: usize| x.abs_diff(256).pow(2) + y.abs_diff(200).pow(2) < 150 * 150;
    let field =
        HeightField::from_fn(500, 400, |x, y| if is_void(x, y) { f32::NAN } else { slope(x, y) });
    for (index, height) in heights(&field).into_iter().enumerate() {
        let (x, y) = (index % 500, index / 500);
        let allowed = if is_void(x, y) { 3.0 } else { 0.0 };
        assert!((height - slope(x, y)).abs() <= allowed, "{height} at {x}, {y}");
    }
}

#[test]
fn the_void_around_an_island_stays_level_with_its_coast() {
    for radius in [200.0, 60.0, 15.0] {
        let inland = |x: usize, y: usize| radius - (x as f32 - 250.0).hypot(y as f32 - 230.0);
        let height = |x, y| if inland(x, y) > 0.0 { inland(x, y) } else { f32::NAN };
        let field = HeightField::from_fn(600, 500, height);
        for (index, height) in heights(&field).into_iter().enumerate() {
            let (x, y) = (index % 600, index / 600);
            // The coast's own samples are between 0 and 1.
            assert!(inland(x, y) > 0.0 || height < 2.0, "{height} at {x}, {y} for {radius}");
        }
    }
}

#[test]
fn voids_of_any_shape_are_neither_pits_nor_spikes() {
    let mut random = fastrand::Rng::with_seed(7);
    for _ in 0..60 {
        let (columns, rows) = (random.usize(2..400), random.usize(2..150));
        let (left, top) = (random.usize(..columns), random.usize(..rows));
        let (inside, speckle) = (random.bool(), random.f32().powi(3));
        let kept = random.usize(..columns * rows);
        let sample = |index: usize| {
            let (x, y) = (index % columns, index / columns);
            let is_void = (x >= left && y >= top) == inside || random.f32() < speckle;
            let hills = 300.0 * (x as f32 / 30.0).sin() * (y as f32 / 20.0).cos();
            if is_void && index != kept { i16::MIN } else { hills as i16 - 1000 }
        };
        let samples: Vec<i16> = (0..columns * rows).map(sample).collect();
        let bytes: Vec<u8> = samples.iter().flat_map(|sample| sample.to_le_bytes()).collect();
        let field = decode_raw(&format!("{columns}x{rows}:i16le"), &bytes).unwrap();

        let valid = || samples.iter().filter(|&&sample| sample != i16::MIN);
        let [lowest, highest] = [valid().min(), valid().max()].map(|end| f32::from(*end.unwrap()));
        assert_eq!(
            (field.range(), field.voids()),
            ([lowest, highest], samples.len() - valid().count())
        );
        for (index, &sample) in samples.iter().enumerate() {
            let (x, y) = (index % columns, index / columns);
            let height = field.get(x, y);
            assert!((lowest..=highest).contains(&height));
            if sample != i16::MIN {
                assert_eq!(height, f32::from(sample));
                continue;
            }
            let around = [(x + 1, y), (x, y + 1), (x.max(1) - 1, y), (x, y.max(1) - 1)];
            let rises = around.map(|(x, y)| field.get(x, y) - height);
            let stands_out = |sign: f32| rises.iter().all(|rise| rise * sign > 2.0);
            assert!(!stands_out(1.0) && !stands_out(-1.0), "{rises:?} at {x}, {y}");
        }
    }
}

#[test]
fn a_function_keeps_its_values_and_never_gives_infinities() {
    let field = HeightField::from_fn(3, 2, |x, _| [-700.5, f32::INFINITY, -700.5][x]);
    assert_eq!((field.range(), field.voids(), field.grey_level(1, 1)), ([-700.5; 2], 2, -700.5));
    let nothing = HeightField::from_fn(2, 2, |_, _| f32::NAN);
    assert_eq!((heights(&nothing), nothing.voids()), (vec![0.0; 4], 4));
}

#[test]
fn the_voids_that_reach_the_edge_are_outside() {
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..200 {
        let (columns, rows, share) =
            (random.usize(2..200), random.usize(2..20), 0.3 + 0.68 * random.f32());
        let voids = Vec::from_iter((0..columns * rows).map(|i| i != 1 && random.f32() < share));
        let height = |x, y| if voids[y * columns + x] { f32::NAN } else { 1.0 };
        let field = HeightField::from_fn(columns, rows, height);

        let mut outside = vec![false; voids.len()];
        let is_at_edge = |i: &usize| {
            [0, columns - 1].contains(&(i % columns)) || [0, rows - 1].contains(&(i / columns))
        };
        let mut next = Vec::from_iter((0..voids.len()).filter(is_at_edge));
        while let Some(i) = next.pop() {
            if voids.get(i) == Some(&true) && !std::mem::replace(&mut outside[i], true) {
                next.extend([i.wrapping_sub(1), i + 1, i.wrapping_sub(columns), i + columns]);
            }
        }
        let found = (0..voids.len()).map(|i| field.is_outside(i % columns, i / columns));
        assert_eq!(Vec::from_iter(found), outside);
    }
}
