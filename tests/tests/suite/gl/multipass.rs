//! A second pass under `GL_EQUAL` meets the first one's depths, whichever way each is drawn.

use compat_gl::*;
use engine::image::Image;
use tests::{Both, picture, pictures};

use super::scenes::*;

const OBJECTS: usize = 64;
const FACES: usize = 12;

#[derive(Clone, Copy, Debug)]
enum Way {
    Merged,
    DrawEach,
    ListEach,
    OneList,
    Arrays,
}

const WAYS: [Way; 5] = [Way::Merged, Way::DrawEach, Way::ListEach, Way::OneList, Way::Arrays];
/// The driver cuts the quads of a list along the other diagonal, so its own passes miss there.
const QUAD_WAYS: [Way; 3] = [Way::Merged, Way::DrawEach, Way::Arrays];

/// The faces of a tapering tube, as triangles or as quads.
fn tube(mode: GLenum) -> Vec<[f32; 3]> {
    let corners: &[usize] = if mode == GL_QUADS { &[0, 1, 2, 3] } else { &[0, 1, 2, 0, 2, 3] };
    let point = |face: usize, corner: usize| {
        let (step, radius, z) =
            [(0, 1.0, -0.7), (1, 1.0, -0.7), (1, 0.6, 0.7), (0, 0.6, 0.7)][corner];
        let angle = ((face + step) % FACES) as f32 * std::f32::consts::TAU / FACES as f32;
        [radius * angle.cos(), radius * angle.sin(), z]
    };
    (0..FACES).flat_map(|face| corners.iter().map(move |corner| point(face, *corner))).collect()
}

/// Draws `object` in a grid, each time under a matrix of its own.
fn scatter(spacing: f32, object: impl Fn()) {
    for i in 0..OBJECTS {
        let [x, y] = [i % 8, i / 8].map(|place| (place as f32 - 3.5) * spacing);
        glPushMatrix();
        glTranslatef(x, y, 0.01 * (i % 7) as f32);
        glRotatef(i as f32 * 23.0, 0.3, 0.8, 0.5);
        glScalef(0.11, 0.09, 0.1);
        object();
        glPopMatrix();
    }
}

fn draw(way: Way, mode: GLenum, spacing: f32) {
    let points = tube(mode);
    let immediate = || {
        glBegin(mode);
        for point in &points {
            glNormal3fv(point);
            glTexCoord3fv(point);
            glVertex3fv(point);
        }
        glEnd();
    };
    match way {
        Way::Merged => scatter(spacing, immediate),
        Way::DrawEach => scatter(spacing, || {
            immediate();
            glFlush();
        }),
        Way::ListEach => {
            let object = list(immediate);
            scatter(spacing, || glCallList(object));
        }
        Way::OneList => glCallList(list(|| scatter(spacing, immediate))),
        Way::Arrays => {
            glVertexPointer(3, GL_FLOAT, 0, &points);
            glNormalPointer(GL_FLOAT, 0, &points);
            glTexCoordPointer(3, GL_FLOAT, 0, &points);
            for array in [GL_VERTEX_ARRAY, GL_NORMAL_ARRAY, GL_TEXTURE_COORD_ARRAY] {
                glEnableClientState(array);
            }
            scatter(spacing, || glDrawArrays(mode, 0, points.len() as i32));
        }
    }
}

/// A lit pass writes depth and red. Then a textured one writes green, and an alpha of 1.
fn two_passes([first, second]: [Way; 2], mode: GLenum, spacing: f32) {
    glPushAttrib(GL_ALL_ATTRIB_BITS);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    [GL_DEPTH_TEST, GL_LIGHTING, GL_LIGHT0, GL_NORMALIZE].into_iter().for_each(glEnable);
    glColorMask(true, false, false, false);
    draw(first, mode, spacing);

    glDisable(GL_LIGHTING);
    noise_texture(1, GL_RGB);
    glDepthFunc(GL_EQUAL);
    glDepthMask(false);
    glColorMask(false, true, false, true);
    draw(second, mode, spacing);
    glPopAttrib();
}

/// The pixels that only one of the passes reached.
fn misses(picture: &Image) -> usize {
    picture.rgba.chunks_exact(4).filter(|pixel| (pixel[0] > 0) != (pixel[3] > 0)).count()
}

fn assert_passes_meet(ways: &[Way], mode: GLenum, spacing: f32) {
    // Meeting one way in both roles is enough, since equality is transitive.
    let pairs = ways.iter().flat_map(|&way| [[Way::Merged, way], [way, Way::Merged]]);
    for ways in pairs.skip(1) {
        let Both { core, native } = pictures((SIDE as u32, SIDE as u32), || {
            perspective_camera();
            two_passes(ways, mode, spacing);
        });
        assert_eq!((misses(&core), misses(&native)), (0, 0), "{ways:?} (core, native)");
        picture::assert_match(&format!("passes {mode} {spacing} {ways:?}"), &core, &native);
    }
}

#[test]
fn triangles_in_view() {
    assert_passes_meet(&WAYS, GL_TRIANGLES, 0.2);
}

#[test]
fn triangles_across_the_edge_of_the_view() {
    assert_passes_meet(&WAYS, GL_TRIANGLES, 0.4);
}

#[test]
fn quads_in_view() {
    assert_passes_meet(&QUAD_WAYS, GL_QUADS, 0.2);
}

#[test]
fn quads_across_the_edge_of_the_view() {
    assert_passes_meet(&QUAD_WAYS, GL_QUADS, 0.4);
}
