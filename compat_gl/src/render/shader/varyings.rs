//! What passes from the vertex shader to the fragment shader.

use compat_gl_shaders::{Stage, Varying};

use super::key::{Key, Pen, Stroke};
use crate::device::Capabilities;
use crate::render::geometry::Class;
use crate::slot;

pub fn sides(key: &Key) -> usize {
    if key.vertex.is_two_sided && key.shape.class == Class::Polygons { 2 } else { 1 }
}

/// How many varyings carry the distances from the clip planes, for the fragment shader to test.
pub fn clip_vectors(key: &Key, can: &Capabilities) -> usize {
    if can.clip_distances || !key.shape.is_raw() { 0 } else { key.vertex.clip_planes.div_ceil(4) }
}

/// The program's own, each with its number.
pub fn own(stage: Option<&Stage>) -> impl Iterator<Item = (usize, &Varying)> {
    stage.into_iter().flat_map(|stage| &stage.varyings).enumerate()
}

/// Where the software path carries each of them: a number among the spare units, and components.
pub fn carried(stage: &Stage) -> impl Iterator<Item = (usize, &'static str)> {
    let mut free = Vec::<usize>::new();
    stage.varyings.iter().map(move |&Varying { size, .. }| {
        let vector = free.iter().position(|free| *free >= size).unwrap_or(free.len());
        free.resize(free.len().max(vector + 1), 4);
        free[vector] -= size;
        (vector, &"xyzw"[4 - free[vector] - size..][..size])
    })
}

/// How many spare units that takes.
pub fn carried_vectors(stage: &Stage) -> usize {
    carried(stage).map(|(vector, _)| vector + 1).max().unwrap_or(0)
}

pub fn type_of(varying: &Varying) -> &'static str {
    ["float", "vec2", "vec3", "vec4"][varying.size - 1]
}

/// Those that the fragment shader does not read are plain globals: no linker drops them from separate stages.
pub fn declarations(
    key: &Key,
    fragment: Option<&Stage>,
    can: &Capabilities,
    direction: &str,
) -> String {
    let flat = if key.vertex.is_flat { "flat" } else { "" };
    let passed = |is_read: bool, qualifier| {
        if is_read { format!("{qualifier} {direction}") } else { String::new() }
    };
    let mut text = format!("{} float v_fog;\n", passed(key.fragment.reads_fog, ""));
    if !key.shape.is_raw() {
        let is_read = key.shape.stroke.is_none_or(|it| it.pen == Pen::Smooth);
        text += &format!("{} vec4 v_place;\n", passed(is_read, ""));
    }
    if let Some(Stroke { is_stippled, .. }) = key.shape.stroke {
        // Its start and span in the window. Then where its stipple starts, and if it is a back's.
        let [line, edge] =
            [is_stippled, is_stippled || fragment.is_some()].map(|it| passed(it, "flat"));
        text += &format!("{line} vec4 v_line;\n{edge} vec2 v_edge;\n");
    }
    if key.shape.points.are_smooth {
        // Its centre in the window, and its size.
        text += &format!("flat {direction} vec3 v_disc;\n");
    }
    text.extend((0..clip_vectors(key, can)).map(|i| format!("{direction} vec4 v_clip{i};\n")));
    for side in 0..sides(key) {
        let secondary = passed(key.fragment.adds_secondary || fragment.is_some(), flat);
        text += &format!(
            "{flat} {direction} vec4 v_primary{side};\n{secondary} vec4 v_secondary{side};\n"
        );
    }
    for unit in slot::members(key.units()) {
        text += &format!("{direction} vec4 v_coordinates{unit};\n");
    }
    for (number, varying) in own(fragment) {
        text += &format!("{direction} {} v_own{number};\n", type_of(varying));
    }
    text
}
