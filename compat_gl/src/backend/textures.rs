//! Texture objects and their images.

use glow::{HasContext, PixelPackData, PixelUnpackData};

use super::{Backend, serial_number};
use crate::layout::{Direction, Layout, PixelStore};
use crate::slot::TEXTURE_UNITS;
use crate::state::TextureParameters;
use crate::types::*;

// Our own textures, and those being edited, stay clear of the caller's units.
pub const PIXELS_UNIT: usize = TEXTURE_UNITS;
pub const BITMAP_UNIT: usize = TEXTURE_UNITS + 1;
pub const PALETTE_UNIT: usize = TEXTURE_UNITS + 2;
const EDIT_UNIT: usize = TEXTURE_UNITS + 3;
pub const UNITS: usize = TEXTURE_UNITS + 4;

#[derive(Clone, Copy, PartialEq)]
pub struct Texture {
    raw: glow::Texture,
    target: GLenum,
    serial: u64,
}

impl Texture {
    pub(super) fn new(gl: &glow::Context, target: GLenum) -> Self {
        // SAFETY: the context is current.
        let raw =
            unsafe { gl.create_texture() }.expect("a current context has texture names to give");
        Self { raw, target, serial: serial_number() }
    }
}

/// One level of a texture, or of a cube map's face.
#[derive(Clone, Copy)]
pub struct Image {
    pub texture: Texture,
    pub target: GLenum,
    pub level: i32,
}

#[derive(Default)]
pub struct KnownTextures {
    active_unit: Option<usize>,
    bound: [Option<u64>; UNITS],
}

impl Backend {
    pub fn create_texture(&mut self, target: GLenum) -> Texture {
        Texture::new(&self.gl, target)
    }

    pub fn delete_texture(&mut self, texture: Texture) {
        // SAFETY: the context is current.
        unsafe { self.gl.delete_texture(texture.raw) }
    }

    pub fn bind_texture(&mut self, unit: usize, texture: Texture) {
        if self.known.textures.bound[unit].replace(texture.serial) != Some(texture.serial) {
            self.activate(unit);
            // SAFETY: the context is current.
            unsafe { self.gl.bind_texture(texture.target, Some(texture.raw)) }
        }
    }

    /// A texture that another context changed must be bound anew.
    pub fn forget_texture_bindings(&mut self) {
        self.known.textures = KnownTextures::default();
    }

    fn activate(&mut self, unit: usize) {
        if self.known.textures.active_unit.replace(unit) != Some(unit) {
            // SAFETY: the context is current.
            unsafe { self.gl.active_texture(GL_TEXTURE0 + unit as GLenum) }
        }
    }

    pub(super) fn edit(&mut self, texture: Texture) {
        self.bind_texture(EDIT_UNIT, texture);
        self.activate(EDIT_UNIT);
    }

    /// The wrap modes must be ones that the core profile has.
    pub fn set_texture_parameters(
        &mut self,
        texture: Texture,
        parameters: &TextureParameters,
        swizzle: [GLenum; 4],
    ) {
        self.edit(texture);
        let target = texture.target;
        let integers = [
            (GL_TEXTURE_MIN_FILTER, parameters.min_filter),
            (GL_TEXTURE_MAG_FILTER, parameters.mag_filter),
            (GL_TEXTURE_WRAP_S, parameters.wrap[0]),
            (GL_TEXTURE_WRAP_T, parameters.wrap[1]),
            (GL_TEXTURE_WRAP_R, parameters.wrap[2]),
            (GL_TEXTURE_BASE_LEVEL, parameters.base_level as GLenum),
            (GL_TEXTURE_MAX_LEVEL, parameters.max_level as GLenum),
            (GL_TEXTURE_COMPARE_MODE, parameters.compare_mode),
            (GL_TEXTURE_COMPARE_FUNC, parameters.compare_func),
        ];
        // SAFETY: the context is current, and both vectors have the four values that they need.
        unsafe {
            for (pname, value) in integers {
                self.gl.tex_parameter_i32(target, pname, value as i32);
            }
            self.gl.tex_parameter_f32(target, GL_TEXTURE_MIN_LOD, parameters.min_lod);
            self.gl.tex_parameter_f32(target, GL_TEXTURE_MAX_LOD, parameters.max_lod);
            self.gl.tex_parameter_f32(target, GL_TEXTURE_LOD_BIAS, parameters.lod_bias);
            self.gl.tex_parameter_f32_slice(
                target,
                GL_TEXTURE_BORDER_COLOR,
                &parameters.border_color,
            );
            self.gl.tex_parameter_i32_slice(
                target,
                glow::TEXTURE_SWIZZLE_RGBA,
                &swizzle.map(|source| source as i32),
            );
        }
    }

    /// Gives an image its storage. The driver may choose it to suit the pixels' format and type.
    pub fn allocate_image(
        &mut self,
        image: Image,
        storage: GLenum,
        size: [usize; 3],
        [format, type_]: [GLenum; 2],
    ) {
        self.edit(image.texture);
        let (Image { target, level, .. }, [width, height, depth]) =
            (image, size.map(|side| side as i32));
        let (storage, none) = (storage as i32, PixelUnpackData::Slice(None));
        // SAFETY: the context is current, and no pixels are read.
        unsafe {
            match target {
                GL_TEXTURE_1D => {
                    self.gl.tex_image_1d(target, level, storage, width, 0, format, type_, none)
                }
                GL_TEXTURE_3D => self.gl.tex_image_3d(
                    target, level, storage, width, height, depth, 0, format, type_, none,
                ),
                _ => self
                    .gl
                    .tex_image_2d(target, level, storage, width, height, 0, format, type_, none),
            }
        }
    }

    pub fn write_image(&mut self, image: Image, at: [usize; 3], layout: &Layout, bytes: &[u8]) {
        assert!(bytes.len() >= layout.len());
        self.edit(image.texture);
        self.set_pixel_store(Direction::Unpack, layout.store);
        let (Image { target, level, .. }, Layout { format, type_, .. }) = (image, *layout);
        let [[x, y, z], [width, height, depth]] =
            [at, layout.size].map(|sides| sides.map(|side| side as i32));
        let data = PixelUnpackData::Slice(Some(bytes));
        // SAFETY: the context is current, and the bytes cover the layout that the driver now has.
        unsafe {
            match target {
                GL_TEXTURE_1D => (self.extras.tex_sub_image_1d)(
                    target,
                    level,
                    x,
                    width,
                    format,
                    type_,
                    bytes.as_ptr().cast(),
                ),
                GL_TEXTURE_3D => self.gl.tex_sub_image_3d(
                    target, level, x, y, z, width, height, depth, format, type_, data,
                ),
                _ => self
                    .gl
                    .tex_sub_image_2d(target, level, x, y, width, height, format, type_, data),
            }
        }
    }

    pub fn copy_to_image(
        &mut self,
        image: Image,
        at: [usize; 3],
        [left, bottom, width, height]: [i32; 4],
    ) {
        self.edit(image.texture);
        let (Image { target, level, .. }, [x, y, z]) = (image, at.map(|side| side as i32));
        // SAFETY: the context is current, and no call takes a pointer.
        unsafe {
            match target {
                GL_TEXTURE_1D => {
                    (self.extras.copy_tex_sub_image_1d)(target, level, x, left, bottom, width)
                }
                GL_TEXTURE_3D => self
                    .gl
                    .copy_tex_sub_image_3d(target, level, x, y, z, left, bottom, width, height),
                _ => {
                    self.gl.copy_tex_sub_image_2d(target, level, x, y, left, bottom, width, height)
                }
            }
        }
    }

    pub fn read_image(&mut self, image: Image, layout: &Layout, bytes: &mut [u8]) {
        let size = [GL_TEXTURE_WIDTH, GL_TEXTURE_HEIGHT, GL_TEXTURE_DEPTH]
            .map(|side| self.image_parameter(image, side) as usize);
        if size != layout.size || bytes.len() < layout.len() {
            return;
        }
        self.set_pixel_store(Direction::Pack, layout.store);
        let data = PixelPackData::Slice(Some(bytes));
        // SAFETY: the context is current, and the bytes cover the image in the layout that it has.
        unsafe {
            self.gl.get_tex_image(image.target, image.level, layout.format, layout.type_, data)
        }
    }

    /// The size that the driver gives a component of a storage format.
    pub fn component_bits(&mut self, storage: GLenum, hint: [GLenum; 2], component: GLenum) -> i32 {
        let image =
            Image { texture: self.pixel_textures[0], target: GL_PROXY_TEXTURE_2D, level: 0 };
        self.allocate_image(image, storage, [1; 3], hint);
        self.image_parameter(image, component)
    }

    fn image_parameter(&mut self, image: Image, pname: GLenum) -> i32 {
        self.edit(image.texture);
        // SAFETY: the context is current, and every level parameter is one value.
        unsafe { self.gl.get_tex_level_parameter_i32(image.target, image.level, pname) }
    }

    pub fn generate_mipmaps(&mut self, texture: Texture) {
        self.edit(texture);
        // SAFETY: the context is current.
        unsafe { self.gl.generate_mipmap(texture.target) }
    }

    /// Makes these the pixels that a pixel rectangle's shader reads.
    pub fn stage_pixels(&mut self, layout: &Layout, bytes: &[u8]) {
        let storage =
            if layout.type_ == GL_FLOAT && layout.format == GL_RED { glow::R32F } else { GL_RGBA8 };
        self.stage(PIXELS_UNIT, storage, layout, bytes);
    }

    /// Makes these the words that the bitmap shader reads. They fill rows of `width`.
    pub fn stage_bitmap(&mut self, words: &[u32], width: usize) {
        let extent = [width as i32, (words.len() / width) as i32];
        if let Ok(mut layout) = Layout::new(PixelStore::TIGHT, &extent, GL_RED, GL_UNSIGNED_INT) {
            layout.format = glow::RED_INTEGER;
            self.stage(BITMAP_UNIT, glow::R32UI, &layout, bytemuck::cast_slice(words));
        }
    }

    fn stage(&mut self, unit: usize, storage: GLenum, layout: &Layout, bytes: &[u8]) {
        let texture = self.pixel_textures[unit - PIXELS_UNIT];
        let image = Image { texture, target: GL_TEXTURE_2D, level: 0 };
        self.allocate_image(image, storage, layout.size, [layout.format, layout.type_]);
        self.write_image(image, [0; 3], layout, bytes);
        for filter in [GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER] {
            // SAFETY: the context is current.
            unsafe { self.gl.tex_parameter_i32(GL_TEXTURE_2D, filter, GL_NEAREST as i32) }
        }
        self.bind_texture(unit, texture);
    }

    pub(super) fn set_pixel_store(&mut self, direction: Direction, mut store: PixelStore) {
        if self.known.stores[direction as usize].replace(store) != Some(store) {
            for (pname, value) in store.fields(direction) {
                // SAFETY: the context is current.
                unsafe { self.gl.pixel_store_i32(pname, *value) }
            }
        }
    }
}
