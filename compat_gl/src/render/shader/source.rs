//! Writes the GLSL for a key, around the functions of `vertex.glsl` and `fragment.glsl`.

use super::key::{Key, LightKey, Source, UnitKey};
use super::{TRANSFORM_VECTORS, environment, sampling};
use crate::device::Capabilities;
use crate::render::geometry::Class;
use crate::render::logic_ops::Paint;
use crate::slot;
use crate::types::*;

pub fn vertex_shader(key: &Key, can: &Capabilities) -> String {
    let Key { shape, vertex, fragment } = key;
    let mut head = varyings(key, can, "out");
    let named = ["position", "normal", "color", "secondary", "fog"].map(str::to_owned);
    let units = (0..slot::TEXTURE_UNITS).map(|unit| format!("coordinates{unit}"));
    for (slot, name) in named.into_iter().chain(units).chain(["matrix".to_owned()]).enumerate() {
        head += &format!("layout(location = {slot}) in vec4 a_{name};\n");
    }
    if shape.source != Source::Objects {
        return head + &pass_through(key);
    }
    let transform = match shape.has_palette {
        true if can.is_es => "texelFetch(u_palette, ivec2(i, int(a_matrix.x)), 0)".to_owned(),
        true => format!("texelFetch(u_palette, int(a_matrix.x) * {TRANSFORM_VECTORS} + i)"),
        false => "u_transforms[i]".to_owned(),
    };
    head += &format!(
        "uniform vec4 u_transforms[{TRANSFORM_VECTORS}], u_lighting[{}], u_coordinates[{}], u_geometry[{}];
        uniform {} u_palette;
        #define TRANSFORM(i) {transform}
        const bool NORMALIZES = {}, HAS_LOCAL_VIEWER = {}, ADDS_SECONDARY = {}, IS_ES = {};\n",
        4 + 10 * vertex.lights.len(),
        1 + 8 * vertex.coordinates.len(),
        1 + vertex.clip_planes,
        if can.is_es { "sampler2D" } else { "samplerBuffer" },
        vertex.normalizes,
        vertex.has_local_viewer,
        fragment.adds_secondary,
        can.is_es,
    );

    let mut main =
        "transform();\nvec4 primary = a_color; vec3 secondary = a_secondary.rgb;\n".to_owned();
    if !can.reversed_depths {
        main += "gl_Position.z *= DEPTH_DIRECTION;\n";
    }
    if shape.class == Class::Points {
        main += "place_point();\n";
    }
    for side in 0..sides(key) {
        if vertex.is_lit {
            main += &lighting(&vertex.lights, side, vertex.tracked[side]);
        }
        main += &format!("v_primary{side} = clamp(primary, 0.0, 1.0);\n");
        main += &format!("v_secondary{side} = clamp(secondary, 0.0, 1.0);\n");
    }
    for (place, coordinates) in vertex.coordinates.iter().enumerate() {
        let unit = fragment.units[place].unit;
        let [s, t, r, q] = [0, 1, 2, 3].map(|i| match coordinates.modes[i] {
            GL_OBJECT_LINEAR => format!("dot(a_position, GENERATION_PLANE({place}, {i}))"),
            GL_EYE_LINEAR => format!("dot(eye, GENERATION_PLANE({place}, {i}))"),
            GL_SPHERE_MAP => format!("sphere_map()[{i}]"),
            GL_REFLECTION_MAP => format!("reflection()[{i}]"),
            GL_NORMAL_MAP => format!("normal[{i}]"),
            _ => format!("a_coordinates{unit}[{i}]"),
        });
        let matrix = coordinates.has_matrix.then(|| format!("TEXTURE_MATRIX({place}) * "));
        let matrix = matrix.unwrap_or_default();
        main += &format!("v_coordinates{unit} = {matrix}vec4({s}, {t}, {r}, {q});\n");
    }
    main += if vertex.uses_fog_coord { "v_fog = abs(a_fog.x);\n" } else { "v_fog = abs(eye.z);\n" };
    main.extend((0..clip_vectors(key, can)).map(|i| format!("v_clip{i} = vec4(1.0);\n")));
    for plane in 0..vertex.clip_planes {
        let distance = match can.clip_distances {
            true => format!("gl_ClipDistance[{plane}]"),
            false => format!("v_clip{}[{}]", plane / 4, plane % 4),
        };
        main += &format!("{distance} = dot(eye, CLIP_PLANE({plane}));\n");
    }
    format!("{head}{}void main() {{\n{main}}}\n", include_str!("vertex.glsl"))
}

fn sides(key: &Key) -> usize {
    if key.vertex.is_two_sided && key.shape.class == Class::Polygons { 2 } else { 1 }
}

/// How many varyings carry the distances from the clip planes, for the fragment shader to test.
fn clip_vectors(key: &Key, can: &Capabilities) -> usize {
    if can.clip_distances { 0 } else { key.vertex.clip_planes.div_ceil(4) }
}

/// The linker drops those that the fragment shader does not read.
fn varyings(key: &Key, can: &Capabilities, direction: &str) -> String {
    let flat = if key.vertex.is_flat { "flat" } else { "" };
    let mut text = format!("{direction} float v_fog;\n");
    if key.shape.source != Source::Objects {
        text += &format!("{direction} vec4 v_place;\n");
    }
    text.extend((0..clip_vectors(key, can)).map(|i| format!("{direction} vec4 v_clip{i};\n")));
    for side in 0..sides(key) {
        text += &format!(
            "{flat} {direction} vec4 v_primary{side};\n{flat} {direction} vec3 v_secondary{side};\n"
        );
    }
    for UnitKey { unit, .. } in &key.fragment.units {
        text += &format!("{direction} vec4 v_coordinates{unit};\n");
    }
    text
}

fn pass_through(key: &Key) -> String {
    let copy =
        |UnitKey { unit, .. }: &UnitKey| format!("v_coordinates{unit} = a_coordinates{unit};\n");
    format!(
        "void main() {{
            gl_Position = a_position; gl_PointSize = 1.0; v_place = a_normal;
            v_primary0 = a_color; v_secondary0 = a_secondary.rgb; v_fog = a_fog.x;
            {}
        }}\n",
        key.fragment.units.iter().map(copy).collect::<String>()
    )
}

fn lighting(lights: &[LightKey], side: usize, tracked: [bool; 4]) -> String {
    let mut text = "{\nReceived sum = Received(vec3(0.0), vec3(0.0), vec3(0.0));\n".to_owned();
    for (light, key) in lights.iter().enumerate() {
        let LightKey { is_positional, is_attenuated, is_spot, is_specular } = key;
        text += &format!(
            "shine(sum, {light}, {side}, {is_positional}, {is_attenuated}, {is_spot}, {is_specular});\n"
        );
    }
    let [ambient, diffuse, specular, emission] = tracked;
    text + &format!(
        "mix_colors(sum, {side}, bvec4({ambient}, {diffuse}, {specular}, {emission}), primary, secondary);\n}}\n"
    )
}

pub fn fragment_shader(key: &Key, can: &Capabilities) -> String {
    let Key { shape, fragment, .. } = key;
    let mut head = format!(
        "{}uniform vec4 u_fragment[{}], u_stipple[32];
        uniform sampler2D u_pixels;\nuniform usampler2D u_bitmap;\n",
        varyings(key, can, "in"),
        2 + 2 * fragment.units.last().map_or(0, |last| last.unit + 1),
    );
    let facing = |name: &str| match sides(key) {
        1 => format!("{name}0"),
        _ => format!("(gl_FrontFacing ? {name}0 : {name}1)"),
    };
    let mut main = match shape.source {
        Source::ColorPixels | Source::Copy => "vec4 primary = pixel_at(v_place.xy);\n".to_owned(),
        _ => format!("vec4 primary = {};\n", facing("v_primary")),
    };
    main += "color = primary;\n";
    for unit in &fragment.units {
        let (declaration, statement) = sampling::unit(unit, shape.given_q, can);
        head += &declaration;
        main += &statement;
    }
    for unit in &fragment.units {
        main += &environment::statement(unit, key.units());
    }
    if fragment.adds_secondary {
        // As in Mesa, the sum is clamped only after the fog.
        main += &format!("color.rgb += {};\n", facing("v_secondary"));
    }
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
    main += match shape.source {
        _ if is_polygon && fragment.stipples_polygons => "if (!is_in_stipple()) discard;\n",
        Source::SmoothPoints => "color.a *= point_coverage(v_place.xyz);\n",
        Source::SmoothLines => "color.a *= line_coverage(v_place);\n",
        Source::Bitmap => "if (!is_in_bitmap(v_place.xy)) discard;\n",
        Source::DepthPixels => "gl_FragDepth = pixel_at(v_place.xy).r;\n",
        Source::StencilBit => {
            "if ((int(pixel_at(v_place.xy).r) & int(v_place.z + 0.5)) == 0) discard;\n"
        }
        _ => "",
    };
    for i in 0..clip_vectors(key, can) {
        main += &format!("if (any(lessThan(v_clip{i}, vec4(0.0)))) discard;\n");
    }
    main += &fragment.alpha_func.map(alpha_test).unwrap_or_default();
    main += match shape.paint {
        Paint::Plain => "",
        Paint::Inverted => "color = 1.0 - color;\n",
        Paint::White => "color = vec4(1.0);\n",
    };
    for output in 0..if shape.is_broadcast { 4 } else { 1 } {
        head += &format!("layout(location = {output}) out vec4 o_color{output};\n");
        main += &format!("o_color{output} = color;\n");
    }
    head += &sampling::functions(&fragment.units);
    format!("{head}{}void main() {{\n{main}}}\n", include_str!("fragment.glsl"))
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
    format!("if (!(roundEven(color.a * 255.0) {operator} ALPHA_REFERENCE)) discard;\n")
}
