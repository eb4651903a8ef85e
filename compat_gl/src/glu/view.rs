//! Projections and cameras.
//!
//! The formulas are those of the reference pages. The tests hold their rounding to what libGLU is
//! seen to send, so that a port sends its original's numbers.

use std::f64::consts::PI;

use glam::{DMat4, DVec2, Mat3, Mat4, Vec3, dvec3, dvec4};

use crate::api::watch::library_call;
use crate::{GLdouble, glMultMatrixd, glMultMatrixf, glOrtho, glTranslated};

/// Multiplies the current matrix by a perspective projection, `fovy` degrees high.
///
/// Does nothing if there is no such matrix, as when `fovy` or `aspect` is zero or the planes coincide.
#[track_caller]
pub fn gluPerspective(fovy: GLdouble, aspect: GLdouble, zNear: GLdouble, zFar: GLdouble) {
    library_call!(gluPerspective(fovy, aspect, zNear, zFar));
    if let Some(matrix) = perspective(fovy, aspect, zNear, zFar) {
        glMultMatrixd(&matrix.to_cols_array());
    }
}

/// Multiplies the current matrix by a flat projection of a rectangle, with depths from -1 to 1.
#[track_caller]
pub fn gluOrtho2D(left: GLdouble, right: GLdouble, bottom: GLdouble, top: GLdouble) {
    library_call!(gluOrtho2D(left, right, bottom, top));
    glOrtho(left, right, bottom, top, -1.0, 1.0);
}

/// Multiplies the current matrix by the view from the eye towards the center.
#[track_caller]
#[expect(clippy::too_many_arguments, reason = "the signature is C's")]
pub fn gluLookAt(
    eyeX: GLdouble,
    eyeY: GLdouble,
    eyeZ: GLdouble,
    centerX: GLdouble,
    centerY: GLdouble,
    centerZ: GLdouble,
    upX: GLdouble,
    upY: GLdouble,
    upZ: GLdouble,
) {
    library_call!(gluLookAt(eyeX, eyeY, eyeZ, centerX, centerY, centerZ, upX, upY, upZ));
    let forward = dvec3(centerX - eyeX, centerY - eyeY, centerZ - eyeZ);
    glMultMatrixf(&facing(forward.as_vec3(), dvec3(upX, upY, upZ).as_vec3()).to_cols_array());
    glTranslated(-eyeX, -eyeY, -eyeZ);
}

fn perspective(fovy: f64, aspect: f64, near: f64, far: f64) -> Option<DMat4> {
    let edge = DVec2::from_angle(fovy / 2.0 * PI / 180.0);
    let focal_length = edge.x / edge.y;
    // Takes z = -near to -1 and z = -far to 1, after the division by w = -z.
    let [slope, offset] = [far + near, 2.0 * far * near].map(|term| term / (near - far));
    let mut matrix = DMat4::from_diagonal(dvec4(focal_length / aspect, focal_length, slope, 0.0));
    (matrix.z_axis.w, matrix.w_axis.z) = (-1.0, offset);
    Some(matrix).filter(DMat4::is_finite)
}

fn facing(forward: Vec3, up: Vec3) -> Mat4 {
    // `Vec3::normalize` multiplies by a reciprocal, which rounds differently.
    let unit = |vector: Vec3| match vector.length() {
        0.0 => vector,
        length => vector / length,
    };
    let forward = unit(forward);
    let side = unit(forward.cross(up));
    Mat4::from_mat3(Mat3::from_cols(side, side.cross(forward), -forward).transpose())
}

#[cfg(test)]
mod tests {
    use glam::vec3;

    use super::*;

    // The expected numbers are those that libGLU 9.0.2 sends.

    #[test]
    fn perspective_is_libglus() {
        let matrix = perspective(54.0, 4.0 / 3.0, 1.0, 1000.0).unwrap();
        assert_eq!(matrix.x_axis, dvec4(1.4719578791288632, 0.0, 0.0, 0.0));
        assert_eq!(matrix.y_axis, dvec4(0.0, 1.9626105055051508, 0.0, 0.0));
        assert_eq!(matrix.z_axis, dvec4(0.0, 0.0, -1.002002002002002, -1.0));
        assert_eq!(matrix.w_axis, dvec4(0.0, 0.0, -2.002002002002002, 0.0));
    }

    #[test]
    fn look_at_is_libglus() {
        let matrix = facing(vec3(-20.7, -9.0, 6.3), vec3(0.1, 1.0, 0.0));
        assert_eq!(matrix.x_axis.truncate(), vec3(-0.30306438, -0.3576534, 0.88330966));
        assert_eq!(matrix.y_axis.truncate(), vec3(0.030306438, 0.92281574, 0.38404766));
        assert_eq!(matrix.z_axis.truncate(), vec3(-0.95248806, 0.14316113, -0.26883337));
    }

    #[test]
    fn degenerate_views_make_no_infinities() {
        assert_eq!(perspective(0.0, 1.0, 1.0, 2.0), None);
        assert_eq!(perspective(45.0, 0.0, 1.0, 2.0), None);
        assert_eq!(perspective(45.0, 1.0, 2.0, 2.0), None);
        assert!(facing(Vec3::Y, Vec3::Y).is_finite() && facing(Vec3::ZERO, Vec3::Y).is_finite());
    }
}
