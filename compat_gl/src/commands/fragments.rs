//! Per-fragment and whole-framebuffer operations (sections 4.1 and 4.2).

use super::{accumulation::Accumulator, vocabulary::*};
use crate::layout::Direction;
use crate::render::{Buffers, Window, as_blend};

pub fn set_alpha_func(gl: &mut Pipeline, func: GLenum, reference: f32) -> Outcome {
    set!(gl, AlphaTest, color.alpha_func = one_of(func, &COMPARISONS)?)?;
    set!(gl, AlphaTest, color.alpha_reference = reference.clamp(0.0, 1.0))
}

pub fn set_stencil_func(gl: &mut Pipeline, func: GLenum, reference: i32, mask: u32) -> Outcome {
    let (func, value_mask) = (one_of(func, &COMPARISONS)?, mask);
    let stencil = Stencil { func, reference, value_mask, ..gl.state.stencil };
    set!(gl, Fragments, stencil = stencil)
}

pub fn set_stencil_op(gl: &mut Pipeline, operations: [GLenum; 3]) -> Outcome {
    const ALL: [GLenum; 8] =
        [GL_KEEP, GL_ZERO, GL_REPLACE, GL_INCR, GL_DECR, GL_INVERT, GL_INCR_WRAP, GL_DECR_WRAP];
    operations.iter().try_for_each(|operation| one_of(*operation, &ALL).map(drop))?;
    set!(gl, Fragments, stencil.operations = operations)
}

pub fn set_blend_func(gl: &mut Pipeline, factors: [GLenum; 4]) -> Outcome {
    let is_factor = |factor: &GLenum| {
        matches!(*factor, GL_ZERO | GL_ONE | GL_SRC_COLOR..=GL_SRC_ALPHA_SATURATE)
            || (GL_CONSTANT_COLOR..=GL_ONE_MINUS_CONSTANT_ALPHA).contains(factor)
    };
    require(factors.iter().all(is_factor), invalid_enum("unknown blend factor"))?;
    if gl.render.capabilities().is_webgl {
        let has = |first| factors[..2].iter().any(|factor| factor.wrapping_sub(first) < 2);
        let refusal = invalid_operation("WebGL blends by a constant colour or alpha, not by both");
        require(!has(GL_CONSTANT_COLOR) || !has(GL_CONSTANT_ALPHA), refusal)?;
    }
    if gl.state.color.blend_factors != factors {
        gl.render.announce_look(&gl.state, Change::Fragments);
        gl.state.color.blend_factors = factors;
    }
    Ok(())
}

pub fn set_blend_equation(gl: &mut Pipeline, equation: GLenum) -> Outcome {
    one_of(equation, &[GL_FUNC_ADD, GL_FUNC_SUBTRACT, GL_FUNC_REVERSE_SUBTRACT, GL_MIN, GL_MAX])?;
    set!(gl, Fragments, color.blend_equation = equation)
}

pub fn set_logic_op(gl: &mut Pipeline, operation: GLenum) -> Outcome {
    require((GL_CLEAR..=GL_SET).contains(&operation), invalid_enum("unknown logical operation"))?;
    let is_possible = gl.render.capabilities().logic_ops || as_blend(operation).is_some();
    require(is_possible, invalid_operation("this device has neither GL_NAND nor GL_OR_REVERSE"))?;
    set!(gl, Fragments, color.logic_op = operation)
}

pub fn attach(gl: &mut Pipeline, window: Box<dyn Window>, off_screen: Option<Buffers>) -> Outcome {
    let buffer = if window.has_back() { GL_BACK } else { GL_FRONT };
    if gl.framebuffer().attach(window, off_screen)? {
        (gl.state.color.draw_buffer, gl.state.pixel.read_buffer) = (buffer, buffer);
    }
    Ok(())
}

pub fn set_draw_buffer(gl: &mut Pipeline, buffer: GLenum) -> Outcome {
    if buffer != gl.state.color.draw_buffer {
        select_buffer(gl, Direction::Unpack, buffer)?;
        gl.state.color.draw_buffer = buffer;
    }
    Ok(())
}

pub fn set_read_buffer(gl: &mut Pipeline, buffer: GLenum) -> Outcome {
    select_buffer(gl, Direction::Pack, buffer)?;
    gl.state.pixel.read_buffer = buffer;
    Ok(())
}

fn select_buffer(gl: &mut Pipeline, direction: Direction, buffer: GLenum) -> Outcome {
    let is_auxiliary = (GL_AUX0..=GL_AUX3).contains(&buffer);
    require(!is_auxiliary, invalid_operation("there are no auxiliary buffers"))?;
    gl.submit();
    // The driver's error flag is about to be read, so keep what it holds.
    gl.collect_faults();
    gl.framebuffer().select_buffer(direction, buffer)
}

pub fn clear(gl: &mut Pipeline, accumulator: &mut Accumulator, mask: GLbitfield) -> Outcome {
    const IN_DRIVER: GLbitfield = GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT;
    let is_known = mask & !(IN_DRIVER | GL_ACCUM_BUFFER_BIT) == 0;
    require(is_known, invalid_value("the mask has bits that name no buffer"))?;
    if !gl.render.feedback.is_rendering() {
        return Ok(());
    }
    gl.framebuffer().clear(mask & IN_DRIVER);
    if mask & GL_ACCUM_BUFFER_BIT != 0 { accumulator.clear(&gl.state) } else { Ok(()) }
}

pub fn flush(gl: &mut Pipeline, waits: bool) -> Outcome {
    gl.framebuffer().flush(waits);
    Ok(())
}
