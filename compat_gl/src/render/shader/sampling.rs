//! The GLSL that reads a unit's texture, with the help of `sampling.glsl` where samplers fall short.

use glam::Vec4;

use super::key::{Sampling, UnitKey};
use crate::device::Capabilities;
use crate::state::{TextureObject, swizzle};
use crate::types::*;

/// A texture's three places in `u_samplers`.
pub fn sampler_vectors(texture: &TextureObject) -> [Vec4; 3] {
    let given = &texture.parameters;
    let last_level = if given.uses_mipmaps() { texture.further_levels() } else { 0 };
    let [magnifies, minifies, blends_levels] = [
        given.mag_filter == GL_LINEAR,
        matches!(given.min_filter, GL_LINEAR | GL_LINEAR_MIPMAP_NEAREST | GL_LINEAR_MIPMAP_LINEAR),
        matches!(given.min_filter, GL_NEAREST_MIPMAP_LINEAR | GL_LINEAR_MIPMAP_LINEAR),
    ]
    .map(f32::from);
    [
        given.border_color.into(),
        Vec4::new(given.lod_bias, given.min_lod, given.max_lod, last_level as f32),
        Vec4::new(magnifies, minifies, blends_levels, (given.compare_func - GL_NEVER) as f32),
    ]
}

/// What the statements of these units call.
pub fn functions(units: &[UnitKey]) -> String {
    let last = units.iter().rfind(|key| key.sampling.by_hand.reads_sampler());
    let declare = |last: &UnitKey| format!("uniform vec4 u_samplers[{}];\n", 3 * (last.unit + 1));
    last.map(|last| declare(last) + include_str!("sampling.glsl")).unwrap_or_default()
}

/// The declaration of a unit's sampler, and the statements that set its `texel`.
pub fn unit(key: &UnitKey, given_q: u8, can: &Capabilities) -> (String, String) {
    let UnitKey { unit, sampling: sampling @ Sampling { by_hand, .. }, .. } = *key;
    let is_row = sampling.target == GL_TEXTURE_1D && !can.one_dimensional_textures;
    let (kind, axes) = match sampling.target {
        GL_TEXTURE_1D if !is_row => ("1D", "x"),
        GL_TEXTURE_1D | GL_TEXTURE_2D => ("2D", "xy"),
        GL_TEXTURE_3D => ("3D", "xyz"),
        _ => ("Cube", "xyz"),
    };
    let (shadow, arguments) = match (sampling.compares_depth, kind) {
        (false, _) => ("", axes),
        (true, "Cube") => ("Shadow", "xyzw"),
        (true, _) => ("Shadow", "xyz"),
    };
    let mut text = format!("vec4 texel{unit};\n{{\nvec4 given = v_coordinates{unit};\n");
    if (key.changes_q || given_q >> unit & 1 != 0) && sampling.target != GL_TEXTURE_CUBE_MAP {
        text += "given /= given.w;\n";
    }
    if is_row {
        text += "given.y = 0.5;\n";
    }
    text += "vec4 at = given;\n";
    for axis in (0..3).filter(|axis| sampling.clamps[*axis]) {
        // Just short of 1, where a nearest filter would pick the border.
        text += &format!("at[{axis}] = clamp(at[{axis}], 0.0, 0.9999999);\n");
    }

    let biases = [("LOD_BIAS", key.has_lod_bias), ("OWN_BIAS", by_hand.has_bias)];
    let biases = biases.iter().filter(|bias| bias.1).map(|(name, _)| format!(" + {name}({unit})"));
    let (bias, texture) =
        (format!("(0.0{})", String::from_iter(biases)), format!("u_texture{unit}"));
    if by_hand.borders != 0 || by_hand.blends_depths {
        let depth = if kind == "3D" { "" } else { ", 0" };
        let size = format!("vec3(textureSize({texture}, 0){depth})");
        text += &format!("Choice choice = choose_level({unit}, {size}, given.xyz, {bias});\n");
    }
    let mut fetch = match (sampling.needs_gradients, key.has_lod_bias || by_hand.has_bias) {
        _ if by_hand.blends_depths => format!("blend_depths({texture}, choice, at.xy)"),
        (true, _) => format!(
            "textureGrad({texture}, at.{arguments}, dFdx(given.{axes}) * exp2({bias}), dFdy(given.{axes}) * exp2({bias}))"
        ),
        (false, true) => format!("texture({texture}, at.{arguments}, {bias})"),
        (false, false) => format!("texture({texture}, at.{arguments})"),
    };
    if by_hand.borders != 0 {
        let [s, t, r] = [0, 1, 2].map(|axis| by_hand.borders >> axis & 1 != 0);
        let border = match sampling.compares_depth {
            true => format!("compare_with_border({unit}, at.z)"),
            false => format!("BORDER_COLOR({unit})"),
        };
        fetch = format!(
            "mix({border}, {fetch}, share_of_texels(choice, at.xyz, bvec3({s}, {t}, {r})))"
        );
    }

    text += &format!("vec4 stored = vec4({fetch});\n");
    let texel = match sampling.compares_depth || !can.full_samplers {
        true => swizzled(sampling),
        false => "stored".to_owned(),
    };
    (
        format!("uniform sampler{kind}{shadow} {texture};\n"),
        format!("{text}texel{unit} = {texel};\n}}\n"),
    )
}

fn swizzled(Sampling { base_format, by_hand, .. }: Sampling) -> String {
    let alpha = if by_hand.is_depth { GL_RED } else { GL_ALPHA };
    let parts = swizzle(base_format, alpha).map(|part| match part {
        GL_ZERO => "0.0",
        GL_ONE => "1.0",
        GL_RED => "stored.r",
        GL_GREEN => "stored.g",
        GL_BLUE => "stored.b",
        _ if base_format == GL_RGB => "1.0",
        _ => "stored.a",
    });
    format!("vec4({})", parts.join(", "))
}
