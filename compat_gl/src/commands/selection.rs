//! Selection and feedback (sections 5.2 and 5.3).

use super::vocabulary::*;
use crate::client::{Address, Room};
use crate::render::{Feedback, Output};

pub const MAX_NAME_DEPTH: usize = 64;

pub enum NameEdit {
    Clear,
    Push(GLuint),
    Pop,
    Load(GLuint),
}

pub fn parameter(feedback: &Feedback, pname: GLenum) -> Option<Answer> {
    Some(Answer::from(match pname {
        GL_RENDER_MODE => feedback.mode,
        GL_NAME_STACK_DEPTH => feedback.names.len() as u32,
        GL_SELECTION_BUFFER_SIZE => feedback.hits.room.len() as u32,
        GL_FEEDBACK_BUFFER_SIZE => feedback.tokens.room.len() as u32,
        GL_FEEDBACK_BUFFER_TYPE => feedback.vertex_type,
        _ => return None,
    }))
}

const IN_USE: Error = invalid_operation("the buffer cannot be changed while its mode is on");

pub fn set_select_buffer(gl: &mut Pipeline, room: Outcome<Room>) -> Outcome {
    let room = room?;
    require(gl.render.feedback.mode != GL_SELECT, IN_USE)?;
    gl.render.feedback.hits = Output { room, written: 0 };
    Ok(())
}

pub fn set_feedback_buffer(gl: &mut Pipeline, type_: GLenum, room: Outcome<Room>) -> Outcome {
    require(gl.render.feedback.mode != GL_FEEDBACK, IN_USE)?;
    let room = room?;
    require(
        room.len() == 0 || room.address() != Address::NULL,
        invalid_value("the buffer is null"),
    )?;
    gl.render.feedback.vertex_type =
        one_of(type_, &[GL_2D, GL_3D, GL_3D_COLOR, GL_3D_COLOR_TEXTURE, GL_4D_COLOR_TEXTURE])?;
    gl.render.feedback.tokens = Output { room, written: 0 };
    Ok(())
}

pub fn set_render_mode(gl: &mut Pipeline, mode: GLenum) -> Outcome<GLint> {
    let has_buffer = match one_of(mode, &[GL_RENDER, GL_SELECT, GL_FEEDBACK])? {
        GL_SELECT => gl.render.feedback.hits.room.address() != Address::NULL,
        GL_FEEDBACK => gl.render.feedback.tokens.room.address() != Address::NULL,
        _ => true,
    };
    require(has_buffer, invalid_operation("the mode has no buffer yet"))?;
    gl.submit();
    let this = &mut gl.render.feedback;
    this.write_hit();
    this.names.clear();
    let (output, count) = match std::mem::replace(&mut this.mode, mode) {
        GL_SELECT => (&mut this.hits, Some(std::mem::take(&mut this.hit_count))),
        _ => (&mut this.tokens, None),
    };
    let written = std::mem::take(&mut output.written);
    Ok(if written > output.room.len() { -1 } else { count.unwrap_or(written) as GLint })
}

/// Outside selection mode, these commands are ignored.
pub fn edit_names(gl: &mut Pipeline, edit: NameEdit) -> Outcome {
    if !gl.render.feedback.is_selecting() {
        return Ok(());
    }
    let depth = gl.render.feedback.names.len();
    let (is_allowed, error) = match edit {
        NameEdit::Push(_) => (depth < MAX_NAME_DEPTH, overflow("the name stack is full")),
        NameEdit::Pop => (depth > 0, underflow("the name stack is empty")),
        _ => (depth > 0, invalid_operation("the name stack is empty: push a name first")),
    };
    require(is_allowed || matches!(edit, NameEdit::Clear), error)?;
    gl.submit();
    gl.render.feedback.write_hit();
    let names = &mut gl.render.feedback.names;
    match edit {
        NameEdit::Clear => names.clear(),
        NameEdit::Push(name) => names.push(name),
        NameEdit::Pop => names.truncate(depth - 1),
        NameEdit::Load(name) => names[depth - 1] = name,
    }
    Ok(())
}

pub fn pass_through(gl: &mut Pipeline, token: f32) -> Outcome {
    if gl.render.feedback.mode == GL_FEEDBACK {
        gl.submit();
        gl.render.feedback.tokens.write(&[GL_PASS_THROUGH_TOKEN as f32, token]);
    }
    Ok(())
}
