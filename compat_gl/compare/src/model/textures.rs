//! Texture objects.

use std::collections::BTreeMap;
use std::rc::Rc;

use compat_gl::*;

use super::settings::{Key, Setting, Settings};
use super::{Call, Texels};

/// So many of the calls that last wrote to an image are remembered.
const KEPT_WRITERS: usize = 8;

#[derive(Clone, Default)]
pub struct Texture {
    pub parameters: Settings,
    /// By level, and by the target of its face.
    pub images: BTreeMap<(u32, GLenum), Rc<Level>>,
}

#[derive(Clone)]
pub struct Level {
    /// As `GL_MODULATE` sees them, so that formats with the same effect have the same texels.
    pub texels: Texels,
    pub base_format: GLenum,
    /// The call that defined it, and those that wrote parts.
    pub writers: Vec<Rc<Call>>,
    /// The call that said how its rows are padded.
    pub alignment: Option<Rc<Call>>,
}

/// The target that a texture is bound to, for that of one of its images.
pub fn binding_target(target: GLenum) -> GLenum {
    let is_face =
        (GL_TEXTURE_CUBE_MAP_POSITIVE_X..=GL_TEXTURE_CUBE_MAP_NEGATIVE_Z).contains(&target);
    if is_face { GL_TEXTURE_CUBE_MAP } else { target }
}

pub fn is_changed_by(family: &str) -> bool {
    ["glTexParameter", "glTexImage", "glTexSubImage", "glCopyTex"]
        .iter()
        .any(|it| family.starts_with(it))
}

impl Texture {
    /// The texels that a copy takes from the framebuffer stay unknown, and the copy counts as a draw.
    pub fn change(&mut self, call: &Rc<Call>, settings: &Settings) {
        let (family, argument) = (&*call.family, |index| call.constant(index) as usize);
        let place = (call.constant(1), call.constant(0));
        let dimensions =
            ["1D", "2D", "3D"].iter().position(|it| family.ends_with(it)).map_or(0, |it| it + 1);
        if family == "glTexParameter" {
            let value = call.numbers.get(2..).unwrap_or_default().into();
            self.parameters
                .set(call.constant(1).into(), Setting { value, call: call.clone(), under: None });
        } else if !family.contains("Sub") {
            let base_format = base_format(call.constant(2));
            let copied = || {
                Texels::new([argument(5), if dimensions == 2 { argument(6) } else { 1 }, 1], vec![])
            };
            let texels =
                call.image.as_ref().map_or_else(copied, |it| stored(it, base_format, settings));
            let alignment = settings.call(GL_UNPACK_ALIGNMENT).cloned();
            self.images.insert(
                place,
                Rc::new(Level { texels, base_format, writers: vec![call.clone()], alignment }),
            );
        } else if let (Some(level), Some(image)) = (self.images.get_mut(&place), &call.image) {
            let level = Rc::make_mut(level);
            let offset =
                std::array::from_fn(|axis| if axis < dimensions { argument(2 + axis) } else { 0 });
            level.texels.paste(&stored(image, level.base_format, settings), offset);
            if level.writers.len() == KEPT_WRITERS {
                level.writers.remove(1);
            }
            level.writers.push(call.clone());
        }
    }

    pub fn has_mipmaps(&self) -> bool {
        !matches!(self.parameters.constant(GL_TEXTURE_MIN_FILTER), GL_NEAREST | GL_LINEAR)
    }

    pub fn uses_level(&self, level: u32) -> bool {
        let [base, last] =
            [GL_TEXTURE_BASE_LEVEL, GL_TEXTURE_MAX_LEVEL].map(|it| self.parameters.constant(it));
        level == base || (self.has_mipmaps() && (base..=last).contains(&level))
    }

    pub fn uses_parameter(&self, name: GLenum, target: GLenum) -> bool {
        match name {
            GL_TEXTURE_WRAP_T => target != GL_TEXTURE_1D,
            GL_TEXTURE_WRAP_R => target == GL_TEXTURE_3D,
            GL_TEXTURE_MAX_LEVEL | GL_GENERATE_MIPMAP => self.has_mipmaps(),
            GL_TEXTURE_BORDER_COLOR => {
                [GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T, GL_TEXTURE_WRAP_R].into_iter().any(|wrap| {
                    matches!(self.parameters.constant(wrap), GL_CLAMP | GL_CLAMP_TO_BORDER)
                })
            }
            _ => true,
        }
    }
}

fn base_format(internal: GLenum) -> GLenum {
    match internal {
        GL_ALPHA | GL_ALPHA4..=GL_ALPHA16 | GL_COMPRESSED_ALPHA => GL_ALPHA,
        1 | GL_LUMINANCE | GL_LUMINANCE4..=GL_LUMINANCE16 | GL_COMPRESSED_LUMINANCE => GL_LUMINANCE,
        2 | GL_LUMINANCE_ALPHA | GL_COMPRESSED_LUMINANCE_ALPHA => GL_LUMINANCE_ALPHA,
        GL_LUMINANCE4_ALPHA4..=GL_LUMINANCE16_ALPHA16 => GL_LUMINANCE_ALPHA,
        GL_INTENSITY..=GL_INTENSITY16 | GL_COMPRESSED_INTENSITY => GL_INTENSITY,
        3 | GL_RGB | GL_R3_G3_B2 | GL_RGB4..=GL_RGB16 | GL_COMPRESSED_RGB => GL_RGB,
        GL_DEPTH_COMPONENT | GL_DEPTH_COMPONENT16..=GL_DEPTH_COMPONENT32 => GL_DEPTH_COMPONENT,
        _ => GL_RGBA,
    }
}

/// An image after the pixel transfer's scales and biases, in a base format.
fn stored(image: &Texels, base_format: GLenum, settings: &Settings) -> Texels {
    let alpha_scale = Key { owner: GL_COLOR, ..GL_ALPHA_SCALE.into() };
    let number = |key: Key| settings.value(key).first().copied().unwrap_or(0.0) as f32;
    let scales =
        [GL_RED_SCALE.into(), GL_GREEN_SCALE.into(), GL_BLUE_SCALE.into(), alpha_scale].map(number);
    let biases = [GL_RED_BIAS, GL_GREEN_BIAS, GL_BLUE_BIAS, GL_ALPHA_BIAS]
        .map(|it| 255.0 * number(it.into()));
    image.map(|texel| {
        let [red, green, blue, alpha] =
            std::array::from_fn(|i| (f32::from(texel[i]) * scales[i] + biases[i] + 0.5) as u8);
        match base_format {
            GL_ALPHA => [255, 255, 255, alpha],
            GL_LUMINANCE | GL_DEPTH_COMPONENT => [red, red, red, 255],
            GL_LUMINANCE_ALPHA => [red, red, red, alpha],
            GL_INTENSITY => [red; 4],
            GL_RGB => [red, green, blue, 255],
            _ => [red, green, blue, alpha],
        }
    })
}
