//! Textures that are laid over everything from above.

use anyhow::Result;
use compat_gl::*;
use engine::{image::Image, texture};
use glam::{Vec2, Vec3, Vec3Swizzles, vec2};

use crate::world::World;

pub struct Overlay {
    texture: GLuint,
    /// The x and z of its lower left corner, and from there to the opposite one.
    corner: Vec2,
    span: Vec2,
}

impl Overlay {
    pub fn tiled(image: &Image, tile: f32) -> Self {
        Self { texture: texture::mipmapped(image), corner: Vec2::ZERO, span: Vec2::splat(tile) }
    }

    /// Only the picture's departures from its mean colour, which it also gives. It needs a scale of 2.
    pub fn grain(mut picture: Image, tile: f32) -> (Self, Vec3) {
        let pixels = picture.rgba.as_chunks_mut::<4>().0;
        let color =
            |&[red, green, blue, _]: &[u8; 4]| Vec3::from([red, green, blue].map(f32::from));
        let mean = pixels.iter().map(color).sum::<Vec3>() / pixels.len() as f32;
        for pixel in pixels {
            *pixel = (color(pixel) / mean * 127.5).round().extend(255.0).as_u8vec4().into();
        }
        (Self::tiled(&picture, tile), mean / 255.0)
    }

    /// Over the whole map, with its top in the north.
    pub fn draped(picture: &Image, world: &World) -> Result<Self> {
        let (texture, [low, high]) = (texture::filtered(picture, GL_LINEAR)?, world.land.bounds());
        glGenerateMipmap(GL_TEXTURE_2D);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
        Ok(Self { texture, corner: vec2(low.x, high.z), span: (high - low).xz() * vec2(1.0, -1.0) })
    }

    pub fn apply(&self, mode: GLenum) {
        let (slope, start) = (self.span.recip(), -self.corner / self.span);
        glEnable(GL_TEXTURE_2D);
        glBindTexture(GL_TEXTURE_2D, self.texture);
        glTexEnvi(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, mode);
        generate(GL_S, GL_TEXTURE_GEN_S, [slope.x, 0.0, 0.0, start.x]);
        generate(GL_T, GL_TEXTURE_GEN_T, [0.0, 0.0, slope.y, start.y]);
    }
}

fn generate(coordinate: GLenum, capability: GLenum, plane: [f32; 4]) {
    glEnable(capability);
    glTexGeni(coordinate, GL_TEXTURE_GEN_MODE, GL_OBJECT_LINEAR);
    glTexGenfv(coordinate, GL_OBJECT_PLANE, &plane);
}
