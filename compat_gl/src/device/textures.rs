//! Texture objects and their images.

use glow::{HasContext, PixelPackData, PixelUnpackData};

use super::{Buffer, Device, serial_number};
use crate::layout::{Direction, Layout, PixelStore};
use crate::types::*;

/// Textures are edited on the last unit, and the others are free to use.
pub const UNITS: usize = 12;
const EDIT_UNIT: usize = UNITS - 1;
const TARGETS: [GLenum; 5] =
    [GL_TEXTURE_1D, GL_TEXTURE_2D, GL_TEXTURE_3D, GL_TEXTURE_CUBE_MAP, glow::TEXTURE_BUFFER];

#[derive(Clone, Copy, PartialEq)]
pub struct Texture {
    pub(super) raw: glow::Texture,
    target: GLenum,
    serial: u64,
}

/// One level of a texture, or of a cube map's face.
#[derive(Clone, Copy)]
pub struct Image {
    pub texture: Texture,
    pub target: GLenum,
    pub level: i32,
}

/// How a texture is read.
pub struct Sampler {
    /// For minification and for magnification.
    pub filters: [GLenum; 2],
    pub wrap: [GLenum; 3],
    pub border_color: [f32; 4],
    /// The first and the last.
    pub levels: [i32; 2],
    /// The least and the greatest level of detail, and its bias.
    pub detail: [f32; 3],
    pub compare_func: Option<GLenum>,
    pub swizzle: [GLenum; 4],
}

#[derive(Default)]
pub struct KnownTextures {
    active_unit: Option<usize>,
    bound: [Option<u64>; UNITS],
}

impl Device {
    pub fn create_texture(&mut self, target: GLenum) -> Texture {
        // SAFETY: the context is current.
        let raw = unsafe { self.gl.create_texture() }.expect("a current context has names to give");
        Texture { raw, target, serial: serial_number() }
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

    /// Unit 0 comes last, and stays the active one.
    pub(super) fn unbind_textures(&mut self) {
        for unit in (0..UNITS).rev() {
            self.activate(unit);
            // SAFETY: the context is current.
            TARGETS.into_iter().for_each(|target| unsafe { self.gl.bind_texture(target, None) });
        }
    }

    fn activate(&mut self, unit: usize) {
        if self.known.textures.active_unit.replace(unit) != Some(unit) {
            // SAFETY: the context is current.
            unsafe { self.gl.active_texture(GL_TEXTURE0 + unit as GLenum) }
        }
    }

    fn edit(&mut self, texture: Texture) {
        self.bind_texture(EDIT_UNIT, texture);
        self.activate(EDIT_UNIT);
    }

    pub fn set_sampler(&mut self, texture: Texture, sampler: &Sampler) {
        self.edit(texture);
        let (gl, target) = (&self.gl, texture.target);
        let Sampler { filters, wrap, levels, compare_func, .. } = *sampler;
        let integers = [
            (GL_TEXTURE_MIN_FILTER, filters[0]),
            (GL_TEXTURE_MAG_FILTER, filters[1]),
            (GL_TEXTURE_WRAP_S, wrap[0]),
            (GL_TEXTURE_WRAP_T, wrap[1]),
            (GL_TEXTURE_WRAP_R, wrap[2]),
            (GL_TEXTURE_BASE_LEVEL, levels[0] as GLenum),
            (GL_TEXTURE_MAX_LEVEL, levels[1] as GLenum),
            (GL_TEXTURE_COMPARE_MODE, compare_func.map_or(GL_NONE, |_| GL_COMPARE_R_TO_TEXTURE)),
            (GL_TEXTURE_COMPARE_FUNC, compare_func.unwrap_or(GL_LEQUAL)),
        ];
        let details = [GL_TEXTURE_MIN_LOD, GL_TEXTURE_MAX_LOD, GL_TEXTURE_LOD_BIAS];
        let swizzle = sampler.swizzle.map(u32::cast_signed);
        // SAFETY: the context is current, and both vectors have the four values that they need.
        unsafe {
            for (pname, value) in integers {
                gl.tex_parameter_i32(target, pname, value as i32);
            }
            for (pname, value) in details.into_iter().zip(sampler.detail) {
                gl.tex_parameter_f32(target, pname, value);
            }
            gl.tex_parameter_f32_slice(target, GL_TEXTURE_BORDER_COLOR, &sampler.border_color);
            gl.tex_parameter_i32_slice(target, glow::TEXTURE_SWIZZLE_RGBA, &swizzle);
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
        let (Image { target, level, .. }, [w, h, d]) = (image, size.map(|side| side as i32));
        let (gl, storage, none) = (&self.gl, storage as i32, PixelUnpackData::Slice(None));
        // SAFETY: the context is current, and no pixels are read.
        unsafe {
            match target {
                GL_TEXTURE_1D => gl.tex_image_1d(target, level, storage, w, 0, format, type_, none),
                GL_TEXTURE_3D => {
                    gl.tex_image_3d(target, level, storage, w, h, d, 0, format, type_, none)
                }
                _ => gl.tex_image_2d(target, level, storage, w, h, 0, format, type_, none),
            }
        }
    }

    pub fn write_image(&mut self, image: Image, at: [usize; 3], layout: &Layout, bytes: &[u8]) {
        assert!(bytes.len() >= layout.len());
        self.edit(image.texture);
        self.set_pixel_store(Direction::Unpack, layout.store);
        let (Image { target, level, .. }, Layout { format, type_, .. }) = (image, *layout);
        let [[x, y, z], [w, h, d]] = [at, layout.size].map(|sides| sides.map(|side| side as i32));
        let (gl, data) = (&self.gl, PixelUnpackData::Slice(Some(bytes)));
        let (write_row, row) = (self.extras.tex_sub_image_1d, bytes.as_ptr().cast());
        // SAFETY: the context is current, and the bytes cover the layout that the driver now has.
        unsafe {
            match target {
                GL_TEXTURE_1D => write_row(target, level, x, w, format, type_, row),
                GL_TEXTURE_3D => {
                    gl.tex_sub_image_3d(target, level, x, y, z, w, h, d, format, type_, data)
                }
                _ => gl.tex_sub_image_2d(target, level, x, y, w, h, format, type_, data),
            }
        }
    }

    pub fn copy_to_image(&mut self, image: Image, at: [usize; 3], [left, low, w, h]: [i32; 4]) {
        self.edit(image.texture);
        let (Image { target, level, .. }, [x, y, z]) = (image, at.map(|side| side as i32));
        let (gl, copy_row) = (&self.gl, self.extras.copy_tex_sub_image_1d);
        // SAFETY: the context is current, and no call takes a pointer.
        unsafe {
            match target {
                GL_TEXTURE_1D => copy_row(target, level, x, left, low, w),
                GL_TEXTURE_3D => gl.copy_tex_sub_image_3d(target, level, x, y, z, left, low, w, h),
                _ => gl.copy_tex_sub_image_2d(target, level, x, y, left, low, w, h),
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

    /// The size that the driver gives a component of a storage format. `any` stays as it is.
    pub fn bits(&mut self, any: Texture, storage: GLenum, hint: [GLenum; 2], pname: GLenum) -> i32 {
        let image = Image { texture: any, target: GL_PROXY_TEXTURE_2D, level: 0 };
        self.allocate_image(image, storage, [1; 3], hint);
        self.image_parameter(image, pname)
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

    /// Makes pixels the one image of a texture that shaders fetch from a unit: colours, or else single
    /// floats or 32-bit words under `GL_RED`.
    pub fn stage(&mut self, unit: usize, texture: Texture, mut layout: Layout, bytes: &[u8]) {
        let storage;
        (storage, layout.format) = match (layout.format, layout.type_) {
            (GL_RED, GL_FLOAT) => (glow::R32F, GL_RED),
            (GL_RED, _) => (glow::R32UI, glow::RED_INTEGER),
            (format, _) => (GL_RGBA8, format),
        };
        let image = Image { texture, target: GL_TEXTURE_2D, level: 0 };
        self.allocate_image(image, storage, layout.size, [layout.format, layout.type_]);
        self.write_image(image, [0; 3], &layout, bytes);
        for filter in [GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER] {
            // SAFETY: the context is current.
            unsafe { self.gl.tex_parameter_i32(GL_TEXTURE_2D, filter, GL_NEAREST as i32) }
        }
        self.bind_texture(unit, texture);
    }

    /// A texture through which shaders fetch the vectors in a buffer.
    pub fn create_table(&mut self) -> (Texture, Buffer) {
        let (texture, buffer) = (self.create_texture(glow::TEXTURE_BUFFER), self.create_buffer());
        self.bind_array_buffer(buffer);
        self.edit(texture);
        // SAFETY: the context is current.
        unsafe { self.gl.tex_buffer(glow::TEXTURE_BUFFER, glow::RGBA32F, Some(buffer.raw)) };
        (texture, buffer)
    }

    pub fn fill_table(&mut self, buffer: Buffer, vectors: &[u8]) {
        self.bind_array_buffer(buffer);
        // SAFETY: the context is current, and glow passes the slice's own length.
        unsafe { self.gl.buffer_data_u8_slice(GL_ARRAY_BUFFER, vectors, GL_STREAM_DRAW) }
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
