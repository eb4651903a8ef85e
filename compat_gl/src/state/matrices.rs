//! The matrix stacks, and the rest of the transformation state (table 6.9).

use glam::{Mat3A, Mat4, Vec4};

use super::group;
use crate::error::{Outcome, overflow, require, underflow};
use crate::slot::TEXTURE_UNITS;
use crate::types::*;

pub const MAX_CLIP_PLANES: usize = 8;
pub const MAX_MATRIX_DEPTH: usize = 32;
pub const MAX_TEXTURE_MATRIX_DEPTH: usize = 10;

group! {
    TransformState {
        matrix_mode: GLenum = GL_MODELVIEW,
        /// In eye space.
        clip_planes: [Vec4; MAX_CLIP_PLANES] = [Vec4::ZERO; MAX_CLIP_PLANES],
    }
}

group! {
    Viewport {
        rectangle: [i32; 4] = [0; 4],
        depth_range: [f64; 2] = [0.0, 1.0],
    }
}

impl Viewport {
    /// From clip coordinates to window coordinates, keeping `w`.
    #[inline]
    pub fn project(&self, clip: Vec4) -> Vec4 {
        let [x, y, width, height] = self.rectangle.map(|value| value as f32);
        let [near, far] = self.depth_range.map(|value| value as f32);
        let half = Vec4::new(width, height, far - near, 0.0) * 0.5;
        clip * clip.w.recip() * half + (half + Vec4::new(x, y, near, clip.w))
    }
}

pub struct MatrixStack {
    pub top: Mat4,
    below: Vec<Mat4>,
    max_depth: usize,
}

impl MatrixStack {
    fn new(max_depth: usize) -> Self {
        Self { top: Mat4::IDENTITY, below: vec![], max_depth }
    }

    pub fn depth(&self) -> usize {
        self.below.len() + 1
    }

    pub fn push(&mut self) -> Outcome {
        require(self.depth() < self.max_depth, overflow("the matrix stack is full"))?;
        self.below.push(self.top);
        Ok(())
    }

    /// Removes the matrix that is to become the top.
    pub fn take_saved(&mut self) -> Outcome<Mat4> {
        self.below.pop().ok_or(underflow("no matrix was pushed on this stack"))
    }
}

pub struct Matrices {
    pub modelview: MatrixStack,
    pub projection: MatrixStack,
    pub texture: [MatrixStack; TEXTURE_UNITS],
}

impl Default for Matrices {
    fn default() -> Self {
        Self {
            modelview: MatrixStack::new(MAX_MATRIX_DEPTH),
            projection: MatrixStack::new(MAX_MATRIX_DEPTH),
            texture: std::array::from_fn(|_| MatrixStack::new(MAX_TEXTURE_MATRIX_DEPTH)),
        }
    }
}

impl Matrices {
    /// Carries planes from object space to eye space. A singular matrix leaves them as they are.
    pub fn plane_matrix(&self) -> Mat4 {
        let modelview = self.modelview.top;
        if modelview.determinant() == 0.0 {
            Mat4::IDENTITY
        } else {
            modelview.inverse().transpose()
        }
    }

    #[inline]
    pub fn normal_matrix(&self) -> Mat3A {
        let modelview = self.modelview.top;
        if modelview.row(3) != Vec4::W {
            return Mat3A::from_mat4(self.plane_matrix());
        }
        let Mat3A { x_axis: x, y_axis: y, z_axis: z } = Mat3A::from_mat4(modelview);
        let cofactors = Mat3A::from_cols(y.cross(z), z.cross(x), x.cross(y));
        match x.dot(cofactors.x_axis) {
            0.0 => Mat3A::IDENTITY,
            determinant => cofactors * determinant.recip(),
        }
    }
}
