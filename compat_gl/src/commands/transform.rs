//! Matrices, the viewport and clip planes (sections 2.11 and 2.12).
//!
//! The arithmetic is in single precision, as drivers' is, so that vertices land on the same pixels.

use glam::{Mat4, Vec3, Vec3A, Vec4};

use super::vocabulary::*;

pub const MAX_MATRIX_DEPTH: usize = 32;
pub const MAX_TEXTURE_MATRIX_DEPTH: usize = 10;
pub const MAX_PROGRAM_MATRIX_DEPTH: usize = 4;

/// What lies below each of the state's matrices: modelview, projection, one a texture unit, and
/// those of programs.
#[derive(Default)]
pub struct MatrixStacks([Vec<Mat4>; 2 + TEXTURE_UNITS + PROGRAM_MATRICES]);

impl MatrixStacks {
    #[inline]
    fn below(&mut self, state: &State, mode: GLenum) -> (&mut Vec<Mat4>, usize) {
        match mode {
            GL_MODELVIEW => (&mut self.0[0], MAX_MATRIX_DEPTH),
            GL_PROJECTION => (&mut self.0[1], MAX_MATRIX_DEPTH),
            GL_TEXTURE => (
                &mut self.0[2 + state.texture.active_unit % TEXTURE_UNITS],
                MAX_TEXTURE_MATRIX_DEPTH,
            ),
            _ => (&mut self.0[2 + TEXTURE_UNITS + program_number(mode)], MAX_PROGRAM_MATRIX_DEPTH),
        }
    }

    pub fn push(&mut self, state: &mut State) -> Outcome {
        require_matrix(state)?;
        let (below, max_depth) = self.below(state, state.transform.matrix_mode);
        require(below.len() + 1 < max_depth, overflow("the matrix stack is full"))?;
        below.push(*current(state));
        Ok(())
    }

    pub fn pop(&mut self, gl: &mut Pipeline) -> Outcome {
        require_matrix(&mut gl.state)?;
        let saved = self.below(&gl.state, gl.state.transform.matrix_mode).0.pop();
        load(gl, saved.ok_or(underflow("no matrix was pushed on this stack"))?)
    }

    /// How many matrices are saved of the modelview, the projection and all texture stacks.
    pub fn depths(&self) -> [usize; 3] {
        [self.0[0].len(), self.0[1].len(), self.0[2..].iter().map(Vec::len).sum()]
    }

    pub fn parameter(&mut self, state: &mut State, pname: GLenum) -> Option<Answer> {
        let mode = |first: GLenum| GL_MODELVIEW + (pname - first);
        Some(match pname {
            GL_MODELVIEW_MATRIX..=GL_TEXTURE_MATRIX => {
                Answer::many(top(state, mode(GL_MODELVIEW_MATRIX)).as_ref())
            }
            GL_TRANSPOSE_MODELVIEW_MATRIX..=GL_TRANSPOSE_TEXTURE_MATRIX => {
                Answer::many(top(state, mode(GL_TRANSPOSE_MODELVIEW_MATRIX)).transpose().as_ref())
            }
            GL_MODELVIEW_STACK_DEPTH..=GL_TEXTURE_STACK_DEPTH => {
                (self.below(state, mode(GL_MODELVIEW_STACK_DEPTH)).0.len() as u32 + 1).into()
            }
            GL_CURRENT_MATRIX_ARB => Answer::many(current(state).as_ref()),
            GL_TRANSPOSE_CURRENT_MATRIX_ARB => Answer::many(current(state).transpose().as_ref()),
            GL_CURRENT_MATRIX_STACK_DEPTH_ARB => {
                (self.below(state, state.transform.matrix_mode).0.len() as u32 + 1).into()
            }
            _ => return None,
        })
    }
}

#[inline]
fn top(state: &mut State, mode: GLenum) -> &mut Mat4 {
    match mode {
        GL_MODELVIEW => &mut state.matrices.modelview,
        GL_PROJECTION => &mut state.matrices.projection,
        GL_TEXTURE => &mut state.matrices.texture[state.texture.active_unit % TEXTURE_UNITS],
        _ => &mut state.matrices.program[program_number(mode)],
    }
}

fn program_number(mode: GLenum) -> usize {
    mode.wrapping_sub(GL_MATRIX0_ARB) as usize
}

/// The units that serve only shaders have no matrix.
#[inline]
fn require_matrix(state: &mut State) -> Outcome {
    if state.transform.matrix_mode == GL_TEXTURE {
        state.texture.active().map(drop)
    } else {
        Ok(())
    }
}

pub fn set_mode(state: &mut State, mode: GLenum) -> Outcome {
    if program_number(mode) >= PROGRAM_MATRICES {
        one_of(mode, &[GL_MODELVIEW, GL_PROJECTION, GL_TEXTURE])?;
    }
    state.transform.matrix_mode = mode;
    Ok(())
}

#[inline]
fn current(state: &mut State) -> &mut Mat4 {
    top(state, state.transform.matrix_mode)
}

#[inline]
pub fn load(gl: &mut Pipeline, matrix: Mat4) -> Outcome {
    let mode = gl.state.transform.matrix_mode;
    match mode {
        GL_MODELVIEW => gl.render.announce_modelview(&gl.state),
        _ if *current(&mut gl.state) == matrix => {}
        GL_PROJECTION => gl.announce(Change::Projection),
        GL_TEXTURE => {
            gl.state.texture.active().map(drop).map(|()| gl.announce(Change::TextureCoordinates))?
        }
        _ => gl.announce(Change::Uniforms),
    }
    *current(&mut gl.state) = matrix;
    Ok(())
}

#[inline]
pub fn multiply(gl: &mut Pipeline, matrix: Mat4) -> Outcome {
    let product = *current(&mut gl.state) * matrix;
    load(gl, product)
}

pub fn translate(gl: &mut Pipeline, offset: [f32; 3]) -> Outcome {
    let top = *current(&mut gl.state);
    load(gl, Mat4 { w_axis: top * Vec3::from(offset).extend(1.0), ..top })
}

pub fn scale(gl: &mut Pipeline, [x, y, z]: [f32; 3]) -> Outcome {
    let top = *current(&mut gl.state);
    load(gl, Mat4::from_cols(top.x_axis * x, top.y_axis * y, top.z_axis * z, top.w_axis))
}

pub fn rotate(gl: &mut Pipeline, [degrees, x, y, z]: [f32; 4]) -> Outcome {
    let (axis, is_principal) =
        (Vec3A::new(x, y, z), [x, y, z].iter().filter(|part| **part != 0.0).count() == 1);
    if degrees == 0.0 || (!is_principal && axis.length() <= 1e-4) {
        return Ok(());
    }
    let axis = axis / if is_principal { axis.abs().max_element() } else { axis.length() };
    let (sin, cos) = (f64::from(degrees).to_radians() as f32).sin_cos();
    let column = |unit: Vec3A| match axis.dot(unit) {
        // Exactly, where the general form would round.
        along if is_principal && along != 0.0 => unit.extend(0.0),
        along => (axis * along * (1.0 - cos) + axis.cross(unit) * sin + unit * cos).extend(0.0),
    };
    let (x_axis, y_axis, z_axis) = (column(Vec3A::X), column(Vec3A::Y), column(Vec3A::Z));
    multiply(gl, Mat4 { x_axis, y_axis, z_axis, w_axis: Vec4::W })
}

pub fn frustum(gl: &mut Pipeline, sides @ [.., near, far]: [f32; 6]) -> Outcome {
    require(near > 0.0 && far > 0.0, invalid_value("the near and far distances must be positive"))?;
    let (size, middle) = view_volume(sides)?;
    let matrix = Mat4::from_cols(
        Vec4::X * (2.0 * near / size.x),
        Vec4::Y * (2.0 * near / size.y),
        Vec4::new(middle.x, middle.y, -middle.z, -1.0),
        Vec4::Z * (-2.0 * far * near / size.z),
    );
    multiply(gl, matrix)
}

pub fn ortho(gl: &mut Pipeline, sides: [f32; 6]) -> Outcome {
    let (size, middle) = view_volume(sides)?;
    let scale = Mat4::from_scale(Vec3::new(2.0, 2.0, -2.0) / size);
    multiply(gl, Mat4 { w_axis: (-middle).extend(1.0), ..scale })
}

pub fn set_viewport(gl: &mut Pipeline, given: [i32; 4]) -> Outcome {
    let ([x, y, width, height], limit) =
        (rectangle(given)?, gl.render.capabilities().viewport_side);
    let rectangle = [x, y, width.min(limit), height.min(limit)];
    if gl.has_window(Direction::Unpack) {
        gl.render.accumulator.cover(rectangle);
    }
    // A new viewport is the usual sign that the window has a new size.
    if let Some(surface) = gl.render.surface().filter(|_| rectangle != gl.state.viewport.rectangle)
    {
        surface.fit();
    }
    set!(gl, Viewport, viewport.rectangle = rectangle)
}

pub fn set_clip_plane(gl: &mut Pipeline, plane: GLenum, equation: [f32; 4]) -> Outcome {
    let (plane, equation) =
        (clip_plane(plane)?, gl.state.matrices.plane_matrix() * Vec4::from(equation));
    set!(gl, Clipping, transform.clip_planes[plane] = equation)
}

pub fn get_clip_plane(state: &State, plane: GLenum) -> Outcome<Answer> {
    Ok(Answer::many(state.transform.clip_planes[clip_plane(plane)?].as_ref()))
}

/// Its size, and twice its centre divided by that.
fn view_volume([left, right, bottom, top, near, far]: [f32; 6]) -> Outcome<(Vec3, Vec3)> {
    let (low, high) = (Vec3::new(left, bottom, near), Vec3::new(right, top, far));
    require(low.cmpne(high).all(), invalid_value("the view volume has no width, height or depth"))?;
    Ok((high - low, (high + low) / (high - low)))
}

fn clip_plane(plane: GLenum) -> Outcome<usize> {
    numbered(plane, GL_CLIP_PLANE0, MAX_CLIP_PLANES)
}
