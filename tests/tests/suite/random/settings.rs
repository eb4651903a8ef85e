//! Random changes of state. They keep drawing well-conditioned: none turns a difference in the last
//! bit into a visible one, as a logical operation or an equal-depth test would.

use compat_gl::*;

use super::call::{Dice, Step, call};
use super::drawing::{all_current_values, current_value};

const TOPICS: [fn(&mut Dice) -> Step; 14] = [
    switch,
    switch,
    switch,
    transform,
    lighting,
    lighting,
    fog,
    rasterization,
    fragments,
    texture,
    texture_unit,
    current_value,
    super::pixels::setting,
    super::solid_textures::setting,
];

pub fn step(dice: &mut Dice) -> Step {
    if dice.one_in(25) { pushed(dice) } else { dice.pick(&TOPICS)(dice) }
}

fn switch(dice: &mut Dice) -> Step {
    let cap = dice.constant(&[
        GL_LIGHTING,
        GL_LIGHTING,
        GL_LIGHT0,
        GL_LIGHT1,
        GL_LIGHT7,
        GL_COLOR_MATERIAL,
        GL_NORMALIZE,
        GL_RESCALE_NORMAL,
        GL_FOG,
        GL_COLOR_SUM,
        GL_CULL_FACE,
        GL_DEPTH_TEST,
        GL_BLEND,
        GL_ALPHA_TEST,
        GL_SCISSOR_TEST,
        GL_STENCIL_TEST,
        GL_TEXTURE_1D,
        GL_TEXTURE_2D,
        GL_TEXTURE_2D,
        GL_TEXTURE_GEN_S,
        GL_TEXTURE_GEN_T,
        GL_CLIP_PLANE0,
        GL_CLIP_PLANE3,
        GL_POLYGON_STIPPLE,
        GL_POLYGON_OFFSET_FILL,
        GL_AUTO_NORMAL,
    ]);
    if dice.one_in(5) { call!(glDisable(cap)) } else { call!(glEnable(cap)) }
}

fn transform(dice: &mut Dice) -> Step {
    let [x, y, z] = dice.numbers(-0.1, 0.1);
    match dice.0.u32(..8) {
        0 => call!(glMatrixMode(dice.constant(&[
            GL_MODELVIEW,
            GL_MODELVIEW,
            GL_PROJECTION,
            GL_TEXTURE
        ]))),
        1 => call!(glTranslatef(x, y, z)),
        2 => call!(glRotatef(dice.number(-40.0, 40.0), x, y, z)),
        3 => call!(glScalef(1.0 + x, 1.0 + y, 1.0 + z)),
        4 => call!(glPushMatrix()),
        5 => call!(glPopMatrix()),
        6 => call!(glClipPlane(
            dice.constant(&[GL_CLIP_PLANE0, GL_CLIP_PLANE3]),
            &[x, y, z, 0.04].map(f64::from)
        )),
        _ => {
            call!(glViewport(dice.0.i32(0..9), dice.0.i32(0..9), dice.size(70.0, 87.0) as i32, 85))
        }
    }
}

fn lighting(dice: &mut Dice) -> Step {
    let light = dice.constant(&[GL_LIGHT0, GL_LIGHT1, GL_LIGHT7]);
    let colors = [GL_AMBIENT, GL_DIFFUSE, GL_SPECULAR, GL_EMISSION, GL_AMBIENT_AND_DIFFUSE];
    let [x, y, z] = dice.numbers(-2.0, 2.0);
    match dice.0.u32(..11) {
        0 => call!(glLightfv(light, dice.constant(&colors), &dice.color())),
        1 => call!(glLightfv(light, GL_POSITION, &[x, y, z + 3.0, dice.pick(&[0.0, 1.0])])),
        2 => call!(glLightfv(light, GL_SPOT_DIRECTION, &[x, y, -4.0])),
        3 => call!(glLightf(
            light,
            dice.pick(&[GL_SPOT_CUTOFF, GL_SPOT_EXPONENT]),
            dice.size(5.0, 140.0)
        )),
        4 => call!(glLightf(light, GL_CONSTANT_ATTENUATION + dice.0.u32(..3), dice.size(0.2, 1.0))),
        5 => call!(glMaterialfv(dice.face(), dice.constant(&colors), &dice.color())),
        6 => call!(glMaterialf(dice.face(), GL_SHININESS, dice.number(0.0, 60.0))),
        7 => call!(glColorMaterial(
            dice.constant(&[GL_FRONT, GL_FRONT_AND_BACK]),
            dice.constant(&colors)
        )),
        8 => call!(glLightModeli(
            dice.constant(&[GL_LIGHT_MODEL_TWO_SIDE, GL_LIGHT_MODEL_LOCAL_VIEWER]),
            !dice.one_in(4)
        )),
        9 => call!(glLightModeli(
            GL_LIGHT_MODEL_COLOR_CONTROL,
            dice.constant(&[GL_SINGLE_COLOR, GL_SEPARATE_SPECULAR_COLOR])
        )),
        _ => call!(glShadeModel(dice.constant(&[GL_FLAT, GL_SMOOTH]))),
    }
}

fn fog(dice: &mut Dice) -> Step {
    match dice.0.u32(..5) {
        0 => call!(glFogi(GL_FOG_MODE, dice.constant(&[GL_LINEAR, GL_EXP, GL_EXP2]))),
        1 => call!(glFogfv(GL_FOG_COLOR, &dice.color())),
        2 => call!(glFogf(GL_FOG_START, dice.number(-1.0, 0.2))),
        3 => call!(glFogi(GL_FOG_COORD_SRC, dice.constant(&[GL_FOG_COORD, GL_FRAGMENT_DEPTH]))),
        _ => call!(glFogf(dice.constant(&[GL_FOG_DENSITY, GL_FOG_END]), dice.size(0.5, 2.0))),
    }
}

fn rasterization(dice: &mut Dice) -> Step {
    match dice.0.u32(..7) {
        0 => call!(glCullFace(dice.face())),
        1 => call!(glFrontFace(dice.constant(&[GL_CW, GL_CCW]))),
        2 => {
            call!(glPolygonMode(dice.face(), dice.constant(&[GL_FILL, GL_FILL, GL_LINE, GL_POINT])))
        }
        3 => call!(glPointSize(dice.size(1.0, 7.0))),
        4 => call!(glLineWidth(dice.size(0.5, 4.0))),
        5 => call!(glPolygonOffset(dice.number(-2.0, 2.0), dice.number(-2.0, 2.0))),
        _ => call!(polygon_stipple(&dice.bytes(256))),
    }
}

fn fragments(dice: &mut Dice) -> Step {
    let comparison = dice.constant(&[GL_LESS, GL_LEQUAL, GL_GREATER, GL_GEQUAL, GL_ALWAYS]);
    let factors = [GL_ONE, GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_DST_COLOR, GL_CONSTANT_ALPHA];
    match dice.0.u32(..10) {
        0 => call!(glAlphaFunc(comparison, dice.number(0.2, 0.8))),
        1 => call!(glDepthFunc(comparison)),
        2 => call!(glBlendFunc(dice.constant(&factors), dice.constant(&factors[1..]))),
        3 => call!(glBlendEquation(dice.constant(&[GL_FUNC_ADD, GL_FUNC_SUBTRACT, GL_MAX]))),
        4 => call!(glColorMask(GL_TRUE, dice.0.bool(), dice.0.bool(), dice.0.bool())),
        5 => call!(glDepthMask(dice.0.bool())),
        6 => call!(glScissor(
            dice.0.i32(-5..30),
            dice.0.i32(-5..30),
            dice.size(40.0, 80.0) as i32,
            60
        )),
        7 => call!(glStencilFunc(comparison, dice.0.i32(0..3), 0xFF)),
        8 => call!(glStencilOp(
            GL_KEEP,
            dice.constant(&[GL_INVERT, GL_DECR_WRAP]),
            dice.constant(&[GL_INCR, GL_REPLACE])
        )),
        _ => call!(glHint(
            dice.constant(&[GL_FOG_HINT, GL_LINE_SMOOTH_HINT]),
            dice.constant(&[GL_NICEST, GL_FASTEST])
        )),
    }
}

fn texture(dice: &mut Dice) -> Step {
    let target = dice.constant(&[GL_TEXTURE_1D, GL_TEXTURE_2D, GL_TEXTURE_2D]);
    let internal =
        dice.pick(&[GL_ALPHA, GL_LUMINANCE, GL_LUMINANCE_ALPHA, GL_INTENSITY, GL_RGB, GL_RGBA, 3]);
    let format = dice.pick(&[GL_RGB, GL_RGBA, GL_BGRA, GL_LUMINANCE_ALPHA]);
    let (width, linear) = (dice.size(1.0, 5.0) as i32, |target| {
        call!(glTexParameteri(target, GL_TEXTURE_MIN_FILTER, GL_LINEAR))
    });
    let wrap_modes =
        [GL_REPEAT, GL_CLAMP, GL_CLAMP_TO_EDGE, GL_CLAMP_TO_BORDER, GL_MIRRORED_REPEAT];
    match dice.0.u32(..9) {
        0 => call!(glBindTexture(target, dice.0.u32(..4))),
        1 => call!(glTexImage1D(
            GL_TEXTURE_1D,
            0,
            internal,
            width,
            0,
            format,
            GL_UNSIGNED_BYTE,
            &dice.bytes(256)
        ))
        .then(linear(GL_TEXTURE_1D)),
        2..=4 => call!(glTexImage2D(
            GL_TEXTURE_2D,
            0,
            internal,
            width,
            2,
            0,
            format,
            GL_UNSIGNED_BYTE,
            &dice.bytes(256)
        ))
        .then(linear(GL_TEXTURE_2D)),
        5 => call!(glTexSubImage2D(
            GL_TEXTURE_2D,
            0,
            dice.0.i32(0..3),
            0,
            1,
            2,
            GL_RGBA,
            GL_UNSIGNED_BYTE,
            &dice.bytes(256)
        )),
        6 => call!(glTexParameteri(
            target,
            dice.constant(&[GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T]),
            dice.constant(&wrap_modes)
        )),
        7 => call!(glTexParameterfv(target, GL_TEXTURE_BORDER_COLOR, &dice.color())),
        _ => call!(glDeleteTextures(1, &[dice.0.u32(..4)])),
    }
}

fn texture_unit(dice: &mut Dice) -> Step {
    let coordinate = dice.constant(&[GL_S, GL_T, GL_R]);
    let environment = |dice: &mut Dice, pnames, values| {
        call!(glTexEnvi(GL_TEXTURE_ENV, dice.constant(pnames), dice.constant(values)))
    };
    match dice.0.u32(..9) {
        0 => call!(glActiveTexture(dice.constant(&[GL_TEXTURE0, GL_TEXTURE0, GL_TEXTURE1]))),
        1 | 2 => environment(
            dice,
            &[GL_TEXTURE_ENV_MODE],
            &[GL_MODULATE, GL_REPLACE, GL_DECAL, GL_BLEND, GL_ADD, GL_COMBINE, GL_COMBINE],
        ),
        3 => environment(
            dice,
            &[GL_COMBINE_RGB, GL_COMBINE_ALPHA],
            &[GL_REPLACE, GL_ADD_SIGNED, GL_INTERPOLATE, GL_SUBTRACT, GL_DOT3_RGB],
        ),
        4 => environment(
            dice,
            &[GL_SOURCE0_RGB, GL_SOURCE1_RGB, GL_SOURCE0_ALPHA],
            &[GL_CONSTANT, GL_PRIMARY_COLOR, GL_PREVIOUS],
        ),
        5 => environment(
            dice,
            &[GL_OPERAND0_RGB, GL_OPERAND1_ALPHA],
            &[GL_ONE_MINUS_SRC_COLOR, GL_ONE_MINUS_SRC_ALPHA],
        ),
        6 => call!(glTexEnvfv(GL_TEXTURE_ENV, GL_TEXTURE_ENV_COLOR, &dice.color())),
        7 => call!(glTexGeni(
            coordinate,
            GL_TEXTURE_GEN_MODE,
            dice.constant(&[GL_OBJECT_LINEAR, GL_SPHERE_MAP, GL_NORMAL_MAP, GL_REFLECTION_MAP])
        )),
        _ => call!(glTexGenfv(
            coordinate,
            dice.constant(&[GL_OBJECT_PLANE, GL_EYE_PLANE]),
            &dice.numbers::<4>(-1.0, 1.0)
        )),
    }
}

/// Mesa's pops are faulty when nested, and for some state, which is therefore set again afterwards.
fn pushed(dice: &mut Dice) -> Step {
    let mask = dice.0.u32(..);
    // It pops the lights' flags only with the lighting group, and materials not reliably.
    let push =
        call!(glPushAttrib(if mask & GL_ENABLE_BIT != 0 { mask | GL_LIGHTING_BIT } else { mask }));

    let changes = (0..6)
        .map(|_| dice.pick(&TOPICS)(dice))
        .filter(|step| step.is_listable() && !step.text().contains("glMaterial"))
        .collect();
    let sum =
        if dice.0.bool() { call!(glEnable(GL_COLOR_SUM)) } else { call!(glDisable(GL_COLOR_SUM)) };
    let source = call!(glFogi(GL_FOG_COORD_SRC, dice.pick(&[GL_FOG_COORD, GL_FRAGMENT_DEPTH])));
    [push, changes, call!(glPopAttrib()), sum, source, all_current_values(dice)]
        .into_iter()
        .collect()
}

/// The safe function keeps a mask with skipped pixels from a native driver.
fn polygon_stipple(mask: &[u8]) {
    let mask = [mask, &[0; 34 * 8]].concat();
    // SAFETY: these sequences skip at most two rows and two pixels, in rows of at most 8 bytes.
    unsafe { ffi::glPolygonStipple(mask.as_ptr().cast()) }
}
