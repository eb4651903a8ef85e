//! Texture environments (section 3.8.13). Every mode becomes a pair of combiners, and those GLSL.

use super::key::UnitKey;
use crate::state::{Combiner, Unit};
use crate::types::*;

/// The RGB and alpha combiners that have the unit's effect on a texture of that base format.
pub fn combiners(unit: &Unit, base_format: GLenum) -> [Combiner; 2] {
    let stage = |function, sources, operands| Combiner { function, sources, operands, scale: 1 };
    let [color, alpha] = [[GL_SRC_COLOR; 3], [GL_SRC_ALPHA; 3]];
    let keep = |operands| stage(GL_REPLACE, [GL_PREVIOUS; 3], operands);
    let apply = |mode, operands| match mode {
        GL_BLEND => stage(GL_INTERPOLATE, [GL_CONSTANT, GL_PREVIOUS, GL_TEXTURE], operands),
        _ => stage(mode, [GL_TEXTURE, GL_PREVIOUS, GL_PREVIOUS], operands),
    };
    let rgb = match (unit.mode, base_format) {
        (GL_COMBINE, _) => return unit.combiners,
        (_, GL_ALPHA) => keep(color),
        (GL_DECAL, GL_RGB) => apply(GL_REPLACE, color),
        (GL_DECAL, GL_RGBA) => stage(
            GL_INTERPOLATE,
            [GL_TEXTURE, GL_PREVIOUS, GL_TEXTURE],
            [GL_SRC_COLOR, GL_SRC_COLOR, GL_SRC_ALPHA],
        ),
        // Undefined for the other formats.
        (GL_DECAL, _) => keep(color),
        (mode, _) => apply(mode, color),
    };
    let alpha = match (unit.mode, base_format) {
        (GL_DECAL, _) | (_, GL_LUMINANCE | GL_RGB) => keep(alpha),
        (mode @ GL_REPLACE, _) | (mode, GL_INTENSITY) => apply(mode, alpha),
        _ => apply(GL_MODULATE, alpha),
    };
    [rgb, alpha]
}

/// The statement that applies one unit to `color`. `sampled` has a bit for each unit with a texel.
pub fn statement(key: &UnitKey, sampled: u8) -> String {
    let [rgb, mut alpha] = key.combiners;
    if matches!(rgb.function, GL_DOT3_RGBA | GL_DOT3_RGBA_EXT) {
        alpha = Combiner { scale: alpha.scale, ..rgb };
    }
    let [rgb, alpha] = [rgb, alpha].map(|combiner| expression(&combiner, key.unit, sampled));
    format!("color = vec4({rgb}.rgb, {alpha}.a);\n")
}

/// A `vec4`, of which the caller takes the part it needs.
fn expression(combiner: &Combiner, unit: usize, sampled: u8) -> String {
    let [a, b, c] = [0, 1, 2].map(|i| {
        let source = match combiner.sources[i] {
            GL_TEXTURE => format!("texel{unit}"),
            GL_CONSTANT => format!("ENVIRONMENT_COLOR({unit})"),
            GL_PRIMARY_COLOR => "primary".to_owned(),
            GL_PREVIOUS => "color".to_owned(),
            other if sampled >> (other - GL_TEXTURE0) & 1 != 0 => {
                format!("texel{}", other - GL_TEXTURE0)
            }
            // A unit without a texture gives an undefined result.
            _ => "vec4(0.0)".to_owned(),
        };
        match combiner.operands[i] {
            GL_SRC_COLOR => source,
            GL_ONE_MINUS_SRC_COLOR => format!("(1.0 - {source})"),
            GL_SRC_ALPHA => format!("{source}.aaaa"),
            _ => format!("(1.0 - {source}.aaaa)"),
        }
    });
    let (value, is_in_range) = match combiner.function {
        GL_REPLACE => (a, true),
        GL_MODULATE => (format!("{a} * {b}"), true),
        GL_INTERPOLATE => (format!("mix({b}, {a}, {c})"), true),
        GL_ADD => (format!("{a} + {b}"), false),
        GL_ADD_SIGNED => (format!("{a} + {b} - 0.5"), false),
        GL_SUBTRACT => (format!("{a} - {b}"), false),
        _ => (format!("vec4(4.0 * dot({a}.rgb - 0.5, {b}.rgb - 0.5))"), false),
    };
    let ignores_scale = matches!(combiner.function, GL_DOT3_RGB_EXT | GL_DOT3_RGBA_EXT);
    match if ignores_scale { 1 } else { combiner.scale } {
        1 if is_in_range => format!("({value})"),
        scale => format!("clamp(({value}) * {scale}.0, 0.0, 1.0)"),
    }
}
