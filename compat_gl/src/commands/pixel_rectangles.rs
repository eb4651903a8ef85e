//! Drawing, reading and copying pixels (sections 3.6.4 and 4.3).

use glam::Vec4Swizzles;

use super::{raster_position::RasterPosition, vocabulary::*};
use crate::layout::{Layout, PixelStore, Pixels, PixelsOut};
use crate::pixels::{self, Converter};
use crate::render::Placement;
use crate::types::later::*;

pub fn require_buffer_for(gl: &Pipeline, format: GLenum) -> Outcome {
    let bits = match format {
        GL_DEPTH_COMPONENT => GL_DEPTH_BITS,
        GL_STENCIL_INDEX => GL_STENCIL_BITS,
        DEPTH_STENCIL => return Err(invalid_enum("only textures take depth and stencil together")),
        _ => return Ok(()),
    };
    let has_it = gl.render.device_value(bits) > 0;
    require(has_it, invalid_operation("the framebuffer has no such buffer"))
}

pub fn draw(gl: &mut Pipeline, raster: &RasterPosition, image: &Pixels) -> Outcome {
    let layout = image.layout?;
    require_buffer_for(gl, layout.format)?;
    let is_drawn = raster.start_command(gl, GL_DRAW_PIXEL_TOKEN) && !image.bytes.is_empty();
    if is_drawn { draw_at(gl, raster, (layout, &image.bytes)) } else { Ok(()) }
}

fn draw_at(gl: &mut Pipeline, raster: &RasterPosition, image: (Layout, &[u8])) -> Outcome {
    let (vertex, zoom) = (&raster.vertex, gl.state.pixel.zoom.into());
    let at = Placement { vertex, corner: vertex.position.xy().round(), zoom };
    let converter = Converter::new(&gl.state, &gl.pixel_maps);
    gl.render.framebuffer(&gl.state).draw(at, Some(converter), image)
}

pub fn read(gl: &mut Pipeline, corner: [i32; 2], output: PixelsOut) -> Outcome {
    let layout @ Layout { format, type_, .. } = output.layout?;
    let is_index = format == GL_COLOR_INDEX;
    require(!is_index, invalid_operation("the framebuffer holds colours, not indices"))?;
    require_buffer_for(gl, format)?;
    if output.bytes.is_empty() {
        return Ok(());
    }
    let converter = Converter::new(&gl.state, &gl.pixel_maps);
    let is_core =
        pixels::is_core_color(format) || matches!(format, GL_DEPTH_COMPONENT | GL_STENCIL_INDEX);
    if is_core && type_ != GL_BITMAP && converter.leaves_alone(format) {
        return gl.framebuffer().read(corner, &layout, output.bytes);
    }
    for ([x, y, _], tile) in pixels::tiles(layout) {
        let corner = [corner[0].saturating_add(x as i32), corner[1].saturating_add(y as i32)];
        let mut values = gl.render.framebuffer(&gl.state).read_floats(corner, &tile)?;
        converter.apply(format, &mut values);
        if matches!(format, GL_LUMINANCE | GL_LUMINANCE_ALPHA) {
            for [red, green, blue, _] in &mut values {
                *red = (*red + *green + *blue).min(1.0);
            }
        }
        pixels::encode(&values, &tile, output.bytes);
    }
    Ok(())
}

pub fn copy(gl: &mut Pipeline, raster: &RasterPosition, area: [i32; 4], kind: GLenum) -> Outcome {
    let [x, y, width, height] = rectangle(area)?;
    let (format, type_) = match one_of(kind, &[GL_COLOR, GL_DEPTH, GL_STENCIL])? {
        GL_COLOR => (GL_RGBA, GL_UNSIGNED_BYTE),
        GL_DEPTH => (GL_DEPTH_COMPONENT, GL_FLOAT),
        _ => (GL_STENCIL_INDEX, GL_UNSIGNED_BYTE),
    };
    require_buffer_for(gl, format)?;
    if !raster.start_command(gl, GL_COPY_PIXEL_TOKEN) {
        return Ok(());
    }
    // No window is larger, and what lies outside it is undefined.
    let extent = [width, height].map(|side| side.min(gl.render.capabilities().viewport_side));
    let layout = Layout::new(PixelStore::TIGHT, &extent, format, type_)?;
    let mut bytes = allocate(layout.len())?;
    gl.framebuffer().read([x, y], &layout, &mut bytes)?;
    draw_at(gl, raster, (layout, &bytes))
}
