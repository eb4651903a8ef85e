//! Selection and feedback (sections 5.2 and 5.3): sinks that write to the caller's buffers.

use bytemuck::Pod;

use super::Emulator;
use crate::api::memory::Address;
use crate::error::*;
use crate::numbers::Answer;
use crate::software::{Sink, Vertex};
use crate::types::*;

pub const MAX_NAME_DEPTH: usize = 64;

pub enum NameEdit {
    Clear,
    Push(GLuint),
    Pop,
    Load(GLuint),
}

struct Output {
    address: Address,
    size: usize,
    /// Goes on counting past the size, which tells of an overflow.
    written: usize,
}

impl Output {
    const NONE: Self = Self { address: Address::NULL, size: 0, written: 0 };

    fn write<T: Pod>(&mut self, values: &[T]) {
        for value in values {
            if self.written < self.size {
                self.address.write(self.written, *value);
            }
            self.written += 1;
        }
    }
}

pub struct RenderMode {
    mode: GLenum,
    hits: Output,
    hit_count: usize,
    /// The depth range of the hit not yet written.
    hit: Option<[f32; 2]>,
    names: Vec<GLuint>,
    tokens: Output,
    vertex_type: GLenum,
}

impl Default for RenderMode {
    fn default() -> Self {
        let (hits, tokens) = (Output::NONE, Output::NONE);
        Self {
            mode: GL_RENDER,
            hits,
            hit_count: 0,
            hit: None,
            names: vec![],
            tokens,
            vertex_type: GL_2D,
        }
    }
}

impl RenderMode {
    #[inline]
    pub fn is_rendering(&self) -> bool {
        self.mode == GL_RENDER
    }

    pub fn is_selecting(&self) -> bool {
        self.mode == GL_SELECT
    }

    pub fn address(&self, pname: GLenum) -> Option<Address> {
        match pname {
            GL_SELECTION_BUFFER_POINTER => Some(self.hits.address),
            GL_FEEDBACK_BUFFER_POINTER => Some(self.tokens.address),
            _ => None,
        }
    }

    pub fn parameter(&self, pname: GLenum) -> Option<Answer> {
        Some(Answer::from(match pname {
            GL_RENDER_MODE => self.mode,
            GL_NAME_STACK_DEPTH => self.names.len() as u32,
            GL_SELECTION_BUFFER_SIZE => self.hits.size as u32,
            GL_FEEDBACK_BUFFER_SIZE => self.tokens.size as u32,
            GL_FEEDBACK_BUFFER_TYPE => self.vertex_type,
            _ => return None,
        }))
    }

    /// Reports a primitive, or a pixel rectangle at the raster position.
    pub fn report(&mut self, header: &[GLenum], vertices: &[&Vertex]) {
        if self.is_selecting() {
            for depth in vertices.iter().map(|vertex| vertex.position.z) {
                self.hit = Some(
                    self.hit.map_or([depth; 2], |[near, far]| [near.min(depth), far.max(depth)]),
                );
            }
            return;
        }
        header.iter().for_each(|token| self.tokens.write(&[*token as f32]));
        let [position, color, texture] = match self.vertex_type {
            GL_2D => [2, 0, 0],
            GL_3D => [3, 0, 0],
            GL_3D_COLOR => [3, 4, 0],
            GL_3D_COLOR_TEXTURE => [3, 4, 4],
            _ => [4, 4, 4],
        };
        for vertex in vertices {
            self.tokens.write(&vertex.position.as_ref()[..position]);
            self.tokens.write(&vertex.colors[0][0].as_ref()[..color]);
            self.tokens.write(&vertex.coordinates[0].as_ref()[..texture]);
        }
    }

    fn write_hit(&mut self) {
        if let Some(range) = self.hit.take() {
            let [near, far] =
                range.map(|depth| (f64::from(depth) * f64::from(u32::MAX)).round() as u32);
            self.hits.write(&[self.names.len() as u32, near, far]);
            self.hits.write(&self.names);
            self.hit_count += 1;
        }
    }
}

impl Sink for RenderMode {
    fn point(&mut self, vertex: &Vertex) {
        self.report(&[GL_POINT_TOKEN], &[vertex]);
    }

    fn line(&mut self, ends: [&Vertex; 2], is_start: bool) {
        self.report(&[if is_start { GL_LINE_RESET_TOKEN } else { GL_LINE_TOKEN }], &ends);
    }

    fn triangle(&mut self, corners: [&Vertex; 3]) {
        self.report(&[GL_POLYGON_TOKEN, 3], &corners);
    }
}

const IN_USE: Error = invalid_operation("the buffer cannot be changed while its mode is on");

impl Emulator {
    pub fn set_select_buffer(&mut self, size: GLsizei, address: Address) -> Outcome {
        let size = non_negative(size)?;
        require(self.feedback.mode != GL_SELECT, IN_USE)?;
        self.feedback.hits = Output { address, size, written: 0 };
        Ok(())
    }

    pub fn set_feedback_buffer(
        &mut self,
        size: GLsizei,
        type_: GLenum,
        address: Address,
    ) -> Outcome {
        require(self.feedback.mode != GL_FEEDBACK, IN_USE)?;
        let size = non_negative(size)?;
        require(size == 0 || address != Address::NULL, invalid_value("the buffer is null"))?;
        self.feedback.vertex_type =
            one_of(type_, &[GL_2D, GL_3D, GL_3D_COLOR, GL_3D_COLOR_TEXTURE, GL_4D_COLOR_TEXTURE])?;
        self.feedback.tokens = Output { address, size, written: 0 };
        Ok(())
    }

    pub fn set_render_mode(&mut self, mode: GLenum) -> Outcome<GLint> {
        let has_buffer = match one_of(mode, &[GL_RENDER, GL_SELECT, GL_FEEDBACK])? {
            GL_SELECT => self.feedback.hits.address != Address::NULL,
            GL_FEEDBACK => self.feedback.tokens.address != Address::NULL,
            _ => true,
        };
        require(has_buffer, invalid_operation("the mode has no buffer yet"))?;
        self.submit();
        let this = &mut self.feedback;
        this.write_hit();
        this.names.clear();
        let (output, count) = match std::mem::replace(&mut this.mode, mode) {
            GL_SELECT => (&mut this.hits, Some(std::mem::take(&mut this.hit_count))),
            _ => (&mut this.tokens, None),
        };
        let written = std::mem::take(&mut output.written);
        Ok(if written > output.size { -1 } else { count.unwrap_or(written) as GLint })
    }

    /// Outside selection mode, these commands are ignored.
    pub fn edit_names(&mut self, edit: NameEdit) -> Outcome {
        if !self.feedback.is_selecting() {
            return Ok(());
        }
        let depth = self.feedback.names.len();
        match edit {
            NameEdit::Push(_) => {
                require(depth < MAX_NAME_DEPTH, overflow("the name stack is full"))?
            }
            NameEdit::Pop => require(depth > 0, underflow("the name stack is empty"))?,
            NameEdit::Load(_) => {
                require(depth > 0, invalid_operation("the name stack is empty: push a name first"))?
            }
            NameEdit::Clear => {}
        }
        self.submit();
        self.feedback.write_hit();
        let names = &mut self.feedback.names;
        match edit {
            NameEdit::Clear => names.clear(),
            NameEdit::Push(name) => names.push(name),
            NameEdit::Pop => names.truncate(depth - 1),
            NameEdit::Load(name) => names[depth - 1] = name,
        }
        Ok(())
    }

    pub fn pass_through(&mut self, token: f32) -> Outcome {
        if self.feedback.mode == GL_FEEDBACK {
            self.submit();
            self.feedback.tokens.write(&[GL_PASS_THROUGH_TOKEN as f32, token]);
        }
        Ok(())
    }
}
