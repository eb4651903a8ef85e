//! Random drawing.

use compat_gl::*;

use super::call::{Dice, Step, call};

/// Something to blend with, which also keeps every picture from being blank.
pub fn backdrop() {
    glPushAttrib(GL_CURRENT_BIT);
    glColor4f(0.3, 0.4, 0.5, 0.6);
    glRectf(-1.0, -1.0, 0.0, 1.0);
    glPopAttrib();
}

pub fn step(dice: &mut Dice) -> Step {
    if dice.one_in(6) { super::pixels::draw(dice) } else { geometry(dice) }
}

pub fn geometry(dice: &mut Dice) -> Step {
    let kinds = [primitive, primitive, primitive, super::arrays::draw, evaluated];
    dice.pick::<fn(&mut Dice) -> Step>(&kinds)(dice)
}

fn evaluated(dice: &mut Dice) -> Step {
    let (target, size) =
        dice.pick(&[(GL_MAP2_COLOR_4, 4), (GL_MAP2_NORMAL, 3), (GL_MAP2_TEXTURE_COORD_2, 2)]);
    let patch: Vec<f32> = (0..9)
        .flat_map(|i| [(i / 3 - 1) as f32 * 0.6, (i % 3 - 1) as f32 * 0.6, dice.number(-0.3, 0.3)])
        .collect();
    let order = if dice.one_in(10) { 0 } else { 2 };
    [
        call!(glEdgeFlag(GL_TRUE)),
        call!(glMap2f(GL_MAP2_VERTEX_3, 0.0, 1.0, 9, 3, 0.0, 1.0, 3, 3, &patch)),
        call!(glMap2f(
            target,
            0.0,
            1.0,
            size,
            order,
            0.0,
            1.0,
            2 * size,
            2,
            &dice.numbers::<16>(0.0, 1.0)
        )),
        call!(glEnable(GL_MAP2_VERTEX_3)),
        call!(glEnable(target)),
        call!(glMapGrid2f(2, 0.0, 1.0, 2, 0.0, 1.0)),
        call!(glMapGrid2f(dice.size(3.0, 5.0) as i32, 0.0, 1.0, 3, 0.0, 1.0)),
        call!(glEvalMesh2(dice.constant(&[GL_FILL, GL_FILL, GL_POINT]), 0, 1, 0, 1)),
        // Mesa lets evaluation change them.
        all_current_values(dice),
    ]
    .into_iter()
    .collect()
}

const KINDS: u32 = 9;
const EDGE_FLAG: u32 = KINDS - 1;

pub fn all_current_values(dice: &mut Dice) -> Step {
    (0..KINDS).map(|kind| current_value_of(kind, dice)).collect()
}

pub fn current_value(dice: &mut Dice) -> Step {
    current_value_of(dice.0.u32(..KINDS), dice)
}

/// Each attribute always has the same size, since Mesa mixes them up (see `gl::driver_faults`).
fn current_value_of(kind: u32, dice: &mut Dice) -> Step {
    match kind {
        0 => call!(glColor4fv(&dice.color())),
        1 => call!(glColor4ubv(&dice.bytes(4))),
        2 | 3 => call!(glNormal3fv(&dice.numbers::<3>(-1.0, 1.0))),
        4 => call!(glTexCoord2fv(&dice.numbers::<2>(-0.5, 1.5))),
        5 => call!(glMultiTexCoord4fv(GL_TEXTURE1, &dice.numbers::<4>(0.5, 1.5))),
        6 => call!(glSecondaryColor3fv(&dice.numbers::<3>(0.0, 0.5))),
        7 => call!(glFogCoordf(dice.number(0.0, 1.0))),
        _ => call!(glEdgeFlag(dice.0.bool())),
    }
}

/// How a quad is cut into triangles is the driver's choice, so `gl::batches` has those.
pub const MODES: [GLenum; 8] = [
    GL_POINTS,
    GL_LINES,
    GL_LINE_LOOP,
    GL_LINE_STRIP,
    GL_TRIANGLES,
    GL_TRIANGLE_STRIP,
    GL_TRIANGLE_FAN,
    GL_POLYGON,
];

/// The corners of a convex polygon.
pub fn corners(dice: &mut Dice) -> Vec<[f32; 3]> {
    let ([x, y, z], turn, count) = (dice.numbers(-0.3, 0.3), dice.pick(&[-0.9, 0.9]), 6);
    let [start, slope] = dice.numbers(-0.3, 0.3);
    let corner = |i| (start + turn * i as f32).sin_cos();
    (0..count)
        .map(corner)
        .map(|(sin, cos)| [x + 0.5 * cos, y + 0.5 * sin, z + slope * cos])
        .collect()
}

fn primitive(dice: &mut Dice) -> Step {
    primitive_of(dice.pick(&MODES), dice)
}

pub fn primitive_of(mode: GLenum, dice: &mut Dice) -> Step {
    let kinds = [(); 2].map(|()| dice.0.u32(..KINDS));
    let is_strip = matches!(mode, GL_TRIANGLE_STRIP | GL_TRIANGLE_FAN);
    let mut step = call!(glBegin(mode)).then(call!(glEdgeFlag(GL_TRUE)));
    for corner in corners(dice) {
        for kind in kinds.into_iter().filter(|kind| *kind != EDGE_FLAG || !is_strip) {
            if !dice.one_in(5) {
                step = step.then(current_value_of(kind, dice));
            }
        }
        step = step.then(call!(glVertex3fv(&corner)));
    }
    step.then(call!(glEnd()))
}
