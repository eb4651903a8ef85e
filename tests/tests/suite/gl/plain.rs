//! Points, wide lines and outlines spelled out from the specification, in calls that every driver
//! gets right. docs/drivers.md says which drivers get the direct calls wrong.

use compat_gl::*;
use glam::{DVec2, Vec2, Vec3};

/// Draws a `glBegin(GL_POINTS)` of `vertices`.
///
/// The plain way is a square bitmap for each, which lands on the pixels of section 3.3.1.
pub fn points(is_plain: bool, size: f32, vertices: impl FnOnce()) {
    let draw = || {
        glBegin(GL_POINTS);
        vertices();
        glEnd();
    };
    if !is_plain {
        glPointSize(size);
        return draw();
    }
    let buffer = ResultBuffer::new(4096);
    glFeedbackBuffer(4096, GL_3D_COLOR, &buffer);
    glRenderMode(GL_FEEDBACK);
    draw();
    let len = glRenderMode(GL_RENDER) as usize;

    // The size goes to the nearest whole number. A half may go either way, and we take it down.
    let side = (size - 0.5).ceil().max(1.0);
    let origin = (side - 1.0) / 2.0;
    for point in buffer.to_vec()[..len].chunks(8) {
        glColor4fv(&point[4..]);
        glWindowPos3fv(&point[1..4]);
        glBitmap(side as i32, side as i32, origin, origin, 0.0, 0.0, &[0xFF_u8; 128]);
    }
}

/// A place in the window, and the colour there.
pub type End = (Vec2, Vec3);

/// The specification moves a line that lies on the border of two pixels by the first of these.
pub const TIE_BREAKS: [[f64; 2]; 4] =
    [[-1e-5, -1e-10], [-1e-5, 1e-10], [1e-5, -1e-10], [1e-5, 1e-10]];

/// Draws a line of a whole `width` as section 3.4.2 does: a column of pixels across each pixel of a
/// thin line. Needs the pixel camera.
pub fn wide_line([(from, from_color), (to, to_color)]: [End; 2], width: i32, tie_break: [f64; 2]) {
    let [from, to] = [from, to].map(|end| end.as_dvec2());
    let span = to - from;
    let (major, minor) = if span.x.abs() >= span.y.abs() { (0, 1) } else { (1, 0) };
    // The last pixel is the driver's choice. We apply the diamond-exit rule to the centre line.
    let first_pixel_after = |end: DVec2| {
        let end = end + DVec2::from(TIE_BREAKS[0]);
        let (centre, step) = (end.floor() + 0.5, span[major].signum());
        let has_left = (end - centre).abs().element_sum() >= 0.5;
        let is_past = has_left && (end - centre)[major] * step > 0.0;
        (centre[major] + if is_past { step } else { 0.0 }).floor() as i32
    };
    let (mut pixel, end) = (first_pixel_after(from), first_pixel_after(to));
    let from = from + DVec2::from(tie_break);
    while pixel != end {
        let along = (f64::from(pixel) + 0.5 - from[major]) / span[major];
        let [mut low, mut high] = [[pixel; 2], [pixel + 1; 2]];
        low[minor] =
            (from[minor] + along * span[minor] - f64::from(width - 1) / 2.0).floor() as i32;
        high[minor] = low[minor] + width;
        glColor3fv(&from_color.lerp(to_color, along as f32).to_array());
        glRectiv(&low, &high);
        pixel += span[major].signum() as i32;
    }
}

/// The numbers of the vertices around each polygon of a primitive (section 2.6.1).
pub fn polygons(mode: GLenum, count: usize) -> Vec<Vec<usize>> {
    let each = |corners: usize, step: usize, polygon: fn(usize) -> Vec<usize>| {
        (0..=count - corners).step_by(step).map(polygon).collect()
    };
    match mode {
        GL_TRIANGLES => each(3, 3, |i| vec![i, i + 1, i + 2]),
        GL_TRIANGLE_STRIP => each(3, 1, |i| vec![i + i % 2, i + 1 - i % 2, i + 2]),
        GL_TRIANGLE_FAN => each(3, 1, |i| vec![0, i + 1, i + 2]),
        GL_QUADS => each(4, 4, |i| vec![i, i + 1, i + 2, i + 3]),
        GL_QUAD_STRIP => each(4, 2, |i| vec![i, i + 1, i + 3, i + 2]),
        _ => vec![(0..count).collect()],
    }
}

/// Draws, as lines, the edges of those polygons that start at a vertex with a true `flag`.
pub fn outlines(mode: GLenum, count: usize, flag: impl Fn(usize) -> bool, vertex: impl Fn(usize)) {
    glBegin(GL_LINES);
    for corners in polygons(mode, count) {
        let edges = corners.iter().zip(corners.iter().cycle().skip(1));
        edges.filter(|(from, _)| flag(**from)).flat_map(|(a, b)| [*a, *b]).for_each(&vertex);
    }
    glEnd();
}
