//! Drawing, reading and copying pixels (sections 3.6.4 and 4.3).

use glam::{Vec2, Vec4Swizzles};

use super::Emulator;
use crate::error::*;
use crate::layout::{DEPTH_STENCIL, Layout, Pixels, PixelsOut};
use crate::pixels::{self, Pixel, float_layout};
use crate::shader::Source;
use crate::types::*;

impl Emulator {
    pub(super) fn require_buffer_for(&self, format: GLenum) -> Outcome {
        let bits = match format {
            GL_DEPTH_COMPONENT => GL_DEPTH_BITS,
            GL_STENCIL_INDEX => GL_STENCIL_BITS,
            DEPTH_STENCIL => {
                return Err(invalid_enum("only textures take depth and stencil together"));
            }
            _ => return Ok(()),
        };
        require(
            self.backend.framebuffer_bits(bits) > 0,
            invalid_operation("the framebuffer has no such buffer"),
        )
    }

    pub fn draw_pixels(&mut self, image: &Pixels) -> Outcome {
        let layout = image.layout?;
        self.require_buffer_for(layout.format)?;
        if !self.start_raster_command(GL_DRAW_PIXEL_TOKEN) || image.bytes.is_empty() {
            return Ok(());
        }
        self.draw_at_raster_position(layout, &image.bytes)
    }

    fn draw_at_raster_position(&mut self, layout: Layout, bytes: &[u8]) -> Outcome {
        let source = match layout.format {
            GL_DEPTH_COMPONENT => Source::DepthPixels,
            GL_STENCIL_INDEX => Source::StencilBit,
            _ => Source::ColorPixels,
        };
        self.draw_image(
            source,
            self.raster.vertex.position.xy().round(),
            self.state.pixel.zoom.into(),
            layout,
            bytes,
        )
    }

    pub(super) fn draw_image(
        &mut self,
        source: Source,
        corner: Vec2,
        zoom: Vec2,
        layout: Layout,
        bytes: &[u8],
    ) -> Outcome {
        self.submit();
        self.refresh();
        for ([x, y, _], tile) in pixels::tiles(layout) {
            self.stage(source, &tile, bytes)?;
            let (start, size) = (
                Vec2::new(x as f32, y as f32),
                Vec2::new(tile.size[0] as f32, tile.size[1] as f32),
            );
            let mut draw = |source, bit: u32, stencil| {
                let places = [Vec2::ZERO, size].map(|place| place.extend(bit as f32).extend(0.0));
                self.window.start(&self.derived.key, self.backend.window_viewport());
                self.window.rectangle(
                    source,
                    &self.raster.flat_vertex(),
                    [start, start + size].map(|at| corner + at * zoom),
                    places,
                );
                self.draw_window(stencil);
            };
            if source == Source::StencilBit {
                // A shader cannot write stencil values, so clear them and set one bit a pass.
                draw(Source::Copy, 0, Some((0, GLuint::MAX)));
                (0..8).for_each(|bit| draw(source, 1 << bit, Some((0xFF, 1 << bit))));
            } else {
                draw(source, 0, None);
            }
        }
        Ok(())
    }

    fn stage(&mut self, source: Source, tile: &Layout, bytes: &[u8]) -> Outcome {
        if source == Source::Copy
            || (pixels::is_core_color(tile.format) && self.converter().can_upload(tile))
        {
            self.backend.stage_pixels(tile, bytes);
            return Ok(());
        }
        let mut values = pixels::decode(tile, bytes);
        self.converter().apply(tile.format, &mut values);
        if source == Source::ColorPixels {
            self.backend
                .stage_pixels(&float_layout(tile.size, GL_RGBA)?, bytemuck::cast_slice(&values));
        } else {
            self.backend.stage_pixels(
                &float_layout(tile.size, GL_RED)?,
                bytemuck::cast_slice(&pixels::first_components(&values)),
            );
        }
        Ok(())
    }

    /// The framebuffer's colours, depths or stencil values, before pixel transfer.
    pub(super) fn read_floats(
        &mut self,
        corner: [i32; 2],
        [width, height]: [usize; 2],
        format: GLenum,
    ) -> Outcome<Vec<Pixel>> {
        self.submit();
        let mut values: Vec<Pixel> = allocate(width * height)?;
        if matches!(format, GL_DEPTH_COMPONENT | GL_STENCIL_INDEX) {
            let mut singles: Vec<f32> = allocate(values.len())?;
            self.backend.read_pixels(
                corner,
                &float_layout([width, height, 1], format)?,
                bytemuck::cast_slice_mut(&mut singles),
            );
            values.iter_mut().zip(singles).for_each(|(value, single)| value[0] = single);
        } else {
            self.backend.read_pixels(
                corner,
                &float_layout([width, height, 1], GL_RGBA)?,
                bytemuck::cast_slice_mut(&mut values),
            );
        }
        Ok(values)
    }

    pub fn read_pixels(&mut self, corner: [i32; 2], output: PixelsOut) -> Outcome {
        let layout @ Layout { format, type_, .. } = output.layout?;
        require(
            format != GL_COLOR_INDEX,
            invalid_operation("the framebuffer holds colours, not indices"),
        )?;
        self.require_buffer_for(format)?;
        if output.bytes.is_empty() {
            return Ok(());
        }
        let is_core = pixels::is_core_color(format)
            || matches!(format, GL_DEPTH_COMPONENT | GL_STENCIL_INDEX);
        if is_core && type_ != GL_BITMAP && self.converter().leaves_alone(format) {
            self.submit();
            self.backend.read_pixels(corner, &layout, output.bytes);
            return Ok(());
        }
        for ([x, y, _], tile) in pixels::tiles(layout) {
            let corner = [corner[0].saturating_add(x as i32), corner[1].saturating_add(y as i32)];
            let mut values = self.read_floats(corner, [tile.size[0], tile.size[1]], format)?;
            self.converter().apply(format, &mut values);
            if matches!(format, GL_LUMINANCE | GL_LUMINANCE_ALPHA) {
                values
                    .iter_mut()
                    .for_each(|[red, green, blue, _]| *red = (*red + *green + *blue).min(1.0));
            }
            pixels::encode(&values, &tile, output.bytes);
        }
        Ok(())
    }

    pub fn copy_pixels(&mut self, [x, y, width, height]: [i32; 4], kind: GLenum) -> Outcome {
        require(width >= 0 && height >= 0, NEGATIVE_SIZE)?;
        let (format, type_) = match one_of(kind, &[GL_COLOR, GL_DEPTH, GL_STENCIL])? {
            GL_COLOR => (GL_RGBA, GL_UNSIGNED_BYTE),
            GL_DEPTH => (GL_DEPTH_COMPONENT, GL_FLOAT),
            _ => (GL_STENCIL_INDEX, GL_UNSIGNED_BYTE),
        };
        self.require_buffer_for(format)?;
        if !self.start_raster_command(GL_COPY_PIXEL_TOKEN) {
            return Ok(());
        }
        // No window is larger, and what lies outside it is undefined.
        let extent = [width, height].map(|side| side.min(self.backend.limits.viewport_size));
        let layout = Layout::new(crate::layout::PixelStore::TIGHT, &extent, format, type_)?;
        let mut bytes = allocate(layout.len())?;
        self.submit();
        self.backend.read_pixels([x, y], &layout, &mut bytes);
        self.draw_at_raster_position(layout, &bytes)
    }
}
