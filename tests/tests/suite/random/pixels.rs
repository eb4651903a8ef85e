//! Random bitmaps and pixel rectangles, and the modes that shape them.

use compat_gl::*;

use super::call::{Dice, Step, call};

pub fn setting(dice: &mut Dice) -> Step {
    match dice.0.u32(..7) {
        0 => call!(glPixelStorei(GL_UNPACK_ALIGNMENT, dice.pick(&[1, 2, 3, 4, 8]))),
        1 => call!(glPixelStorei(
            dice.constant(&[GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SKIP_ROWS]),
            dice.0.i32(-1..3)
        )),
        2 => call!(glPixelStorei(
            dice.pick(&[GL_UNPACK_SWAP_BYTES, GL_UNPACK_LSB_FIRST]),
            dice.0.bool()
        )),
        3 => call!(glPixelTransferi(dice.constant(&[GL_INDEX_SHIFT]), dice.0.i32(-2..3))),
        4 => call!(glPixelZoom(dice.pick(&[1.0, 2.0, -1.0]), dice.pick(&[1.0, 3.0]))),
        5 => call!(glLineStipple(dice.0.i32(0..4), dice.0.u16(..))),
        _ => call!(glPointParameterf(
            dice.constant(&[GL_POINT_SIZE_MIN, GL_POINT_FADE_THRESHOLD_SIZE]),
            dice.size(0.0, 1.0)
        )),
    }
}

pub fn draw(dice: &mut Dice) -> Step {
    let ([x, y, z], [width, height]) =
        (dice.numbers(-0.6, 0.6), [(); 2].map(|()| dice.size(5.0, 20.0) as i32));
    let place = if dice.0.bool() {
        call!(glRasterPos3f(x, y, z))
    } else {
        call!(glWindowPos3f(45.0 + 50.0 * x, 45.0 + 50.0 * y, z))
    };
    let format = dice.pick(&[GL_RGB, GL_BGRA, GL_LUMINANCE, GL_LUMINANCE_ALPHA, GL_GREEN]);
    let type_ = dice.pick(&[GL_UNSIGNED_BYTE, GL_UNSIGNED_SHORT, GL_UNSIGNED_INT]);
    // Mesa gives these fragments neither the raster fog, secondary colour nor texture coordinates.
    // It also lights the raster position without normalizing, and copies through the colour mask.
    let disable = || {
        [
            GL_LIGHTING,
            GL_FOG,
            GL_COLOR_SUM,
            GL_TEXTURE_1D,
            GL_TEXTURE_2D,
            GL_TEXTURE_3D,
            GL_TEXTURE_CUBE_MAP,
        ]
        .into_iter()
        .map(|cap| call!(glDisable(cap)))
        .collect()
    };
    let plain: Step = [GL_TEXTURE1, GL_TEXTURE0]
        .into_iter()
        .map(|unit| call!(glActiveTexture(unit)).then(disable()))
        .collect();
    let (pname, neutral) =
        dice.pick(&[(GL_RED_SCALE, 1.0), (GL_GREEN_BIAS, 0.0), (GL_ALPHA_SCALE, 1.0)]);
    let plain =
        plain.then(call!(glPixelTransferf(pname, if dice.0.bool() { neutral } else { 0.4 })));
    let plain = plain.then(call!(glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE)));
    plain
        .then(place)
        .then(match dice.0.u32(..4) {
            0 | 1 => call!(glBitmap(width, height, x, 2.0, 7.5, y, &dice.bytes(256))),
            2 => call!(glDrawPixels(width, height, format, type_, &dice.bytes(9000))),
            _ => call!(glCopyPixels(38, 20, width, height, dice.constant(&[GL_COLOR]))),
        })
        .then(call!(glPixelTransferf(pname, neutral)))
}
