//! The server and client attribute stacks (section 6.1.14).

use super::Emulator;
use super::raster_position::RasterPosition;
use crate::error::*;
use crate::slot::{self, TEXTURE_UNITS};
use crate::state::{Change, State, TextureParameters};
use crate::types::*;

pub const MAX_ATTRIBUTE_DEPTH: usize = 16;
const FULL: Error = overflow("the attribute stack is full");
const EMPTY: Error = underflow("no attributes were pushed");

pub struct Saved {
    mask: GLbitfield,
    state: State,
    current: [[f32; 4]; slot::COUNT],
    color_index: f32,
    raster: RasterPosition,
    /// Of the textures bound to each unit and target.
    textures: Option<[[TextureParameters; 4]; TEXTURE_UNITS]>,
}

impl Emulator {
    pub fn push_attributes(&mut self, mask: GLbitfield) -> Outcome {
        require(self.attribute_stack.len() < MAX_ATTRIBUTE_DEPTH, FULL)?;
        self.store_tracked_colors();
        let textures = (mask & GL_TEXTURE_BIT != 0).then(|| self.bound_parameters());
        let Self { state, color_index, raster, .. } = *self;
        self.attribute_stack.push(Saved {
            mask,
            state,
            current: self.batch.all_current(),
            color_index,
            raster,
            textures,
        });
        Ok(())
    }

    pub fn pop_attributes(&mut self) -> Outcome {
        let saved = self.attribute_stack.pop().ok_or(EMPTY)?;
        self.store_tracked_colors();
        let restored = restored(self.state, &saved.state, saved.mask);
        if restored != self.state {
            self.announce(Change::Everything);
            self.set_draw_buffer(restored.color.draw_buffer)?;
            if restored.pixel.read_buffer != self.state.pixel.read_buffer {
                self.set_read_buffer(restored.pixel.read_buffer)?;
            }
            self.state = restored;
        }
        if let Some(parameters) = &saved.textures {
            self.restore_bound_parameters(parameters);
        }
        if saved.mask & GL_CURRENT_BIT != 0 {
            self.restore_current(&saved.current, u16::MAX);
            (self.color_index, self.raster) = (saved.color_index, saved.raster);
        }
        Ok(())
    }

    /// Puts back the current values of some slots, given as bits.
    pub(super) fn restore_current(&mut self, values: &[[f32; 4]; slot::COUNT], slots: u16) {
        for slot in slot::members(
            slots & ((1 << slot::COUNT) - 1) & !(1 << slot::POSITION | 1 << slot::MATRIX),
        ) {
            if self.batch.current(slot) != values[slot] {
                self.batch.restore(slot, values[slot]);
            }
        }
    }

    pub fn push_client_attributes(&mut self, mask: GLbitfield) -> Outcome {
        require(self.client_stack.len() < MAX_ATTRIBUTE_DEPTH, FULL)?;
        self.client_stack.push((mask, self.client));
        Ok(())
    }

    pub fn pop_client_attributes(&mut self) -> Outcome {
        let (mask, saved) = self.client_stack.pop().ok_or(EMPTY)?;
        if mask & GL_CLIENT_PIXEL_STORE_BIT != 0 {
            (self.client.pack, self.client.unpack) = (saved.pack, saved.unpack);
        }
        if mask & GL_CLIENT_VERTEX_ARRAY_BIT != 0 {
            self.client.arrays = saved.arrays;
            self.unbind_deleted_buffers();
        }
        Ok(())
    }
}

fn restored(mut state: State, saved: &State, mask: GLbitfield) -> State {
    macro_rules! restore {
        ($($bit:ident => $group:ident,)*) => { $(if mask & $bit != 0 { state.$group = saved.$group; })* };
    }
    restore! {
        GL_TRANSFORM_BIT => transform,
        GL_VIEWPORT_BIT => viewport,
        GL_LIGHTING_BIT => lighting,
        GL_FOG_BIT => fog,
        GL_POINT_BIT => point,
        GL_LINE_BIT => line,
        GL_POLYGON_BIT => polygon,
        GL_POLYGON_STIPPLE_BIT => stipple,
        GL_MULTISAMPLE_BIT => multisample,
        GL_TEXTURE_BIT => texture,
        GL_SCISSOR_BIT => scissor,
        GL_STENCIL_BUFFER_BIT => stencil,
        GL_DEPTH_BUFFER_BIT => depth,
        GL_COLOR_BUFFER_BIT => color,
        GL_ACCUM_BUFFER_BIT => accum_clear,
        GL_PIXEL_MODE_BIT => pixel,
        GL_EVAL_BIT => grids,
        GL_HINT_BIT => hints,
        GL_LIST_BIT => list_base,
    }
    state.enabled.restore(&saved.enabled, mask);
    if mask & GL_ENABLE_BIT != 0 {
        for (unit, saved) in state.texture.units.iter_mut().zip(&saved.texture.units) {
            (unit.enabled, unit.generates) = (saved.enabled, saved.generates);
        }
    }
    state
}
