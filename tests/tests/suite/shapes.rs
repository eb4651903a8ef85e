//! GLUT's shapes against those of the installed freeglut.

use compat_gl::*;
use tests::{on, picture};

use crate::freeglut::{self, SIZE};

/// A name without `Solid` or `Wire`, two lengths and two counts. A shape takes those that it needs.
type Shape = (&'static str, f64, f64, i32, i32);

const SHAPES: [Shape; 18] = [
    ("Cube", 1.9, 0.0, 0, 0),
    ("Cube", -1.3, 0.0, 0, 0),
    ("Tetrahedron", 0.0, 0.0, 0, 0),
    ("Octahedron", 0.0, 0.0, 0, 0),
    ("Dodecahedron", 0.0, 0.0, 0, 0),
    ("Icosahedron", 0.0, 0.0, 0, 0),
    ("Sphere", 1.7, 0.0, 13, 9),
    ("Sphere", -1.2, 0.0, 3, 2),
    ("Sphere", 1.2, 0.0, 5, 1),
    ("Cone", 1.1, 1.7, 11, 3),
    ("Cone", 0.9, -1.3, 4, 1),
    ("Cone", 0.9, 1.3, 4, 0),
    ("Cylinder", 0.9, 1.5, 9, 4),
    ("Cylinder", 0.9, 1.5, 0, 4),
    ("Torus", 0.5, 1.2, 7, 12),
    ("Torus", 0.5, 1.2, 2, 3),
    ("Torus", 0.5, 1.2, 1, 5),
    ("Teapot", 1.15, 0.0, 0, 0),
];

/// Each shows what the others hide: normals, the corner that colours a flat face, texture
/// coordinates, winding and order, and diagonals.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Look {
    Smooth,
    Flat,
    Textured,
    Blended,
    Outlined,
}

const LOOKS: [Look; 5] = [Look::Smooth, Look::Flat, Look::Textured, Look::Blended, Look::Outlined];

fn set_look(look: Look) {
    const TEXELS: [u8; 16] = [255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255, 255, 255, 255];
    glEnable(GL_LIGHTING);
    glEnable(GL_LIGHT0);
    glLightfv(GL_LIGHT0, GL_POSITION, &[1.0, 2.0, 3.0, 1.0]);
    glLightModeli(GL_LIGHT_MODEL_TWO_SIDE, i32::from(look == Look::Blended));
    glMaterialfv(GL_FRONT_AND_BACK, GL_AMBIENT, &[1.0, 0.0, 1.0, 1.0]);
    glMaterialfv(GL_FRONT, GL_DIFFUSE, &[1.0, 1.0, 0.0, 0.5]);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    match look {
        Look::Blended => glEnable(GL_BLEND),
        // Two faces draw each edge, and under a depth test rounding would pick between them.
        Look::Outlined => {}
        _ => glEnable(GL_DEPTH_TEST),
    }
    glShadeModel(if look == Look::Flat { GL_FLAT } else { GL_SMOOTH });
    glPolygonMode(GL_FRONT_AND_BACK, if look == Look::Outlined { GL_LINE } else { GL_FILL });
    if look == Look::Textured {
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB, 2, 2, 0, GL_RGBA, GL_UNSIGNED_BYTE, &TEXELS);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
        glEnable(GL_TEXTURE_2D);
    }
}

fn draw_shape(style: &str, (name, a, b, m, n): Shape) {
    let which = usize::from(style == "Wire");
    match name {
        "Cube" => [glutSolidCube, glutWireCube][which](a),
        "Tetrahedron" => [glutSolidTetrahedron, glutWireTetrahedron][which](),
        "Octahedron" => [glutSolidOctahedron, glutWireOctahedron][which](),
        "Dodecahedron" => [glutSolidDodecahedron, glutWireDodecahedron][which](),
        "Icosahedron" => [glutSolidIcosahedron, glutWireIcosahedron][which](),
        "Sphere" => [glutSolidSphere, glutWireSphere][which](a, m, n),
        "Cone" => [glutSolidCone, glutWireCone][which](a, b, m, n),
        "Cylinder" => [glutSolidCylinder, glutWireCylinder][which](a, b, m, n),
        "Torus" => [glutSolidTorus, glutWireTorus][which](a, b, m, n),
        "Teapot" => [glutSolidTeapot, glutWireTeapot][which](a),
        _ => unreachable!("{name}"),
    }
}

fn assert_like_freeglut(style: &str, looks: &[Look]) {
    let views = looks.iter().flat_map(|&look| [(look, 37.0), (look, 219.0)]);
    let cases: Vec<_> = views.flat_map(|view| SHAPES.map(|shape| (view, shape))).collect();
    let references = freeglut::pictures(cases.iter().map(|((look, angle), (name, a, b, m, n))| {
        format!("shape {} {angle} {style}{name} {a} {b} {m} {n}", *look as u8)
    }));
    for mode in [Mode::Native, Mode::Core] {
        on(mode, SIZE, || {
            for (&((look, angle), shape), reference) in cases.iter().zip(&references) {
                let ours = freeglut::our_picture(|| {
                    set_look(look);
                    glMatrixMode(GL_PROJECTION);
                    glOrtho(-2.0, 2.0, -2.0, 2.0, -4.0, 4.0);
                    glMatrixMode(GL_MODELVIEW);
                    glPushMatrix();
                    glRotatef(angle, 3.0, 2.0, 1.0);
                    draw_shape(style, shape);
                    glPopMatrix();
                    // This shows the normal and texture coordinates that the shape leaves.
                    glRectf(-1.9, -1.9, -1.5, -1.5);
                });
                let name = format!("{mode:?} {style} {shape:?} {look:?} {angle}");
                picture::assert_match(&name, &ours, reference);
            }
        });
    }
}

#[test]
fn solid_shapes_look_like_freegluts() {
    assert_like_freeglut("Solid", &LOOKS);
}

#[test]
fn wire_shapes_look_like_freegluts() {
    assert_like_freeglut("Wire", &[Look::Smooth, Look::Flat, Look::Textured]);
}

#[test]
fn absurd_arguments_raise_no_error() {
    on(Mode::Core, (16, 16), || {
        for (name, ..) in SHAPES {
            for length in [0.0, f64::NAN, f64::INFINITY, -1e300] {
                for (m, n) in [(i32::MIN, -1), (i32::MAX, 2), (2, i32::MAX)] {
                    draw_shape("Solid", (name, length, length, m, n));
                    draw_shape("Wire", (name, length, length, m, n));
                }
            }
        }
        assert_eq!(glGetError(), GL_NO_ERROR);
    });
}
