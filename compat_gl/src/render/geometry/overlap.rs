//! Sorts shapes into as few groups of one kind as their overlaps allow.
//!
//! Shapes that share no pixel can be drawn in either order. So a shape may join an earlier group of
//! its kind, unless it touches a shape of a group that comes after that one.

use glam::{Vec2, Vec4, Vec4Swizzles};

const CELLS: usize = 64;
/// In pixels: more than rounding, multisampling or smoothing can add to a polygon.
const MARGIN: f32 = 2.0;

/// A rectangle in normalized device coordinates.
#[derive(Clone, Copy)]
pub struct Bounds {
    low: Vec2,
    high: Vec2,
}

impl Bounds {
    pub const NOTHING: Self = Self { low: Vec2::INFINITY, high: Vec2::NEG_INFINITY };
    pub const EVERYTHING: Self = Self { low: Vec2::NEG_INFINITY, high: Vec2::INFINITY };

    /// A polygon with a corner behind the eye may reach anywhere.
    #[inline]
    pub fn including(self, clip: Vec4) -> Self {
        let point = clip.xy() / clip.w;
        match clip.w > 0.0 && point.is_finite() {
            true => Self { low: self.low.min(point), high: self.high.max(point) },
            false => Self::EVERYTHING,
        }
    }
}

#[derive(Default)]
pub struct Groups {
    /// For each cell of the viewport, the last group that touches it.
    last: Vec<[u16; CELLS]>,
    /// For each kind, its groups.
    of_kind: Vec<Vec<u16>>,
    count: u16,
    margin: Vec2,
}

impl Groups {
    /// Forgets all shapes. `viewport` is its size in pixels.
    pub fn start(&mut self, viewport: Vec2) {
        self.last.clear();
        self.last.resize(CELLS, [0; CELLS]);
        self.of_kind.iter_mut().for_each(Vec::clear);
        self.count = 0;
        self.margin = 2.0 * MARGIN / viewport.max(Vec2::ONE);
    }

    /// Adds one of at most 65,535 shapes, and gives its group. Groups are to be drawn by rising
    /// number, and the shapes of one in the order in which they came.
    pub fn place(&mut self, kind: u8, bounds: Bounds) -> u16 {
        let cell = |at: f32| (((at + 1.0) * (CELLS / 2) as f32) as usize).min(CELLS - 1);
        let (low, high) = (bounds.low - self.margin, bounds.high + self.margin);
        let span = |low, high| cell(low)..(cell(high) + 1).max(cell(low));
        let (columns, rows) = (span(low.x, high.x), &mut self.last[span(low.y, high.y)]);

        let touched = rows.iter().flat_map(|row| &row[columns.clone()]);
        let earliest = touched.copied().fold(0, u16::max);
        if self.of_kind.len() <= kind.into() {
            self.of_kind.resize(usize::from(kind) + 1, vec![]);
        }
        let own = &mut self.of_kind[usize::from(kind)];
        let open = own.iter().rev().take_while(|group| **group >= earliest).last().copied();
        let group = open.unwrap_or_else(|| {
            own.push(self.count);
            self.count += 1;
            self.count - 1
        });
        rows.iter_mut().for_each(|row| row[columns.clone()].fill(group));
        group
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shape_joins_its_kind_unless_another_lies_between() {
        let mut groups = Groups::default();
        groups.start(Vec2::splat(640.0));
        let at = |x: f32| Bounds::NOTHING.including(Vec4::new(x, 0.0, 0.0, 1.0));
        let behind = Bounds::NOTHING.including(Vec4::new(0.9, 0.9, 0.0, -1.0));
        let shapes = [(0, at(-0.5)), (1, at(0.0)), (0, at(0.5)), (0, at(0.0)), (1, behind)];
        assert_eq!(shapes.map(|(kind, bounds)| groups.place(kind, bounds)), [0, 1, 0, 2, 3]);
    }
}
