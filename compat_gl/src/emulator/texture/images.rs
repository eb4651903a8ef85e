//! Specifying, copying and reading texture images (sections 3.8.1 to 3.8.3).

use super::Emulator;
use super::formats::InternalFormat;
use super::object::Level;
use crate::backend::Image;
use crate::error::*;
use crate::layout::{DEPTH_STENCIL, Layout, Pixels, PixelsOut};
use crate::numbers::Answer;
use crate::pixels::{self, Pixel, float_layout};
use crate::state::Change;
use crate::types::*;

const MAX_TEXELS: usize = 1 << 28;
const UNDEFINED: Error = invalid_operation("the texture has no image at that level");
const PROXIES: [GLenum; 4] =
    [GL_PROXY_TEXTURE_1D, GL_PROXY_TEXTURE_2D, GL_PROXY_TEXTURE_3D, GL_PROXY_TEXTURE_CUBE_MAP];
const CUBE: usize = 3;

pub fn is_proxy(target: GLenum) -> bool {
    PROXIES.contains(&target)
}

/// The image that a target and a level name.
#[derive(Clone, Copy)]
struct Place {
    target: GLenum,
    /// The target's place in `TEXTURE_TARGETS`.
    kind: usize,
    face: usize,
    level: usize,
    max_side: usize,
}

impl Place {
    fn dimensions(&self) -> usize {
        if self.kind == CUBE { 2 } else { self.kind + 1 }
    }
}

impl Emulator {
    /// `dimensions` is the command's, if it has any.
    fn locate(&self, target: GLenum, level: i32, dimensions: Option<usize>) -> Outcome<Place> {
        let (kind, face) = match target {
            GL_TEXTURE_CUBE_MAP => return Err(UNKNOWN_TARGET),
            GL_TEXTURE_CUBE_MAP_POSITIVE_X..=GL_TEXTURE_CUBE_MAP_NEGATIVE_Z => {
                (CUBE, target - GL_TEXTURE_CUBE_MAP_POSITIVE_X)
            }
            _ => (
                PROXIES
                    .iter()
                    .position(|proxy| *proxy == target)
                    .map_or_else(|| super::kind_of(target), Ok)?,
                0,
            ),
        };
        let limits = &self.backend.limits;
        let max_side = [
            limits.texture_size,
            limits.texture_size,
            limits.texture_3d_size,
            limits.cube_map_size,
        ][kind];
        let place = Place {
            target,
            kind,
            face: face as usize,
            level: level as usize,
            max_side: max_side as usize,
        };
        require(dimensions.is_none_or(|count| count == place.dimensions()), UNKNOWN_TARGET)?;
        require(
            (0..=max_side.ilog2() as i32).contains(&level),
            invalid_value("the level is out of range"),
        )?;
        Ok(place)
    }

    /// Like `locate`, for an image that must exist.
    fn locate_defined(
        &mut self,
        target: GLenum,
        level: i32,
        dimensions: Option<usize>,
    ) -> Outcome<(Place, Option<Level>)> {
        require(!is_proxy(target), UNKNOWN_TARGET)?;
        let place = self.locate(target, level, dimensions)?;
        Ok((
            place,
            self.with_texture(place.kind, |texture, _| texture.levels.get(place.level, place.face)),
        ))
    }

    fn image(&mut self, place: Place) -> Image {
        let texture = self.with_texture(place.kind, |texture, _| texture.in_driver);
        Image { texture, target: place.target, level: place.level as i32 }
    }

    /// `hint` is the format and type of the pixels to come.
    fn define(&mut self, place: Place, shape: Level, hint: [GLenum; 2]) {
        self.announce(Change::Texture);
        let image = self.image(place);
        self.with_texture(place.kind, |texture, backend| {
            backend.allocate_image(image, shape.format.storage, shape.size, hint);
            texture.set_level(place.level, place.face, shape);
        });
    }

    fn finish_change(&mut self, place: Place) -> Outcome {
        self.with_texture(place.kind, |texture, backend| {
            texture.update_mipmaps(backend, place.level)
        });
        Ok(())
    }

    pub fn tex_image(
        &mut self,
        target: GLenum,
        level: i32,
        format: impl Into<i64>,
        extent: &[i32],
        border: i32,
        pixels: &Pixels,
    ) -> Outcome {
        let place = self.locate(target, level, Some(extent.len()))?;
        let (layout, shape) =
            (pixels.layout?, new_shape(place, format.into() as GLenum, extent, border)?);
        require_match(shape.format, layout.format)?;
        if is_proxy(target) {
            self.own_textures.proxies[place.kind].set(
                place.level,
                0,
                require_room(place, shape).ok().map(|()| shape),
            );
            return Ok(());
        }
        require_room(place, shape)?;
        let hint = if pixels::is_core_color(layout.format) {
            [layout.format, layout.type_]
        } else {
            plain_hint(shape.format)
        };
        self.define(place, shape, hint);
        let origin =
            std::array::from_fn(|axis| if axis < extent.len() { border as usize } else { 0 });
        self.write(place, shape.format, [0; 3], layout.cropped(origin, shape.size), &pixels.bytes)
    }

    pub fn tex_sub_image(
        &mut self,
        target: GLenum,
        level: i32,
        offsets: &[i32],
        pixels: &Pixels,
    ) -> Outcome {
        let (place, shape) = self.locate_defined(target, level, Some(offsets.len()))?;
        let (layout, shape) = (pixels.layout?, shape.ok_or(UNDEFINED)?);
        let origin = origin_within(shape, offsets, layout.size)?;
        require_match(shape.format, layout.format)?;
        self.announce(Change::Texture);
        self.write(place, shape.format, origin, layout, &pixels.bytes)
    }

    fn write(
        &mut self,
        place: Place,
        format: InternalFormat,
        origin: [usize; 3],
        mut layout: Layout,
        bytes: &[u8],
    ) -> Outcome {
        if bytes.is_empty() || layout.is_empty() {
            return self.finish_change(place);
        }
        let (image, is_unchanged) = (self.image(place), self.converter().can_upload(&layout));
        if is_unchanged && layout.format == GL_LUMINANCE && !format.components()[1] {
            layout.format = GL_RED;
        }
        let is_core = pixels::is_core_color(layout.format)
            || matches!(layout.format, GL_RED | GL_DEPTH_COMPONENT);
        if (is_unchanged && is_core) || layout.format == DEPTH_STENCIL {
            self.backend.write_image(image, origin, &layout, bytes);
        } else {
            for (start, tile) in pixels::tiles(layout) {
                let at = [0, 1, 2].map(|axis| origin[axis] + start[axis]);
                self.convert_and_write(
                    image,
                    at,
                    tile.size,
                    tile.format,
                    pixels::decode(&tile, bytes),
                )?;
            }
        }
        self.finish_change(place)
    }

    fn convert_and_write(
        &mut self,
        image: Image,
        at: [usize; 3],
        size: [usize; 3],
        format: GLenum,
        mut values: Vec<Pixel>,
    ) -> Outcome {
        self.converter().apply(format, &mut values);
        if format == GL_DEPTH_COMPONENT {
            let depths = pixels::first_components(&values);
            self.backend.write_image(
                image,
                at,
                &float_layout(size, format)?,
                bytemuck::cast_slice(&depths),
            );
        } else {
            self.backend.write_image(
                image,
                at,
                &float_layout(size, GL_RGBA)?,
                bytemuck::cast_slice(&values),
            );
        }
        Ok(())
    }

    pub fn copy_tex_image(
        &mut self,
        target: GLenum,
        level: i32,
        format: GLenum,
        [x, y]: [i32; 2],
        extent: &[i32],
        border: i32,
    ) -> Outcome {
        let (place, _) = self.locate_defined(target, level, Some(extent.len()))?;
        require(
            format > 4 && InternalFormat::new(format).is_some(),
            invalid_enum("unknown internal format"),
        )?;
        let shape = new_shape(place, format, extent, border)?;
        require_room(place, shape)?;
        self.require_buffer_for(shape.format.base)?;
        self.define(place, shape, plain_hint(shape.format));
        let corner =
            [x.saturating_add(border), y.saturating_add(if extent.len() > 1 { border } else { 0 })];
        self.copy(place, shape.format, [0; 3], corner, shape.size)
    }

    pub fn copy_tex_sub_image(
        &mut self,
        target: GLenum,
        level: i32,
        offsets: &[i32],
        [x, y, width, height]: [i32; 4],
    ) -> Outcome {
        let (place, shape) = self.locate_defined(target, level, Some(offsets.len()))?;
        let (shape, size) =
            (shape.ok_or(UNDEFINED)?, [non_negative(width)?, non_negative(height)?, 1]);
        let origin = origin_within(shape, offsets, size)?;
        self.require_buffer_for(shape.format.base)?;
        self.announce(Change::Texture);
        self.copy(place, shape.format, origin, [x, y], size)
    }

    fn copy(
        &mut self,
        place: Place,
        format: InternalFormat,
        at: [usize; 3],
        [x, y]: [i32; 2],
        size: [usize; 3],
    ) -> Outcome {
        let (image, [format, _]) = (self.image(place), plain_hint(format));
        if self.converter().leaves_alone(format) {
            self.backend.copy_to_image(image, at, [x, y, size[0] as i32, size[1] as i32]);
        } else {
            let values = self.read_floats([x, y], [size[0], size[1]], format)?;
            self.convert_and_write(image, at, size, format, values)?;
        }
        self.finish_change(place)
    }

    pub fn get_tex_image(&mut self, target: GLenum, level: i32, output: PixelsOut) -> Outcome {
        let (place, shape) = self.locate_defined(target, level, None)?;
        let layout = output.layout?;
        require(layout.format != GL_COLOR_INDEX, invalid_enum("a texture holds no indices"))?;
        let Some(shape) = shape.filter(|_| !output.bytes.is_empty()) else { return Ok(()) };
        require_match(shape.format, layout.format)?;
        let image = self.image(place);
        if shape.format.is_depth()
            || (shape.format.components()[1] && pixels::is_core_color(layout.format))
        {
            self.backend.read_image(image, &layout, output.bytes);
            return Ok(());
        }
        let mut values: Vec<Pixel> = allocate(shape.size.iter().product())?;
        self.backend.read_image(
            image,
            &float_layout(shape.size, GL_RGBA)?,
            bytemuck::cast_slice_mut(&mut values),
        );
        let (counts, missing) = (shape.format.components(), [0.0, 0.0, 0.0, 1.0]);
        values.iter_mut().for_each(|value| {
            *value = [0, 1, 2, 3].map(|i| if counts[i] { value[i] } else { missing[i] })
        });
        pixels::encode(&values, &layout, output.bytes);
        Ok(())
    }

    pub fn get_tex_level_parameter(
        &mut self,
        target: GLenum,
        level: i32,
        pname: GLenum,
    ) -> Outcome<Answer> {
        let place = self.locate(target, level, None)?;
        let shape = match is_proxy(target) {
            true => self.own_textures.proxies[place.kind].get(place.level, 0),
            false => self.locate_defined(target, level, None)?.1,
        };
        let Level { size, format } = shape.unwrap_or_default();
        Ok(Answer::from(match pname {
            GL_TEXTURE_WIDTH => size[0] as i32,
            GL_TEXTURE_HEIGHT => size[1] as i32,
            GL_TEXTURE_DEPTH => size[2] as i32,
            GL_TEXTURE_INTERNAL_FORMAT => shape.map_or(GL_RGBA, |_| format.name) as i32,
            GL_TEXTURE_BORDER | GL_TEXTURE_COMPRESSED => 0,
            GL_TEXTURE_COMPRESSED_IMAGE_SIZE => return Err(NOT_COMPRESSED),
            GL_TEXTURE_RED_SIZE..=GL_TEXTURE_INTENSITY_SIZE
            | GL_TEXTURE_DEPTH_SIZE
            | glow::TEXTURE_STENCIL_SIZE => match format.size_query(pname) {
                Some(component) => {
                    self.backend.component_bits(format.storage, plain_hint(format), component)
                }
                None => 0,
            },
            _ => return Err(UNKNOWN_PNAME),
        }))
    }

    /// OpenGL 1.5 defines no compressed format of its own, and we add none.
    pub fn refuse_compressed_format(&self) -> Outcome {
        Err(invalid_enum("there are no specific compressed formats"))
    }

    pub fn get_compressed_tex_image(&mut self, target: GLenum, level: i32) -> Outcome {
        self.locate_defined(target, level, None).and(Err(NOT_COMPRESSED))
    }
}

const NOT_COMPRESSED: Error = invalid_operation("the image is not compressed");

fn plain_hint(format: InternalFormat) -> [GLenum; 2] {
    if format.is_depth() {
        [GL_DEPTH_COMPONENT, GL_UNSIGNED_INT]
    } else {
        [GL_RGBA, GL_UNSIGNED_BYTE]
    }
}

fn new_shape(place: Place, format: GLenum, extent: &[i32], border: i32) -> Outcome<Level> {
    require(matches!(border, 0 | 1), invalid_value("the border must be 0 or 1"))?;
    let format = InternalFormat::new(format).ok_or(invalid_value("unknown internal format"))?;
    require(
        !format.is_depth() || place.dimensions() < 3,
        invalid_operation("a 3D texture cannot hold depths"),
    )?;
    let mut size = [1; 3];
    for (side, given) in size.iter_mut().zip(extent) {
        *side = non_negative(given.saturating_sub(2 * border))?;
    }
    Ok(Level { size, format })
}

/// What a proxy is asked.
fn require_room(place: Place, Level { size, .. }: Level) -> Outcome {
    let fits = size[..place.dimensions()].iter().all(|side| *side <= place.max_side >> place.level);
    require(fits, invalid_value("the image is larger than the driver's limit"))?;
    require(
        place.kind != CUBE || size[0] == size[1],
        invalid_value("a cube map's faces must be square"),
    )?;
    require(size.iter().product::<usize>() <= MAX_TEXELS, OUT_OF_MEMORY)
}

fn require_match(internal: InternalFormat, format: GLenum) -> Outcome {
    let is_match = format != GL_STENCIL_INDEX
        && internal.is_depth() == matches!(format, GL_DEPTH_COMPONENT | DEPTH_STENCIL);
    require(
        is_match,
        invalid_operation("the pixels and the texture must both be depths, or both colours"),
    )
}

fn origin_within(shape: Level, offsets: &[i32], size: [usize; 3]) -> Outcome<[usize; 3]> {
    let origin = [0, 1, 2].map(|axis| offsets.get(axis).copied().unwrap_or(0));
    let fits = (0..3)
        .all(|axis| origin[axis] >= 0 && origin[axis] as usize + size[axis] <= shape.size[axis]);
    require(fits, invalid_value("the rectangle lies outside the image"))?;
    Ok(origin.map(|offset| offset as usize))
}
