//! With `--as-published`, the demos send exactly the numbers that the listings' C code sends.
//!
//! The expected calls follow the C expression by expression, and share no code with the demos.

use std::fs;

use tests::demo;

/// The calls that make up geometry, as a trace spells them.
#[derive(Default)]
struct Geometry(Vec<String>);

impl Geometry {
    fn call(&mut self, call: &str) {
        self.0.push(call.to_owned());
    }

    fn vertex(&mut self, x: f32, y: f32, z: f32) {
        self.0.push(format!("glVertex3f({x}, {y}, {z})"));
    }

    fn tex_coord(&mut self, s: f32, t: f32) {
        self.0.push(format!("glTexCoord2f({s}, {t})"));
    }

    fn quad(&mut self, corners: [[f32; 5]; 4]) {
        self.call("glBegin(GL_QUADS)");
        for [s, t, x, y, z] in corners {
            self.tex_coord(s, t);
            self.vertex(x, y, z);
        }
        self.call("glEnd()");
    }

    fn water(&mut self, width: f32, height: f32) {
        let (edge, repeats) = (width / 2.1, width / 4.0);
        self.quad([
            [0.0, 0.0, -edge, height, edge],
            [repeats, 0.0, edge, height, edge],
            [repeats, repeats, edge, height, -edge],
            [0.0, repeats, -edge, height, -edge],
        ]);
    }

    /// `attributes` gets each vertex's height, s and t.
    fn land(&mut self, map: &[u8], scale: f32, attributes: impl Fn(&mut Self, f32, f32, f32)) {
        let side = map.len().isqrt();
        let width = side as f32;
        for strip in 0..side - 1 {
            self.call("glBegin(GL_TRIANGLE_STRIP)");
            for (x, z) in (0..side).flat_map(|x| [(x, strip), (x, strip + 1)]) {
                let height = f32::from(map[z * side + x]) / scale;
                attributes(self, height, x as f32 / width * 8.0, z as f32 / width * 8.0);
                self.vertex(x as f32 - width / 2.0, height, z as f32 - width / 2.0);
            }
            self.call("glEnd()");
        }
    }

    fn terrain(&mut self, map: &[u8]) {
        self.land(map, 256.0 / 30.0, |calls, height, s, t| {
            let grey = 0.5 + 0.5 * height / 30.0;
            calls.call(&format!("glColor3f({grey}, {grey}, {grey})"));
            calls.tex_coord(s, t);
        });
        self.water(map.len().isqrt() as f32, 2.0);
    }

    #[track_caller]
    fn assert_is_last_frame_of(&self, name: &str, args: &[&str]) {
        const PREFIXES: [&str; 6] =
            ["glBegin(", "glEnd(", "glVertex", "glColor3", "glTexCoord", "glMultiTexCoord"];
        let trace = demo::trace(name, &[&["--as-published"], args].concat());
        let last_frame = trace.rsplit("SwapBuffers()").nth(1).expect("a finished frame");
        let is_geometry = |line: &&str| PREFIXES.iter().any(|prefix| line.starts_with(prefix));
        let sent: Vec<_> = last_frame.lines().filter(is_geometry).collect();
        for (n, (sent, expected)) in sent.iter().zip(&self.0).enumerate() {
            assert_eq!(sent, expected, "call {n}");
        }
        assert_eq!(sent.len(), self.0.len());
    }
}

#[test]
fn terrain() {
    let mut expected = Geometry::default();
    expected.terrain(assets::TERRAIN_260.bytes);
    expected.assert_is_last_frame_of("terrain", &[]);
}

#[test]
fn terrain_from_the_users_map() {
    let mut random = fastrand::Rng::with_seed(7);
    let map: Vec<u8> = (0..7 * 7).map(|_| random.u8(..)).collect();
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("map.raw");
    fs::write(&file, &map).unwrap();

    let mut expected = Geometry::default();
    expected.terrain(&map);
    expected.assert_is_last_frame_of("terrain", &["--heightmap", file.to_str().unwrap()]);
}

#[test]
fn terrain_multitexture() {
    let mut expected = Geometry::default();
    expected.land(assets::TERRAIN_65.bytes, 25.6, |calls, _, s, t| {
        calls.call(&format!("glMultiTexCoord2f(GL_TEXTURE0, {s}, {t})"));
    });
    expected.water(65.0, 0.8);
    expected.assert_is_last_frame_of("terrain_multitexture", &[]);
}

#[test]
fn skybox() {
    let (n, p) = (-10.0, 10.0);
    let mut expected = Geometry::default();
    for face in [
        [[1., 1., n, p, n], [0., 1., p, p, n], [0., 0., p, p, p], [1., 0., n, p, p]],
        [[1., 1., p, n, n], [0., 1., n, n, n], [0., 0., n, n, p], [1., 0., p, n, p]],
        [[0., 0., n, n, n], [1., 0., p, n, n], [1., 1., p, p, n], [0., 1., n, p, n]],
        [[0., 0., p, n, p], [1., 0., n, n, p], [1., 1., n, p, p], [0., 1., p, p, p]],
        [[1., 0., p, n, p], [1., 1., p, p, p], [0., 1., p, p, n], [0., 0., p, n, n]],
        [[1., 0., n, n, n], [1., 1., n, p, n], [0., 1., n, p, p], [0., 0., n, n, p]],
    ] {
        expected.quad(face);
    }
    expected.terrain(assets::TERRAIN_260.bytes);
    expected.assert_is_last_frame_of("skybox", &[]);
}

#[test]
#[expect(clippy::approx_constant, reason = "the listing's value of pi")]
fn flag() {
    // The wave moves once more than 100 ms have passed: every sixth step of 20 ms.
    for (frames, shifts) in [("1", 0), ("5", 0), ("6", 1), ("18", 3)] {
        let mut expected = Geometry::default();
        expected.call("glBegin(GL_QUADS)");
        for (x, y) in (0..35).flat_map(|x| (0..18).map(move |y| (x, y))) {
            for (x, y) in [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)] {
                let source = (x + 36 - shifts) % 36;
                let value = (source as f32 * 20.0 / 360.0) * 2.0 * 3.14159;
                expected.tex_coord(x as f32 / 35.0, y as f32 / 18.0);
                expected.vertex(x as f32, y as f32, f64::from(value).sin() as f32);
            }
        }
        expected.call("glEnd()");
        expected.assert_is_last_frame_of("flag", &["--frames", frames]);
    }
}

#[test]
fn compare_traces_only_the_emulated_copy() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("trace.txt");
    let args = ["--headless", "--compare", "--frames", "2"];
    demo::succeed(demo::command("multitexture").args(args).env("COMPAT_GL_TRACE", &file));
    assert_eq!(fs::read_to_string(file).unwrap(), demo::trace("multitexture", &["--frames", "2"]));
}
