//! State of rasterization (tables 6.13 and 6.14).

use super::{State, group, sides_of};
use crate::types::*;

/// The widest line and the largest point, in pixels.
pub const MAX_WIDTH: f32 = 255.0;
/// The unit of a polygon's offset: two steps of a 24-bit depth buffer.
pub const DEPTH_UNIT: f32 = 2.0 / (1 << 24) as f32;

group! {
    Point {
        size: f32 = 1.0,
        min: f32 = 0.0,
        max: f32 = MAX_WIDTH,
        fade_threshold: f32 = 1.0,
        attenuation: [f32; 3] = [1.0, 0.0, 0.0],
        sprite_origin: GLenum = GL_UPPER_LEFT,
        /// The units whose coordinates a sprite replaces, as bits.
        replaced: u8 = 0,
    }
}

impl Point {
    pub fn is_attenuated(&self) -> bool {
        self.attenuation != Self::default().attenuation
    }

    /// Drivers take the distance along the view axis.
    pub fn size_at(&self, distance: f32) -> f32 {
        let [constant, linear, quadratic] = self.attenuation;
        let size = self.size / (constant + distance * (linear + distance * quadratic)).sqrt();
        size.max(self.min).min(self.max).min(MAX_WIDTH)
    }
}

group! {
    Line {
        width: f32 = 1.0,
        stipple_factor: i32 = 1,
        stipple_pattern: u16 = u16::MAX,
    }
}

/// The size of a point that is not antialiased. Halves go down, as in Mesa.
pub fn whole_size(size: f32) -> f32 {
    (size - 0.5).ceil().clamp(1.0, MAX_WIDTH)
}

/// The width of a line that is not antialiased.
pub fn whole_width(width: f32) -> f32 {
    width.round().clamp(1.0, MAX_WIDTH)
}

group! {
    Polygon {
        cull_face: GLenum = GL_BACK,
        front_face: GLenum = GL_CCW,
        /// Front and back.
        modes: [GLenum; 2] = [GL_FILL; 2],
        /// Factor and units.
        offset: [f32; 2] = [0.0; 2],
    }
}

group! {
    Stipple {
        /// Bottom row first, with the leftmost pixel in the lowest bit.
        rows: [u32; 32] = [u32::MAX; 32],
    }
}

group! {
    Multisample {
        coverage: f32 = 1.0,
        invert: bool = false,
    }
}

impl State {
    /// Sprites keep their fractions.
    pub fn drawn_point_size(&self, size: f32) -> f32 {
        if self.enabled.point_sprite { size.clamp(1.0, MAX_WIDTH) } else { whole_size(size) }
    }

    pub fn smooths_points(&self) -> bool {
        self.enabled.point_smooth && !self.enabled.point_sprite
    }

    /// The mode of front and of back faces, unless they are culled.
    pub fn face_modes(&self) -> [Option<GLenum>; 2] {
        let is_culled = sides_of(self.polygon.cull_face).map(|side| side && self.enabled.cull_face);
        [0, 1].map(|side| (!is_culled[side]).then_some(self.polygon.modes[side]))
    }

    /// The mode of all faces that show, unless it differs between them.
    pub fn common_face_mode(&self) -> Option<GLenum> {
        match self.face_modes() {
            [Some(front), Some(back)] => (front == back).then_some(front),
            [front, back] => front.or(back).or(Some(GL_FILL)),
        }
    }

    /// Whether polygons that are drawn as lines or points are offset in that mode.
    pub fn offsets(&self, mode: GLenum) -> bool {
        (mode == GL_LINE && self.enabled.offset_line)
            || (mode == GL_POINT && self.enabled.offset_point)
    }

    /// Whether fragments are only summed, so that their order cannot show.
    pub fn only_adds(&self) -> bool {
        let (enabled, [color, old_color, alpha, old_alpha]) =
            (&self.enabled, self.color.blend_factors);
        let is_own = |factor| !(GL_DST_ALPHA..=GL_SRC_ALPHA_SATURATE).contains(&factor);
        enabled.blend
            && self.color.blend_equations == [GL_FUNC_ADD; 2]
            && [old_color, old_alpha] == [GL_ONE; 2]
            && is_own(color)
            && is_own(alpha)
            && !(enabled.color_logic_op
                || enabled.stencil_test
                || (enabled.depth_test && self.depth.mask))
    }

    pub fn stipples_lines(&self) -> bool {
        self.enabled.line_stipple && self.line.stipple_pattern != u16::MAX
    }
}
