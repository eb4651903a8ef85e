//! White land on black, along a flight.

use compat_gl::*;

use super::*;

const STOPS: usize = 150;

/// For each column of pixels, from the bottom up, whether it shows land.
fn cover(land: &mut Land, camera: Camera, tolerance: f32) -> Vec<Vec<bool>> {
    glClear(GL_COLOR_BUFFER_BIT);

    lens().apply();
    glLoadMatrixf(&camera.matrix().to_cols_array());
    land.draw(&camera.view(tolerance));
    assert_eq!(glGetError(), GL_NO_ERROR);
    let (frame, width) = (read_frame(SIZE.width, SIZE.height), SIZE.width as usize);
    (0..width)
        .map(|x| frame[4 * x..].iter().step_by(4 * width).map(|&red| red > 0).collect())
        .collect()
}

#[test]
fn no_background_shows_through_a_seam() {
    let mut land = rough_land(1100, 900);
    tests::on(Mode::Core, SIZE, || {
        for stop in 0..STOPS {
            let (lap, tolerance) = (stop as f32 / STOPS as f32, [3.0, 10.0][stop % 2]);
            let [steep, level] = [2.0, 0.0].map(|dip| {
                let camera = Camera::in_flight(&land, lap, dip);
                cover(&mut land, camera, tolerance)
            });
            assert!(steep.concat().iter().all(|&is_land| is_land), "looking down at stop {stop}");

            // With a level view, all that is below land in the picture is land.
            for (x, column) in level.iter().enumerate() {
                assert!(
                    column[0] && column.is_sorted_by(|a, b| a >= b),
                    "column {x} at stop {stop}"
                );
            }
        }
    });
}

#[test]
fn the_skyline_is_that_of_the_full_mesh_within_the_tolerance() {
    const TOLERANCE: f32 = 3.0;
    // A perspective is this much larger in its corners than in the middle.
    let corner = glam::vec2(SIZE.width as f32, SIZE.height as f32).length() / 2.0;
    let bound = (TOLERANCE * (corner / focal_length()).hypot(1.0)).ceil() as usize;
    let mut land = rough_land(600, 500);
    let worst = tests::on(Mode::Core, SIZE, || {
        let difference = |stop| {
            let camera = Camera::in_flight(&land, stop as f32 / 20.0, 0.0);
            let [full, drawn] =
                [0.0, TOLERANCE].map(|tolerance| cover(&mut land, camera, tolerance));
            let height = |column: &[bool]| column.iter().filter(|&&is_land| is_land).count();
            full.iter().zip(&drawn).map(|(a, b)| height(a).abs_diff(height(b))).max()
        };
        (0..20).filter_map(difference).max().unwrap()
    });
    assert!((1..=bound).contains(&worst), "{worst} pixels, where {bound} are allowed");
}
