//! Writes a fragment shader: the fixed stage or the program's own, and what follows either.

use compat_gl_shaders::Stage;

use super::key::{Key, Pen, Shape, Source};
use super::varyings::{self, clip_vectors, sides};
use super::{Stages, environment, sampling};
use crate::device::{Capabilities, sums_reader};
use crate::render::geometry::Class;
use crate::render::logic_ops::Paint;
use crate::render::user::VERTEX;
use crate::slot;
use crate::types::*;

pub fn fragment_shader(key: &Key, [vertex, own]: Stages, can: &Capabilities) -> String {
    if key.shape.source == Source::Captured {
        return "void main() {}".into();
    }
    let mut head = format!(
        "{}uniform vec4 u_fragment[{}], u_stipple[32];\n{}{}",
        varyings::declarations(key, own, can, "in"),
        2 + 2 * key.fragment.units.last().map_or(0, |last| last.unit + 1),
        include_str!("fragment.glsl"),
        sampling::helpers(key),
    );
    if !coverage(key.shape).is_empty() || !key.has_vertex_stage() {
        head += concat!(include_str!("raster.glsl"), include_str!("shapes.glsl"));
    }
    if key.shape.source == Source::Sums {
        head += sums_reader(can);
    }
    let mut main = inputs(key);
    match own {
        Some(own) => {
            head += &frame(key, own, vertex.map_or(0, |it| it.samplers.len()), can);
            main += &framed(key, own);
        }
        None => {
            head.extend(key.fragment.units.iter().map(|unit| sampling::for_unit(unit, can)));
            main += &fixed(key);
        }
    }
    main += &later_stages(key, can);
    let is_separate = own.is_some_and(|own| own.has_separate_colors);
    for (location, place) in key.shape.outputs.each() {
        head += &format!("layout(location = {location}) out vec4 o_color{location};\n");
        main += &match is_separate && place > 0 {
            true => format!("o_color{location} = out_colors[{place}];\n"),
            false => format!("o_color{location} = color;\n"),
        };
    }
    format!("{head}void main() {{\n{main}}}\n")
}

/// Sets `primary`, `secondary`, `point`, and the `coordinates` of each unit.
fn inputs(key @ Key { shape, fragment, .. }: &Key) -> String {
    let facing = |name: &str| match sides(key) {
        1 => format!("{name}0"),
        _ => format!("gl_FrontFacing ? {name}0 : {name}1"),
    };
    let primary = match shape.source {
        Source::ColorPixels | Source::SummedPixels => "pixel_at(v_place.xy)".to_owned(),
        Source::QueuedPixels => "queued_pixel_at(v_place)".to_owned(),
        Source::Sums => "sum_at(gl_FragCoord.xy) * v_place.z".to_owned(),
        // llvmpipe misreads a varying with equal components in a shader that only passes it on.
        _ if key.user[VERTEX].is_some() => format!("max({}, 0.0)", facing("v_primary")),
        _ => facing("v_primary"),
    };
    let point = match shape.source {
        Source::Objects if shape.class == Class::Points => Some("gl_PointCoord"),
        Source::Window if shape.class == Class::Points => Some("v_place.xy"),
        _ => None,
    };
    let mut main = format!(
        "vec4 primary = {primary}, secondary = {};\nvec2 point = {};\n",
        facing("v_secondary"),
        point.unwrap_or("vec2(0.0)")
    );
    if fragment.has_sprites_from_below {
        main += "point.y = 1.0 - point.y;\n";
    }
    for unit in slot::members(key.units()) {
        main += &match point.is_some() && fragment.replaced >> unit & 1 != 0 {
            true => format!("vec4 coordinates{unit} = vec4(point, 0.0, 1.0);\n"),
            false => format!("vec4 coordinates{unit} = v_coordinates{unit};\n"),
        };
    }
    main
}

fn fixed(key @ Key { shape, fragment, .. }: &Key) -> String {
    let mut main = "color = primary;\n".to_owned();
    for key in &fragment.units {
        let unit = key.unit;
        if (key.changes_q || shape.given_q >> unit & 1 != 0)
            && key.sampling.target != GL_TEXTURE_CUBE_MAP
        {
            main += &format!("coordinates{unit} /= coordinates{unit}.w;\n");
        }
        main += &format!("vec4 texel{unit} = sample{unit}(coordinates{unit});\n");
    }
    main.extend(fragment.units.iter().map(|unit| environment::statement(unit, key.units())));
    if fragment.adds_secondary {
        // As in Mesa, the sum is clamped only after the fog.
        main += "color.rgb += secondary.rgb;\n";
    }
    main
}

/// The program's text, after what `compat_gl_shaders` says that it needs.
fn frame(key: &Key, own: &Stage, first_sampler: usize, can: &Capabilities) -> String {
    format!(
        "uniform vec4 u_fragment_state[{}];
        vec4 in_color, in_secondary, in_coordinates[8], out_colors[8];
        float in_fog;\nvec2 in_point_coord;\nbool in_front_facing;\n{}{}\n",
        own.state.len().max(1),
        sampling::for_stage(own, &key.user_samplings, first_sampler, can),
        own.text
    )
}

fn framed(key: &Key, own: &Stage) -> String {
    let is_front = match key.shape.class {
        Class::Polygons => "gl_FrontFacing".to_owned(),
        _ if key.shape.stroke.is_some() => "v_edge.y == 0.0".to_owned(),
        _ => (!key.shape.is_back).to_string(),
    };
    let mut main = format!(
        "in_color = primary; in_secondary = secondary; in_fog = v_fog; in_point_coord = point;
        in_front_facing = {is_front};\n"
    );
    for unit in slot::members(key.units()) {
        main += &format!("in_coordinates[{unit}] = coordinates{unit};\n");
    }
    for (number, varying) in varyings::own(Some(own)) {
        main += &format!("{} = v_own{number};\n", varying.place);
    }
    main + "run();\ncolor = out_colors[0];\n"
}

/// Fog, coverage and the tests that the core profile lacks.
fn later_stages(key @ Key { shape, fragment, .. }: &Key, can: &Capabilities) -> String {
    let mut main = String::new();
    if let Some(mode) = fragment.fog_mode {
        let clearness = match mode {
            GL_LINEAR => "(FOG_END - v_fog) * FOG_SCALE",
            GL_EXP => "exp(-FOG_DENSITY * v_fog)",
            _ => "exp(-square(FOG_DENSITY * v_fog))",
        };
        main += &format!("color.rgb = mix(FOG_COLOR, color.rgb, clamp({clearness}, 0.0, 1.0));\n");
    }
    let is_polygon =
        matches!(shape.source, Source::Objects | Source::Window) && shape.class == Class::Polygons;
    if is_polygon && fragment.stipples_polygons {
        main += "if (!is_in_stipple()) discard;\n";
    }
    main += &coverage(*shape);
    for i in 0..clip_vectors(key, can) {
        main += &format!("if (any(lessThan(v_clip{i}, vec4(0.0)))) discard;\n");
    }
    main += &fragment.alpha_func.map(alpha_test).unwrap_or_default();
    main += match shape.paint {
        Paint::Plain => "",
        Paint::Inverted => "color = 1.0 - color;\n",
        Paint::White => "color = vec4(1.0);\n",
    };
    main
}

/// What cuts a shape out of the primitive that stands in for it.
fn coverage(Shape { source, points, stroke, .. }: Shape) -> String {
    let pen = stroke.map(|it| it.pen);
    let mut main = String::from(match source {
        _ if points.are_smooth => {
            "color.a *= point_coverage((gl_FragCoord.xy - v_disc.xy) * 2.0 / v_disc.z, v_disc.z);\n"
        }
        Source::SmoothPoints => "color.a *= point_coverage(v_place.xy, v_place.z);\n",
        _ if source == Source::SmoothLines || pen == Some(Pen::Smooth) => {
            "color.a *= line_coverage(v_place);\n"
        }
        Source::Bitmap => "if (!is_in_bitmap(v_place.xy)) discard;\n",
        Source::DepthPixels => "gl_FragDepth = pixel_at(v_place.xy).r;\n",
        Source::StencilBit => {
            "if ((int(pixel_at(v_place.xy).r) & int(v_place.z + 0.5)) == 0) discard;\n"
        }
        _ => "",
    });
    if points.are_scissored {
        main += "if (!is_in_scissor()) discard;\n";
    }
    if stroke.is_some_and(|it| it.is_stippled) {
        let steps = match pen {
            Some(Pen::Smooth) => "share_of_line(v_line) * length(v_line.zw)",
            Some(Pen::Rectangle) => "share_of_line(v_line) * max(abs(v_line.z), abs(v_line.w))",
            _ => "steps_to_exit(v_line)",
        };
        main += &match pen {
            Some(Pen::Smooth) => format!("color.a *= dash_coverage(v_edge.x, {steps});\n"),
            _ => format!("if (!is_in_dash(v_edge.x + max({steps}, 0.0))) discard;\n"),
        };
    }
    main
}

/// The test compares at the framebuffer's precision (section 4.1.4), which we take to be 8 bits.
fn alpha_test(func: GLenum) -> String {
    let operator = match func {
        GL_LESS => "<",
        GL_EQUAL => "==",
        GL_LEQUAL => "<=",
        GL_GREATER => ">",
        GL_NOTEQUAL => "!=",
        GL_GEQUAL => ">=",
        _ => return "discard;\n".to_owned(),
    };
    format!(
        "if (!(roundEven(clamp(color.a, 0.0, 1.0) * 255.0) {operator} ALPHA_REFERENCE)) discard;\n"
    )
}
