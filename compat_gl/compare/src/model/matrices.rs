//! Matrices that remember the calls that made them.

use std::rc::Rc;

use compat_gl::{GLUT_STROKE_MONO_ROMAN, GLUT_STROKE_ROMAN, glutStrokeWidthf};
use glam::{DMat4, DVec3, DVec4};

use super::Call;
use crate::rounding::{RELATIVE, largest};

/// A program may turn one matrix for ever, so only this many of its last steps are sure to be kept.
const KEPT_STEPS: usize = 64;

#[derive(Clone, Default)]
pub struct Matrix(Option<Rc<Step>>);

/// A call that loads or multiplies.
pub struct Step {
    pub call: Rc<Call>,
    pub factor: DMat4,
    product: DMat4,
    earlier: Matrix,
    number: usize,
}

impl Matrix {
    pub fn value(&self) -> DMat4 {
        self.0.as_ref().map_or(DMat4::IDENTITY, |step| step.product)
    }

    /// The steps since it was last loaded, with that one first.
    pub fn steps(&self) -> Vec<&Step> {
        let mut steps =
            Vec::from_iter(std::iter::successors(self.0.as_deref(), |it| it.earlier.0.as_deref()));
        steps.reverse();
        steps
    }

    /// The matrix after a call, if that changes matrices.
    pub fn after(&self, call: &Rc<Call>) -> Option<Self> {
        let factor = factor(call)?;
        let earlier =
            if call.family.starts_with("glLoad") { Self::default() } else { self.shortened() };
        let product = earlier.value() * factor;
        Some(earlier.then(call.clone(), factor, product))
    }

    fn then(self, call: Rc<Call>, factor: DMat4, product: DMat4) -> Self {
        let number = self.0.as_ref().map_or(1, |step| step.number + 1);
        Self(Some(Rc::new(Step { call, factor, product, earlier: self, number })))
    }

    fn shortened(&self) -> Self {
        if self.0.as_ref().is_none_or(|step| step.number < 4 * KEPT_STEPS) {
            return self.clone();
        }
        let kept = self.steps().split_off(3 * KEPT_STEPS);
        kept.iter()
            .fold(Self::default(), |new, it| new.then(it.call.clone(), it.factor, it.product))
    }

    /// Rounding adds up, so matrices also agree if each of their steps does.
    pub fn is_close(&self, other: &Self) -> bool {
        are_close(self.value(), other.value()) || {
            let (own, others) = (self.steps(), other.steps());
            let is_whole = own.first().is_some_and(|first| first.factor == first.product);
            is_whole
                && own.len() == others.len()
                && own.iter().zip(others).all(|(a, b)| a.call.means_the_same(&b.call))
        }
    }
}

/// Each column is rounded like its largest entry.
pub fn are_close(a: DMat4, b: DMat4) -> bool {
    let mut columns = a.to_cols_array_2d().into_iter().zip(b.to_cols_array_2d());
    columns.all(|(a, b)| {
        let slack = RELATIVE * largest(&a);
        a.into_iter()
            .zip(b)
            .all(|(a, b)| (a - b).abs() <= slack || a == b || (a.is_nan() && b.is_nan()))
    })
}

/// As the specifications of OpenGL, GLU and GLUT define it.
fn factor(call: &Call) -> Option<DMat4> {
    let vector = |first: usize| DVec3::from_slice(&call.vector(first));
    Some(match (&*call.family, &call.numbers[..]) {
        ("glLoadIdentity", _) => DMat4::IDENTITY,
        ("glLoadMatrix" | "glMultMatrix", entries) => {
            DMat4::from_cols_array(entries.try_into().ok()?)
        }
        ("glLoadTransposeMatrix" | "glMultTransposeMatrix", entries) => {
            DMat4::from_cols_array(entries.try_into().ok()?).transpose()
        }
        ("glTranslate", _) => DMat4::from_translation(vector(0)),
        ("glutStrokeCharacter", _) => {
            let is_mono =
                call.words().any(|font| font.to_string() == GLUT_STROKE_MONO_ROMAN.to_string());
            let font = if is_mono { GLUT_STROKE_MONO_ROMAN } else { GLUT_STROKE_ROMAN };
            DMat4::from_translation(
                DVec3::X * f64::from(glutStrokeWidthf(font, char::from_u32(call.constant(0))?)),
            )
        }
        ("glScale", _) => DMat4::from_scale(vector(0)),
        ("glRotate", [degrees, ..]) => {
            let turn = |axis| DMat4::from_axis_angle(axis, degrees.to_radians());
            vector(1).try_normalize().map_or(DMat4::IDENTITY, turn)
        }
        ("glOrtho", &[left, right, bottom, top, near, far]) => {
            ortho([left, bottom, -near], [right, top, -far])
        }
        ("gluOrtho2D", &[left, right, bottom, top]) => {
            ortho([left, bottom, 1.0], [right, top, -1.0])
        }
        ("glFrustum", &[left, right, bottom, top, near, far]) => {
            frustum([left, right, bottom, top], near, far)
        }
        ("gluPerspective", &[degrees, aspect, near, far]) => {
            let top = (degrees.to_radians() / 2.0).tan();
            let mut lens = frustum([-1.0, 1.0, -1.0, 1.0], near, far);
            (lens.x_axis.x, lens.y_axis.y) = (1.0 / (top * aspect), 1.0 / top);
            lens
        }
        ("gluLookAt", _) => {
            let ahead = (vector(3) - vector(0)).normalize_or_zero();
            let side = ahead.cross(vector(6)).normalize_or_zero();
            let [x, y, z] = [side, side.cross(ahead), -ahead].map(|row| row.extend(0.0));
            DMat4::from_cols(x, y, z, DVec4::W).transpose() * DMat4::from_translation(-vector(0))
        }
        ("gluPickMatrix", &[x, y, width, height, left, bottom, across, up]) => {
            let corner = |side: f64| {
                let (x, y) = (x + side * width / 2.0, y + side * height / 2.0);
                [2.0 * (x - left) / across - 1.0, 2.0 * (y - bottom) / up - 1.0, side]
            };
            ortho(corner(-1.0), corner(1.0))
        }
        _ => return None,
    })
}

/// Takes one corner of a box to (-1, -1, -1), and the other to (1, 1, 1).
fn ortho(low: [f64; 3], high: [f64; 3]) -> DMat4 {
    let (low, high) = (DVec3::from(low), DVec3::from(high));
    DMat4::from_scale(2.0 / (high - low)) * DMat4::from_translation(-(low + high) / 2.0)
}

fn frustum([left, right, bottom, top]: [f64; 4], near: f64, far: f64) -> DMat4 {
    let (width, height, depth) = (right - left, top - bottom, far - near);
    DMat4::from_cols(
        DVec4::X * 2.0 * near / width,
        DVec4::Y * 2.0 * near / height,
        DVec4::new((right + left) / width, (top + bottom) / height, -(far + near) / depth, -1.0),
        DVec4::Z * -2.0 * far * near / depth,
    )
}
