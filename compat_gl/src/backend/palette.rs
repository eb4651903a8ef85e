//! The transforms of a batch with several, in a buffer texture.
//!
//! An array of uniforms would hold fewer, and llvmpipe reads one by a vertex's index a float at a
//! time, which took three times as long as the rest of the shader.

use glow::HasContext;

use super::textures::PALETTE_UNIT;
use super::{Backend, Buffer, Texture};
use crate::shader::{Block, Uniforms};
use crate::types::*;

#[derive(Clone, Copy)]
pub struct Palette {
    pub(super) buffer: Buffer,
    texture: Texture,
    /// Of the transforms that it holds.
    version: Option<u64>,
}

impl Palette {
    pub fn new(gl: &glow::Context) -> Self {
        Self {
            buffer: Buffer::new(gl),
            texture: Texture::new(gl, glow::TEXTURE_BUFFER),
            version: None,
        }
    }
}

impl Backend {
    pub(super) fn use_palette(&mut self, uniforms: &Uniforms) {
        let (Palette { buffer, texture, version }, latest) =
            (self.palette, uniforms.versions[Block::Transforms as usize]);
        self.bind_texture(PALETTE_UNIT, texture);
        if version == Some(latest) {
            return;
        }
        self.palette.version = Some(latest);
        self.bind_array_buffer(buffer);
        let bytes = bytemuck::cast_slice(&uniforms.transforms);
        // SAFETY: the context is current, and glow passes the slice's own length.
        unsafe {
            self.gl.buffer_data_u8_slice(GL_ARRAY_BUFFER, bytes, GL_STREAM_DRAW);
            if version.is_none() {
                self.edit(texture);
                self.gl.tex_buffer(glow::TEXTURE_BUFFER, glow::RGBA32F, Some(buffer.raw));
            }
        }
    }
}
