//! Between object and window coordinates, and picking.

use glam::{DMat4, DVec2, DVec3, DVec4, dvec2, dvec3};

use crate::api::watch::library_call;
use crate::calls::Value;
use crate::{GLboolean, GLdouble, GLint, glScalef, glTranslatef};

/// Maps a point in object coordinates to the window, with a depth from 0 to 1.
///
/// Returns `false` and writes nothing if the point lies in the plane of the eye.
#[expect(clippy::too_many_arguments, reason = "the signature is C's")]
pub fn gluProject(
    objX: GLdouble,
    objY: GLdouble,
    objZ: GLdouble,
    model: &[GLdouble; 16],
    proj: &[GLdouble; 16],
    view: &[GLint; 4],
    winX: &mut GLdouble,
    winY: &mut GLdouble,
    winZ: &mut GLdouble,
) -> GLboolean {
    let eye = DMat4::from_cols_array(model) * dvec3(objX, objY, objZ).extend(1.0);
    let clip = DMat4::from_cols_array(proj) * eye;
    if clip.w == 0.0 {
        return false;
    }
    let (corner, size) = corner_and_size(view);
    let unit = clip.truncate() / clip.w * 0.5 + 0.5;
    (*winX, *winY, *winZ) = (unit * size.extend(1.0) + corner.extend(0.0)).into();
    true
}

/// Maps a point in the window, with a depth from 0 to 1, to object coordinates.
///
/// Returns `false` and writes nothing if the matrices have no inverse or the point is at infinity.
///
/// ```
/// # use compat_gl::*;
/// # let (mouse_x, mouse_y) = (10, 20);
/// let (mut model, mut proj, mut view) = ([0.0; 16], [0.0; 16], [0; 4]);
/// glGetDoublev(GL_MODELVIEW_MATRIX, &mut model);
/// glGetDoublev(GL_PROJECTION_MATRIX, &mut proj);
/// glGetIntegerv(GL_VIEWPORT, &mut view);
///
/// let (win_x, win_y) = (f64::from(mouse_x), f64::from(view[3] - 1 - mouse_y));
/// let (mut x, mut y, mut z) = (0.0, 0.0, 0.0);
/// gluUnProject(win_x, win_y, 0.0, &model, &proj, &view, &mut x, &mut y, &mut z);
/// ```
#[expect(clippy::too_many_arguments, reason = "the signature is C's")]
pub fn gluUnProject(
    winX: GLdouble,
    winY: GLdouble,
    winZ: GLdouble,
    model: &[GLdouble; 16],
    proj: &[GLdouble; 16],
    view: &[GLint; 4],
    objX: &mut GLdouble,
    objY: &mut GLdouble,
    objZ: &mut GLdouble,
) -> GLboolean {
    unproject(dvec3(winX, winY, winZ), 1.0, model, proj, view)
        .map(|object| (*objX, *objY, *objZ) = (object.truncate() / object.w).into())
        .is_some()
}

/// [`gluUnProject`] for a depth range of its own and a clip w other than 1, as feedback returns
/// them. The result is not divided by `objW`.
#[expect(clippy::too_many_arguments, reason = "the signature is C's")]
pub fn gluUnProject4(
    winX: GLdouble,
    winY: GLdouble,
    winZ: GLdouble,
    clipW: GLdouble,
    model: &[GLdouble; 16],
    proj: &[GLdouble; 16],
    view: &[GLint; 4],
    nearVal: GLdouble,
    farVal: GLdouble,
    objX: &mut GLdouble,
    objY: &mut GLdouble,
    objZ: &mut GLdouble,
    objW: &mut GLdouble,
) -> GLboolean {
    let depth = (winZ - nearVal) / (farVal - nearVal);
    unproject(dvec3(winX, winY, depth), clipW, model, proj, view)
        .map(|object| (*objX, *objY, *objZ, *objW) = object.into())
        .is_some()
}

/// Multiplies the current matrix so that a small region of the window fills the viewport.
///
/// The region is centred on `x` and `y`, which count from the lower left corner. Call this before
/// setting the projection. Does nothing if the region is empty.
#[track_caller]
pub fn gluPickMatrix(
    x: GLdouble,
    y: GLdouble,
    delX: GLdouble,
    delY: GLdouble,
    viewport: &[GLint; 4],
) {
    library_call!(gluPickMatrix(x, y, delX, delY, Value::list(viewport)));
    if delX <= 0.0 || delY <= 0.0 {
        return;
    }
    let ((corner, size), region) = (corner_and_size(viewport), dvec2(delX, delY));
    let shift = ((size - 2.0 * (dvec2(x, y) - corner)) / region).as_vec2();
    let scale = (size / region).as_vec2();
    glTranslatef(shift.x, shift.y, 0.0);
    glScalef(scale.x, scale.y, 1.0);
}

fn unproject(
    window: DVec3,
    clip_w: f64,
    model: &[f64; 16],
    proj: &[f64; 16],
    view: &[GLint; 4],
) -> Option<DVec4> {
    let (corner, size) = corner_and_size(view);
    let device = (window - corner.extend(0.0)) / size.extend(1.0) * 2.0 - 1.0;
    let inverse = (DMat4::from_cols_array(proj) * DMat4::from_cols_array(model)).try_inverse()?;
    Some(inverse * device.extend(clip_w)).filter(|object| object.w != 0.0)
}

fn corner_and_size(viewport: &[GLint; 4]) -> (DVec2, DVec2) {
    let [x, y, width, height] = viewport.map(f64::from);
    (dvec2(x, y), dvec2(width, height))
}
