//! Painted land, against lit triangles and against geometry.

use compat_gl::*;
use engine::land::{Look, Painting};

use super::*;

/// High enough to cast no shadow on gentle land.
const SUN: Vec3 = vec3(-0.6, 0.8, 0.0);

fn look() -> Look {
    let mut look = Look::under(SUN);
    (look.sunlight, look.ambient) = (Vec3::splat(0.8), Vec3::splat(0.2));
    look
}

/// The red of each pixel, from the bottom row up.
fn picture(camera: Camera, draw: impl FnOnce()) -> Vec<u8> {
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glEnable(GL_DEPTH_TEST);
    lens().apply();
    glLoadMatrixf(&camera.matrix().to_cols_array());
    draw();
    assert_eq!(glGetError(), GL_NO_ERROR);
    read_frame(SIZE.width, SIZE.height).into_iter().step_by(4).collect()
}

/// Painted at the explorer's tolerance, and then with every triangle under OpenGL's lighting.
fn painted_and_lit(land: &mut Land, camera: Camera) -> [Vec<u8>; 2] {
    tests::on(Mode::Core, SIZE, || {
        let mut painting = Painting::new(land, look());
        let painted = picture(camera, || _ = painting.draw(land, &camera.view(5.0)));
        let lit = picture(camera, || {
            [GL_LIGHTING, GL_LIGHT0].into_iter().for_each(glEnable);
            glLightfv(GL_LIGHT0, GL_POSITION, &SUN.extend(0.0).to_array());
            glMaterialfv(GL_FRONT, GL_AMBIENT, &[1.0; 4]);
            land.draw(&camera.view(0.0));
        });
        [painted, lit]
    })
}

#[test]
fn it_keeps_the_contrast_of_every_triangle() {
    let hills = tests::hills::hills(700, 700, 32);
    let field = HeightField::from_fn(700, 700, |x, z| hills[z * 700 + x].into());
    let mut land = Land::new(field, vec3(1.0, 8.0 / 65_535.0, 1.0));
    for height in [150.0, 220.0, 300.0] {
        let camera = Camera { eye: vec3(0.0, height, 0.4 * height), ahead: vec3(0.0, -1.0, -0.3) };
        let [painted, lit] = painted_and_lit(&mut land, camera).map(|reds| {
            assert!(!reds.contains(&0));
            reds.windows(2).map(|pair| f32::from(pair[0].abs_diff(pair[1]))).sum::<f32>()
        });
        assert!((0.9..1.3).contains(&(painted / lit)), "{painted} against {lit} from {height}");
    }
}

#[test]
fn its_sheets_meet_without_a_seam() {
    let waves = |x, z| 12.0 * (x as f32 / 50.0).sin() * (z as f32 / 70.0).cos();
    let mut land = Land::new(HeightField::from_fn(1300, 1100, waves), vec3(1.0, 1.0, 1.25));
    for height in [30.0, 150.0, 400.0] {
        // Four sheets meet below it.
        let camera = Camera { eye: vec3(-130.0, height, 0.0), ahead: vec3(0.1, -1.0, -0.4) };
        let [painted, lit] = painted_and_lit(&mut land, camera);
        let worst = painted.iter().zip(&lit).map(|(a, b)| a.abs_diff(*b)).max().unwrap();
        assert!(worst <= 4, "off by {worst} from {height}");
    }
}

#[test]
fn a_round_island_is_round_whatever_lies_around_it() {
    let (radius, height) = (200.0, 500.0);
    let camera = Camera { eye: Vec3::Y * height, ahead: vec3(0.0, -1.0, -1e-4) };
    let surroundings: [fn(f32) -> f32; 3] = [|depth| depth, |_| 0.0, |_| f32::NAN];
    for (number, around) in surroundings.into_iter().enumerate() {
        let cone = |x, z| match 0.05 * (radius - (x as f32 - 400.0).hypot(z as f32 - 400.0)) {
            height if height > 0.0 => height,
            depth => around(depth),
        };
        let mut land = Land::new(HeightField::from_fn(801, 801, cone), Vec3::ONE);
        land.cut_below(if around(-1.0).is_nan() { -1.0 } else { 0.0 });
        let reds = tests::on(Mode::Core, SIZE, || {
            let mut painting = Painting::new(&land, look());
            picture(camera, || _ = painting.draw(&mut land, &camera.view(20.0)))
        });
        for (i, red) in (0..).zip(reds) {
            let at = glam::uvec2(i % SIZE.width, i / SIZE.width).as_vec2() + 0.5;
            let beyond = at.distance(glam::vec2(160.0, 120.0)) - radius / height * focal_length();
            assert!(beyond.abs() < 1.0 || (red > 0) == (beyond < 0.0), "{number}: {at}");
        }
    }
}

#[test]
fn a_view_is_the_same_after_its_sheets_were_given_to_others() {
    let hills = |x, z| 3.0 * (x as f32 / 9.0).sin() * (z as f32 / 13.0).cos();
    let mut land = Land::new(HeightField::from_fn(16_000, 600, hills), Vec3::ONE);
    tests::on(Mode::Core, SIZE, || {
        let mut painting = Painting::new(&land, look());
        let mut view_at = |stop: usize| {
            let eye = vec3(500.0 * stop as f32 - 7750.0, 80.0, 230.0);
            let camera = Camera { eye, ahead: vec3(0.0, -1.0, -0.1) };
            picture(camera, || _ = painting.draw(&mut land, &camera.view(5.0)))
        };
        let first = Vec::from_iter((0..32).map(&mut view_at));
        assert!(!glIsTexture(60) && glIsTexture(40), "the textures are used again");
        assert!((0..4).all(|stop| view_at(stop) == first[stop]) && first[0] != first[1]);
    });
}

#[test]
fn a_plateau_stands_on_its_cliff() {
    for around in [0.0, f32::NAN] {
        let height =
            |x, z| if z < 100 { if (x, z) == (0, 0) { 0.0 } else { 20.0 } } else { around };
        let mut land = Land::new(HeightField::from_fn(201, 201, height), Vec3::ONE);
        land.cut_below(0.0);
        let camera = Camera { eye: vec3(0.0, 0.0, 60.0), ahead: Vec3::NEG_Z };
        let reds = tests::on(Mode::Core, SIZE, || {
            // A sun behind the eye tells the cliff from the far wall, which it leaves darker.
            let mut painting = Painting::new(&land, Look::under(vec3(0.0, 0.2, 1.0)));
            picture(camera, || _ = painting.draw(&mut land, &camera.view(5.0)))
        });
        let cliff =
            reds[160..].iter().step_by(SIZE.width as usize).filter(|red| **red > 240).count();
        // Its top is a cell behind its foot.
        let whole = 20.0 / 61.0 * focal_length();
        assert!(cliff as f32 > 0.97 * whole, "{cliff} of {whole} pixels beside {around}");
    }
}
