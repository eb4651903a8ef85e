//! The tessellator, by what reaches its callbacks.

use std::cell::RefCell;
use std::ffi::c_void;

use compat_gl::*;

/// A position and a shade, which crossings blend.
type Vertex = [f64; 4];
type Primitives = Vec<(GLenum, Vec<Vertex>)>;

#[derive(Debug)]
struct Case {
    contours: Vec<Vec<Vertex>>,
    rule: GLenum,
    normal: [f64; 3],
    is_outline: bool,
}

fn blend([x, y, z]: [f64; 3], shades: [f64; 4], weights: [f32; 4]) -> Vertex {
    [x, y, z, shades.iter().zip(weights).map(|(shade, weight)| shade * f64::from(weight)).sum()]
}

mod libglu {
    use super::*;

    type Tess = *mut c_void;

    #[link(name = "GLU")]
    unsafe extern "C" {
        fn gluNewTess() -> Tess;
        fn gluDeleteTess(tess: Tess);
        fn gluTessCallback(tess: Tess, which: u32, function: *const ());
        fn gluTessProperty(tess: Tess, which: u32, value: f64);
        fn gluTessNormal(tess: Tess, x: f64, y: f64, z: f64);
        fn gluTessBeginPolygon(tess: Tess, output: *mut c_void);
        fn gluTessBeginContour(tess: Tess);
        fn gluTessVertex(tess: Tess, location: &Vertex, data: &Vertex);
        fn gluTessEndContour(tess: Tess);
        fn gluTessEndPolygon(tess: Tess);
    }

    #[derive(Default)]
    #[expect(clippy::vec_box, reason = "libGLU keeps pointers to the vertices")]
    struct Output(Primitives, Vec<Box<Vertex>>);

    extern "C" fn begin(mode: u32, output: &mut Output) {
        output.0.push((mode, Vec::new()));
    }

    extern "C" fn vertex(vertex: &Vertex, output: &mut Output) {
        output.0.last_mut().unwrap().1.push(*vertex);
    }

    extern "C" fn combine(
        at: &[f64; 3],
        neighbours: &[Option<&Vertex>; 4],
        weights: &[f32; 4],
        result: &mut *const Vertex,
        output: &mut Output,
    ) {
        let shades = neighbours.map(|neighbour| neighbour.map_or(0.0, |vertex| vertex[3]));
        output.1.push(Box::new(blend(*at, shades, *weights)));
        *result = &**output.1.last().unwrap();
    }

    pub fn tessellate(case: &Case) -> Primitives {
        let mut output = Output::default();
        // SAFETY: the callbacks have the signatures of BEGIN_DATA, VERTEX_DATA and COMBINE_DATA, and
        // the vertices and the output outlive the tessellator.
        unsafe {
            let tess = gluNewTess();
            gluTessCallback(tess, 100_106, begin as _);
            gluTessCallback(tess, 100_107, vertex as _);
            gluTessCallback(tess, 100_111, combine as _);
            gluTessProperty(tess, GLU_TESS_WINDING_RULE, case.rule.into());
            gluTessProperty(tess, GLU_TESS_BOUNDARY_ONLY, case.is_outline.into());
            gluTessNormal(tess, case.normal[0], case.normal[1], case.normal[2]);
            gluTessBeginPolygon(tess, (&raw mut output).cast());
            for contour in &case.contours {
                gluTessBeginContour(tess);
                contour.iter().for_each(|vertex| gluTessVertex(tess, vertex, vertex));
                gluTessEndContour(tess);
            }
            gluTessEndPolygon(tess);
            gluDeleteTess(tess);
        }
        output.0
    }
}

fn send(tess: &mut GLUtesselator<Vertex>, contours: &[Vec<Vertex>]) {
    gluTessBeginPolygon(tess);
    for contour in contours {
        gluTessBeginContour(tess);
        contour.iter().for_each(|vertex| gluTessVertex(tess, vertex, vertex));
        gluTessEndContour(tess);
    }
    gluTessEndPolygon(tess);
}

fn tessellate(case: &Case) -> Primitives {
    let output = RefCell::new(Primitives::new());
    let mut tess = gluNewTess();
    gluTessCallback(&mut tess, GLU_TESS_BEGIN, |mode| output.borrow_mut().push((mode, Vec::new())));
    gluTessCallback(&mut tess, GLU_TESS_VERTEX, |vertex: &Vertex| {
        output.borrow_mut().last_mut().unwrap().1.push(*vertex);
    });
    gluTessCallback(&mut tess, GLU_TESS_COMBINE, |at, neighbours: [&Vertex; 4], weights| {
        blend(at, neighbours.map(|vertex| vertex[3]), weights)
    });
    gluTessCallback(&mut tess, GLU_TESS_ERROR, |code| panic!("{}: {case:?}", gluErrorString(code)));
    gluTessProperty(&mut tess, GLU_TESS_WINDING_RULE, case.rule);
    gluTessProperty(&mut tess, GLU_TESS_BOUNDARY_ONLY, case.is_outline);
    gluTessNormal(&mut tess, case.normal[0], case.normal[1], case.normal[2]);
    send(&mut tess, &case.contours);
    gluDeleteTess(tess);
    output.into_inner()
}

/// The triangles or line segments, each with its direction.
fn pieces(primitives: &Primitives) -> Vec<Vec<Vertex>> {
    let mut pieces = Vec::new();
    for (mode, vertices) in primitives {
        let count = vertices.len();
        let indices: Vec<_> = match *mode {
            GL_LINE_LOOP => (0..count).map(|i| vec![i, (i + 1) % count]).collect(),
            GL_TRIANGLES => (0..count).step_by(3).map(|i| vec![i, i + 1, i + 2]).collect(),
            GL_TRIANGLE_FAN => (2..count).map(|i| vec![0, i - 1, i]).collect(),
            _ => (2..count).map(|i| vec![i - 2 + i % 2, i - 1 - i % 2, i]).collect(),
        };
        pieces.extend(indices.iter().map(|piece| piece.iter().map(|&i| vertices[i]).collect()));
    }
    pieces
}

fn is_same_piece(ours: &[Vertex], theirs: &[Vertex]) -> bool {
    // The weights have single precision.
    let is_near = |(a, b): (&Vertex, &Vertex)| a.iter().zip(b).all(|(a, b)| (a - b).abs() < 1e-5);
    let turns = if ours.len() == 3 { 3 } else { 1 };
    (0..turns).any(|turn| ours.iter().cycle().skip(turn).zip(theirs).all(is_near))
}

/// Positive where the pieces run counter-clockwise.
fn area(primitives: &Primitives) -> f64 {
    let swept = |a: &Vertex, b: &Vertex| (a[0] * b[1] - a[1] * b[0]) / 2.0;
    let of_piece = |piece: &Vec<Vertex>| match &piece[..] {
        [a, b, c] => swept(a, b) + swept(b, c) + swept(c, a),
        ends => swept(&ends[0], &ends[1]),
    };
    pieces(primitives).iter().map(of_piece).sum()
}

fn random_case(random: &mut fastrand::Rng, coordinate: fn(&mut fastrand::Rng) -> f64) -> Case {
    let contours = (0..random.usize(1..4)).map(|_| {
        let vertices = (0..random.usize(0..8)).map(|_| {
            let (x, y) = (coordinate(random), coordinate(random));
            [x, y, 0.25 * x - 0.5 * y, random.f64()]
        });
        vertices.collect()
    });
    Case {
        contours: contours.collect(),
        rule: random.u32(GLU_TESS_WINDING_ODD..=GLU_TESS_WINDING_ABS_GEQ_TWO),
        normal: [0.0, 0.0, random.i8(-1..=1).into()],
        is_outline: random.bool(),
    }
}

#[test]
fn triangles_outlines_and_blended_shades_are_libglus() {
    let (mut random, mut total) = (fastrand::Rng::with_seed(1), 0);
    for _ in 0..1000 {
        let case = random_case(&mut random, fastrand::Rng::f64);
        let (ours, theirs) = (pieces(&tessellate(&case)), pieces(&libglu::tessellate(&case)));
        assert_eq!(ours.len(), theirs.len(), "{case:?}");
        for piece in &theirs {
            assert!(ours.iter().any(|ours| is_same_piece(ours, piece)), "{piece:?} of {case:?}");
        }
        total += theirs.len();
    }
    assert!(total > 5000);
}

#[test]
fn contours_that_touch_and_overlap_cover_libglus_area() {
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..5000 {
        let case = random_case(&mut random, |random| random.u8(0..4).into());
        let (ours, theirs) = (area(&tessellate(&case)), area(&libglu::tessellate(&case)));
        // libGLU places crossings with weights of single precision.
        assert!((ours - theirs).abs() < 1e-5, "{ours} is not {theirs} in {case:?}");
    }
}

#[test]
fn extreme_and_nearly_equal_coordinates_give_finite_vertices() {
    const COORDINATES: [f64; 9] =
        [0.0, 1e-300, 1e-9, 0.1 + 0.2, 0.3, 1.0, 1.0 + 1e-15, 1e15, -1e15];
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..2000 {
        let case = random_case(&mut random, |random| random.choice(COORDINATES).unwrap());
        let pieces = pieces(&tessellate(&case));
        assert!(pieces.concat().concat().iter().all(|number| number.is_finite()), "{case:?}");
    }
}

fn flat(points: &[[f64; 2]]) -> Vec<Vec<Vertex>> {
    vec![points.iter().map(|&[x, y]| [x, y, 0.0, 0.0]).collect()]
}

#[test]
fn edge_flags_mark_the_outline() {
    let (flag, mut flags) = (std::cell::Cell::new(None), Vec::new());
    let mut tess = gluNewTess();
    gluTessCallback(&mut tess, GLU_TESS_BEGIN, |mode| assert_eq!(mode, GL_TRIANGLES));
    gluTessCallback(&mut tess, GLU_TESS_EDGE_FLAG, |is_edge| flag.set(Some(is_edge)));
    gluTessCallback(&mut tess, GLU_TESS_VERTEX, |_: &Vertex| flags.push(flag.get().unwrap()));
    send(&mut tess, &flat(&[[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]]));
    gluDeleteTess(tess);
    flags.sort();
    assert_eq!(flags, [false, false, true, true, true, true]);
}

#[test]
fn mistakes_reach_the_error_callback() {
    let errors = |calls: &dyn Fn(&mut GLUtesselator<Vertex>)| {
        let mut errors = Vec::new();
        let mut tess = gluNewTess();
        gluTessCallback(&mut tess, GLU_TESS_ERROR, |code| errors.push(code));
        calls(&mut tess);
        gluDeleteTess(tess);
        errors
    };
    let (invalid_value, invalid_enum) = (GLU_INVALID_VALUE as GLenum, GLU_INVALID_ENUM as GLenum);
    assert_eq!(
        errors(&|tess| gluTessVertex(tess, &[0.0; 2], &[0.0; 4])),
        [
            GLU_TESS_MISSING_BEGIN_POLYGON,
            GLU_TESS_MISSING_BEGIN_CONTOUR,
            invalid_value,
            GLU_TESS_MISSING_END_CONTOUR,
            GLU_TESS_MISSING_END_POLYGON
        ]
    );
    let bow_tie = flat(&[[0.0, 0.0], [2.0, 2.0], [2.0, 0.0], [0.0, 2.0]]);
    assert_eq!(errors(&|tess| send(tess, &bow_tie)), [GLU_TESS_NEED_COMBINE_CALLBACK]);
    let closed_twice = flat(&[[0.0, 0.0], [4.0, 0.0], [1.0, 1.0], [0.0, 4.0], [0.0, 0.0]]);
    let with_hole = [closed_twice, flat(&[[0.1, 0.1], [0.5, 0.1], [0.1, 0.5]])].concat();
    assert_eq!(errors(&|tess| send(tess, &with_hole)), []);
    let wild = flat(&[[f64::NAN, 0.0], [f64::INFINITY, 0.0], [0.0, 1.0]]);
    assert_eq!(errors(&|tess| send(tess, &wild)), [GLU_TESS_COORD_TOO_LARGE; 2]);
    assert_eq!(errors(&|tess| gluTessProperty(tess, GLU_TESS_WINDING_RULE, 3)), [invalid_value]);
    assert_eq!(errors(&|tess| gluTessProperty(tess, GL_FOG, 0)), [invalid_enum]);
}
