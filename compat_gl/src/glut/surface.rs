//! How the shapes hand their vertices to OpenGL.

use glam::{Vec2, Vec3};

use crate::*;

#[derive(Clone, Copy)]
pub(super) struct Vertex {
    pub position: Vec3,
    pub normal: Vec3,
    pub texture: Option<Vec2>,
}

impl Vertex {
    pub fn new(position: Vec3, normal: Vec3) -> Self {
        Self { position, normal, texture: None }
    }
}

/// freeglut draws from arrays, so a program's current normal and texture coordinates outlast a shape.
#[track_caller]
pub(super) fn keeping_current_values(draw: impl FnOnce()) {
    glPushAttrib(GL_CURRENT_BIT);
    draw();
    glPopAttrib();
}

pub(super) fn primitive(mode: GLenum, vertices: impl IntoIterator<Item = Vertex>) {
    glBegin(mode);
    for Vertex { position, normal, texture } in vertices {
        if let Some(texture) = texture {
            glTexCoord2f(texture.x, texture.y);
        }
        glNormal3f(normal.x, normal.y, normal.z);
        glVertex3f(position.x, position.y, position.z);
    }
    glEnd();
}
