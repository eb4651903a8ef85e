//! Random 3D textures and cube maps: the textures that take three coordinates.

use compat_gl::*;

use super::call::{Dice, Step, call};

const BYTE: GLenum = GL_UNSIGNED_BYTE;
const FIRST_FACE: GLenum = GL_TEXTURE_CUBE_MAP_POSITIVE_X;

pub fn setting(dice: &mut Dice) -> Step {
    // While pixel transfer is on, Mesa forgets to skip a 3D image's first pixels.
    call!(glPixelTransferi(GL_INDEX_SHIFT, 0)).then(change(dice))
}

fn change(dice: &mut Dice) -> Step {
    let target = dice.constant(&[GL_TEXTURE_3D, GL_TEXTURE_CUBE_MAP]);
    let internal = dice.pick(&[GL_ALPHA, GL_LUMINANCE, GL_INTENSITY, GL_RGB, GL_RGBA]);
    let format = dice.constant(&[GL_RGB, GL_BGRA, GL_LUMINANCE_ALPHA]);
    let (side, [x, y, z]) = (dice.size(1.0, 4.0) as i32, [(); 3].map(|()| dice.0.i32(0..2)));
    let (face, texels) = (dice.constant(&[FIRST_FACE, FIRST_FACE + 5]), dice.bytes(512));
    let turn_on = |target| {
        call!(glTexParameteri(target, GL_TEXTURE_MIN_FILTER, GL_LINEAR))
            .then(call!(glEnable(target)))
    };
    match dice.0.u32(..10) {
        0 | 1 => {
            call!(glTexImage3D(GL_TEXTURE_3D, 0, internal, side, 2, 3, 0, format, BYTE, &texels))
                .then(turn_on(GL_TEXTURE_3D))
        }
        2 | 3 => (FIRST_FACE..FIRST_FACE + 6)
            .map(|face| {
                call!(glTexImage2D(
                    face,
                    0,
                    internal,
                    side,
                    side,
                    0,
                    format,
                    BYTE,
                    &dice.bytes(256)
                ))
            })
            .collect::<Step>()
            .then(turn_on(GL_TEXTURE_CUBE_MAP))
            .then(direction(dice)),
        4 => call!(glTexImage2D(face, 0, internal, side, 2, 0, GL_RGB, BYTE, &texels)),
        5 => call!(glTexSubImage3D(target, 0, x, y, z, 1, 2, 2, GL_RGBA, BYTE, &texels)),
        6 => call!(glTexSubImage2D(face, 0, x, y, 1, 1, GL_RGBA, BYTE, &texels)),
        7 => call!(glBindTexture(target, dice.0.u32(..6))),
        8 => call!(glTexParameteri(
            target,
            GL_TEXTURE_WRAP_R,
            dice.constant(&[GL_REPEAT, GL_CLAMP, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT])
        )),
        _ => call!(glDisable(target)),
    }
}

/// The first coordinates are all zero, and so point at no face of a cube.
fn direction(dice: &mut Dice) -> Step {
    call!(glTexCoord2fv(&dice.numbers::<2>(0.2, 1.5)))
        .then(call!(glMultiTexCoord4fv(GL_TEXTURE1, &dice.numbers::<4>(0.5, 1.5))))
}
