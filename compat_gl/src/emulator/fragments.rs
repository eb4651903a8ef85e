//! Per-fragment and whole-framebuffer operations (sections 4.1 and 4.2).

use super::Emulator;
use crate::error::*;
use crate::layout::Direction;
use crate::numbers::saturated;
use crate::state::{Change, Stencil};
use crate::types::*;

const CHANGE: Change = Change::Fragments;

impl Emulator {
    pub fn set_scissor(&mut self, rectangle @ [.., width, height]: [i32; 4]) -> Outcome {
        require(width >= 0 && height >= 0, NEGATIVE_SIZE)?;
        self.set(CHANGE, |state| &mut state.scissor, rectangle)
    }

    pub fn set_alpha_func(&mut self, func: GLenum, reference: f32) -> Outcome {
        self.set(
            Change::AlphaTest,
            |state| &mut state.color.alpha_func,
            one_of(func, &COMPARISONS)?,
        )?;
        self.set(
            Change::AlphaTest,
            |state| &mut state.color.alpha_reference,
            reference.clamp(0.0, 1.0),
        )
    }

    pub fn set_stencil_func(
        &mut self,
        func: GLenum,
        reference: i32,
        value_mask: GLuint,
    ) -> Outcome {
        let stencil = Stencil {
            func: one_of(func, &COMPARISONS)?,
            reference,
            value_mask,
            ..self.state.stencil
        };
        self.set(CHANGE, |state| &mut state.stencil, stencil)
    }

    pub fn set_stencil_op(&mut self, operations: [GLenum; 3]) -> Outcome {
        for operation in operations {
            one_of(
                operation,
                &[
                    GL_KEEP,
                    GL_ZERO,
                    GL_REPLACE,
                    GL_INCR,
                    GL_DECR,
                    GL_INVERT,
                    GL_INCR_WRAP,
                    GL_DECR_WRAP,
                ],
            )?;
        }
        self.set(CHANGE, |state| &mut state.stencil.operations, operations)
    }

    pub fn set_depth_func(&mut self, func: GLenum) -> Outcome {
        self.set(CHANGE, |state| &mut state.depth.func, one_of(func, &COMPARISONS)?)
    }

    pub fn set_blend_func(&mut self, factors: [GLenum; 4]) -> Outcome {
        let is_factor = |factor: &GLenum| matches!(*factor, GL_ZERO | GL_ONE | GL_SRC_COLOR..=GL_SRC_ALPHA_SATURATE | GL_CONSTANT_COLOR..=GL_ONE_MINUS_CONSTANT_ALPHA);
        require(factors.iter().all(is_factor), invalid_enum("unknown blend factor"))?;
        if self.state.color.blend_factors != factors {
            self.announce_look(CHANGE);
            self.state.color.blend_factors = factors;
        }
        Ok(())
    }

    pub fn set_blend_equation(&mut self, equation: GLenum) -> Outcome {
        one_of(
            equation,
            &[GL_FUNC_ADD, GL_FUNC_SUBTRACT, GL_FUNC_REVERSE_SUBTRACT, GL_MIN, GL_MAX],
        )?;
        self.set(CHANGE, |state| &mut state.color.blend_equation, equation)
    }

    pub fn set_blend_color(&mut self, color: [f32; 4]) -> Outcome {
        self.set(CHANGE, |state| &mut state.color.blend_color, saturated(color))
    }

    pub fn set_logic_op(&mut self, operation: GLenum) -> Outcome {
        require(
            (GL_CLEAR..=GL_SET).contains(&operation),
            invalid_enum("unknown logical operation"),
        )?;
        self.set(CHANGE, |state| &mut state.color.logic_op, operation)
    }

    pub fn set_draw_buffer(&mut self, buffer: GLenum) -> Outcome {
        if buffer != self.state.color.draw_buffer {
            self.select_buffer(Direction::Unpack, buffer)?;
            self.state.color.draw_buffer = buffer;
        }
        Ok(())
    }

    pub fn set_read_buffer(&mut self, buffer: GLenum) -> Outcome {
        self.select_buffer(Direction::Pack, buffer)?;
        self.state.pixel.read_buffer = buffer;
        Ok(())
    }

    fn select_buffer(&mut self, direction: Direction, buffer: GLenum) -> Outcome {
        require(
            !(GL_AUX0..=GL_AUX3).contains(&buffer),
            invalid_operation("there are no auxiliary buffers"),
        )?;
        self.submit();
        // The driver's error flag is about to be read, so keep what it holds.
        self.error = self.take_error()?;
        self.backend.select_buffer(direction, buffer)
    }

    pub fn set_color_mask(&mut self, mask: [bool; 4]) -> Outcome {
        self.set(CHANGE, |state| &mut state.color.mask, mask)
    }

    pub fn set_depth_mask(&mut self, mask: bool) -> Outcome {
        self.set(CHANGE, |state| &mut state.depth.mask, mask)
    }

    pub fn set_stencil_mask(&mut self, mask: GLuint) -> Outcome {
        self.set(CHANGE, |state| &mut state.stencil.write_mask, mask)
    }

    pub fn set_index_mask(&mut self, mask: GLuint) -> Outcome {
        self.set(Change::Inert, |state| &mut state.color.index_mask, mask)
    }

    pub fn set_clear_color(&mut self, color: [f32; 4]) -> Outcome {
        self.set(Change::Inert, |state| &mut state.color.clear, saturated(color))
    }

    pub fn set_clear_depth(&mut self, depth: f64) -> Outcome {
        self.set(Change::Inert, |state| &mut state.depth.clear, depth.clamp(0.0, 1.0))
    }

    pub fn set_clear_stencil(&mut self, stencil: i32) -> Outcome {
        self.set(Change::Inert, |state| &mut state.stencil.clear, stencil)
    }

    pub fn set_clear_index(&mut self, index: f32) -> Outcome {
        self.set(Change::Inert, |state| &mut state.color.clear_index, index)
    }

    pub fn clear(&mut self, mask: GLbitfield) -> Outcome {
        const IN_DRIVER: GLbitfield =
            GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT;
        require(
            mask & !(IN_DRIVER | GL_ACCUM_BUFFER_BIT) == 0,
            invalid_value("the mask has bits that name no buffer"),
        )?;
        if !self.feedback.is_rendering() {
            return Ok(());
        }
        self.submit();
        self.apply_pipeline();
        self.backend.clear(mask & IN_DRIVER, &self.state);
        if mask & GL_ACCUM_BUFFER_BIT != 0 { self.clear_accumulation() } else { Ok(()) }
    }
}
