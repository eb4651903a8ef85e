//! Matrices, the viewport and clip planes (sections 2.11 and 2.12).
//!
//! The arithmetic is in single precision, as drivers' is, so that vertices land on the same pixels.

use glam::{Mat4, Vec3, Vec4};

use super::Emulator;
use crate::error::*;
use crate::numbers::Answer;
use crate::state::{Change, MAX_CLIP_PLANES, MatrixStack};
use crate::types::*;

impl Emulator {
    pub fn set_matrix_mode(&mut self, mode: GLenum) -> Outcome {
        self.state.transform.matrix_mode =
            one_of(mode, &[GL_MODELVIEW, GL_PROJECTION, GL_TEXTURE])?;
        Ok(())
    }

    #[inline]
    pub(super) fn stack(&mut self, mode: GLenum) -> &mut MatrixStack {
        match mode {
            GL_MODELVIEW => &mut self.matrices.modelview,
            GL_PROJECTION => &mut self.matrices.projection,
            _ => &mut self.matrices.texture[self.state.texture.active_unit],
        }
    }

    #[inline]
    fn current_stack(&mut self) -> &mut MatrixStack {
        self.stack(self.state.transform.matrix_mode)
    }

    pub fn push_matrix(&mut self) -> Outcome {
        self.current_stack().push()
    }

    pub fn pop_matrix(&mut self) -> Outcome {
        let saved = self.current_stack().take_saved()?;
        self.load_matrix(saved)
    }

    #[inline]
    pub fn load_matrix(&mut self, matrix: Mat4) -> Outcome {
        let mode = self.state.transform.matrix_mode;
        match mode {
            GL_MODELVIEW => self.derived.invalidate_modelview(),
            _ if self.current_stack().top == matrix => {}
            GL_PROJECTION => self.announce(Change::Projection),
            _ => self.announce(Change::TextureCoordinates),
        }
        self.current_stack().top = matrix;
        Ok(())
    }

    #[inline]
    pub fn multiply_matrix(&mut self, matrix: Mat4) -> Outcome {
        let product = self.current_stack().top * matrix;
        self.load_matrix(product)
    }

    pub fn translate(&mut self, offset: [f32; 3]) -> Outcome {
        let top = self.current_stack().top;
        self.load_matrix(Mat4 { w_axis: top * Vec3::from(offset).extend(1.0), ..top })
    }

    pub fn scale(&mut self, [x, y, z]: [f32; 3]) -> Outcome {
        let top = self.current_stack().top;
        self.load_matrix(Mat4::from_cols(
            top.x_axis * x,
            top.y_axis * y,
            top.z_axis * z,
            top.w_axis,
        ))
    }

    pub fn rotate(&mut self, [degrees, x, y, z]: [f32; 4]) -> Outcome {
        let (axis, is_principal) =
            (Vec3::new(x, y, z), [x, y, z].iter().filter(|part| **part != 0.0).count() == 1);
        if degrees == 0.0 || (!is_principal && axis.length() <= 1e-4) {
            return Ok(());
        }
        let axis = axis / if is_principal { axis.abs().max_element() } else { axis.length() };
        let (sin, cos) = (f64::from(degrees).to_radians() as f32).sin_cos();
        let column = |unit: Vec3| match axis.dot(unit) {
            // Exactly, where the general form would round.
            along if is_principal && along != 0.0 => unit.extend(0.0),
            along => (axis * along * (1.0 - cos) + axis.cross(unit) * sin + unit * cos).extend(0.0),
        };
        self.multiply_matrix(Mat4::from_cols(
            column(Vec3::X),
            column(Vec3::Y),
            column(Vec3::Z),
            Vec4::W,
        ))
    }

    pub fn frustum(&mut self, sides @ [.., near, far]: [f32; 6]) -> Outcome {
        require(
            near > 0.0 && far > 0.0,
            invalid_value("the near and far distances must be positive"),
        )?;
        let (size, middle) = view_volume(sides)?;
        self.multiply_matrix(Mat4::from_cols(
            Vec4::X * (2.0 * near / size.x),
            Vec4::Y * (2.0 * near / size.y),
            Vec4::new(middle.x, middle.y, -middle.z, -1.0),
            Vec4::Z * (-2.0 * far * near / size.z),
        ))
    }

    pub fn ortho(&mut self, sides: [f32; 6]) -> Outcome {
        let (size, middle) = view_volume(sides)?;
        let scale = Mat4::from_scale(Vec3::new(2.0, 2.0, -2.0) / size);
        self.multiply_matrix(Mat4 { w_axis: (-middle).extend(1.0), ..scale })
    }

    pub fn set_viewport(&mut self, [x, y, width, height]: [i32; 4]) -> Outcome {
        require(width >= 0 && height >= 0, NEGATIVE_SIZE)?;
        let limit = self.backend.limits.viewport_size;
        let rectangle = [x, y, width.min(limit), height.min(limit)];
        self.accumulation.cover(rectangle);
        self.set(Change::Viewport, |state| &mut state.viewport.rectangle, rectangle)
    }

    pub fn set_depth_range(&mut self, range: [f64; 2]) -> Outcome {
        self.set(
            Change::Viewport,
            |state| &mut state.viewport.depth_range,
            range.map(|end| end.clamp(0.0, 1.0)),
        )
    }

    pub fn set_clip_plane(&mut self, plane: GLenum, equation: [f32; 4]) -> Outcome {
        let (plane, equation) =
            (clip_plane(plane)?, self.matrices.plane_matrix() * Vec4::from(equation));
        self.set(Change::Clipping, |state| &mut state.transform.clip_planes[plane], equation)
    }

    pub fn get_clip_plane(&self, plane: GLenum) -> Outcome<Answer> {
        Ok(Answer::many(self.state.transform.clip_planes[clip_plane(plane)?].as_ref()))
    }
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
