//! What a camera sees, and how sharply.

use compat_gl::*;
use glam::camera::rh::proj::opengl::perspective;
use glam::{Mat4, Vec3, Vec4};

use crate::Size;

/// A perspective projection onto a window.
#[derive(Clone, Copy, Debug)]
pub struct Lens {
    projection: Mat4,
    /// The pixels that a unit covers at a distance of one, in the middle of the picture.
    focal_length: f32,
    far: f32,
}

impl Lens {
    /// `field_of_view` is vertical, in degrees.
    pub fn new(size: Size, field_of_view: f32, near: f32, far: f32) -> Self {
        let projection = perspective(field_of_view.to_radians(), size.aspect() as f32, near, far);
        Self { projection, focal_length: projection.y_axis.y * size.height as f32 / 2.0, far }
    }

    /// Replaces the projection matrix, then selects the model-view matrix.
    pub fn apply(&self) {
        glMatrixMode(GL_PROJECTION);
        glLoadMatrixf(&self.projection.to_cols_array());
        glMatrixMode(GL_MODELVIEW);
    }
}

/// A camera, and the error that it may be shown.
#[derive(Clone, Copy, Debug)]
pub struct View {
    pub(super) eye: Vec3,
    /// The error allowed for each unit of distance.
    slack: f32,
    focal_length: f32,
    /// Left, right, bottom, top and far. Their insides are positive.
    sides: [Vec4; 5],
}

impl View {
    /// `camera` leads from the land's space to the eye's, by a turn and a shift.
    ///
    /// No point is drawn further above or below its true place than would cover `tolerance` pixels
    /// at its distance, in the middle of the picture. 0 draws every triangle in view.
    pub fn new(camera: Mat4, lens: Lens, tolerance: f32) -> Self {
        let [x, y, w] = [0, 1, 3].map(|row| (lens.projection * camera).row(row));
        Self {
            eye: camera.inverse().w_axis.truncate(),
            slack: tolerance.max(0.0) / lens.focal_length,
            focal_length: lens.focal_length,
            sides: [w + x, w - x, w + y, w - y, Vec4::W * lens.far - w],
        }
    }

    /// The error that will do for all of a box.
    pub(super) fn allowance(&self, bounds: [Vec3; 2]) -> f32 {
        self.slack * self.distance_to(bounds)
    }

    /// The same for lit vertices. From above it is less, since their shading shows it.
    pub(super) fn least_allowance(&self, [low, high]: [Vec3; 2]) -> f32 {
        let distance = self.distance_to([low, high]);
        self.slack * (distance - (self.eye.y - low.y).min(0.4 * distance).max(0.0))
    }

    /// No point of a box is drawn further off than this.
    pub(super) fn most_allowance(&self, [low, high]: [Vec3; 2]) -> f32 {
        self.slack * (self.distance_to([low, high]) + low.distance(high))
    }

    /// The length of a texel that is sharp enough for all of a box.
    pub(super) fn texel_at(&self, bounds: [Vec3; 2]) -> f32 {
        const PIXELS: f32 = 0.7;
        PIXELS * self.distance_to(bounds) / self.focal_length
    }

    fn distance_to(&self, [low, high]: [Vec3; 2]) -> f32 {
        self.eye.distance(self.eye.max(low).min(high))
    }

    pub(super) fn may_see(&self, [low, high]: [Vec3; 2]) -> bool {
        self.sides.iter().all(|side| {
            let innermost = Vec3::select(side.truncate().cmpgt(Vec3::ZERO), high, low);
            side.dot(innermost.extend(1.0)) >= 0.0
        })
    }
}
