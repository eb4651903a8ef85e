//! Finds what is no error, but is hardly ever meant and leaves the screen black.

use glam::{Mat4, Vec3};

use super::Emulator;
use crate::error::{Error, Outcome, mistake};
use crate::state::{EMISSION, Lighting};

/// The command that pushes each of `stack_depths`, and what to say if that stack keeps growing.
pub const STACK_NAMES: [(&str, &str); 5] = [
    ("glPushMatrix", "the modelview stack grows each frame: a glPopMatrix is missing"),
    ("glPushMatrix", "the projection stack grows each frame: a glPopMatrix is missing"),
    ("glPushMatrix", "a texture matrix stack grows each frame: a glPopMatrix is missing"),
    ("glPushAttrib", "the attribute stack grows each frame: a glPopAttrib is missing"),
    ("glPushClientAttrib", "the client stack grows each frame: a glPopClientAttrib is missing"),
];

impl Emulator {
    /// Leaves it for the debug report on the current call.
    #[cold]
    pub fn complain(&mut self, error: Error) {
        if let Some(complaints) = self.complaints.as_mut().filter(|all| !all.contains(&error)) {
            complaints.push(error);
        }
    }

    pub fn stack_depths(&self) -> [usize; STACK_NAMES.len()] {
        let matrices = &self.matrices;
        [
            matrices.modelview.depth(),
            matrices.projection.depth(),
            matrices.texture.iter().map(|stack| stack.depth()).sum(),
            self.attribute_stack.len(),
            self.client_stack.len(),
        ]
    }

    #[inline]
    pub(super) fn check_drawing(&mut self) {
        if self.complaints.is_some() && self.feedback.is_rendering() {
            self.check_lights();
            self.check_textures();
        }
    }

    /// Emission or a chosen ambient light shows that no light is wanted.
    #[cold]
    fn check_lights(&mut self) {
        let (enabled, lighting) = (&self.state.enabled, &self.state.lighting);
        let glows = lighting.materials[0].colors[EMISSION].truncate() != Vec3::ZERO
            || self.state.tracked_colors()[0][EMISSION]
            || lighting.ambient != Lighting::default().ambient;
        if enabled.lighting && !enabled.lights.contains(&true) && !glows {
            self.complain(mistake(
                "GL_LIGHTING is on but no light is, so all is dark: call glEnable(GL_LIGHT0)",
            ));
        }
    }

    #[cold]
    fn check_textures(&mut self) {
        if self.uses_texture_without_mipmaps() {
            self.complain(mistake(
                "the texture is ignored, since its filter needs mipmaps that it lacks: set \
                 GL_TEXTURE_MIN_FILTER to GL_LINEAR, or use gluBuild2DMipmaps",
            ));
        }
    }

    /// `gluPerspective` makes this matrix from a near distance of zero, where `glFrustum` refuses.
    pub fn multiply_given_matrix(&mut self, matrix: Mat4) -> Outcome {
        let Mat4 { z_axis, w_axis, .. } = matrix;
        if [z_axis.z, z_axis.w, w_axis.z, w_axis.w] == [-1.0, -1.0, 0.0, 0.0] {
            self.complain(mistake(
                "the near plane is zero, so everything gets the same depth: make zNear positive",
            ));
        }
        self.multiply_matrix(matrix)
    }
}
