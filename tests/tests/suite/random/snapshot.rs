//! All the state that can be asked for, by name.

use compat_gl::*;

pub type Snapshot = Vec<(String, Vec<f32>)>;

macro_rules! named {
    ($($name:ident)*) => { [$((stringify!($name), $name)),*] };
}

#[rustfmt::skip]
const GLOBAL: &[(&str, GLenum)] = &named![
    GL_CURRENT_COLOR GL_CURRENT_SECONDARY_COLOR GL_CURRENT_NORMAL GL_CURRENT_FOG_COORD GL_CURRENT_INDEX
    GL_EDGE_FLAG GL_CURRENT_RASTER_POSITION GL_CURRENT_RASTER_POSITION_VALID GL_CURRENT_RASTER_COLOR
    GL_CURRENT_RASTER_DISTANCE GL_MATRIX_MODE GL_MODELVIEW_MATRIX GL_TRANSPOSE_PROJECTION_MATRIX
    GL_MODELVIEW_STACK_DEPTH GL_PROJECTION_STACK_DEPTH GL_VIEWPORT GL_DEPTH_RANGE GL_NORMALIZE
    GL_RESCALE_NORMAL GL_CLIP_PLANE0 GL_CLIP_PLANE3 GL_FOG GL_FOG_MODE GL_FOG_COLOR GL_FOG_DENSITY
    GL_FOG_START GL_FOG_END GL_FOG_INDEX GL_FOG_COORD_SRC GL_COLOR_SUM GL_SHADE_MODEL GL_LIGHTING GL_LIGHT0
    GL_LIGHT1 GL_LIGHT7 GL_COLOR_MATERIAL GL_COLOR_MATERIAL_FACE GL_COLOR_MATERIAL_PARAMETER
    GL_LIGHT_MODEL_AMBIENT GL_LIGHT_MODEL_LOCAL_VIEWER GL_LIGHT_MODEL_TWO_SIDE GL_LIGHT_MODEL_COLOR_CONTROL
    GL_POINT_SIZE GL_POINT_SMOOTH GL_POINT_SIZE_MIN GL_POINT_SIZE_MAX GL_POINT_FADE_THRESHOLD_SIZE
    GL_POINT_DISTANCE_ATTENUATION GL_LINE_WIDTH GL_LINE_SMOOTH GL_LINE_STIPPLE GL_LINE_STIPPLE_PATTERN
    GL_LINE_STIPPLE_REPEAT GL_CULL_FACE GL_CULL_FACE_MODE GL_FRONT_FACE GL_POLYGON_SMOOTH GL_POLYGON_MODE
    GL_POLYGON_OFFSET_FACTOR GL_POLYGON_OFFSET_UNITS GL_POLYGON_OFFSET_FILL GL_POLYGON_OFFSET_LINE
    GL_POLYGON_OFFSET_POINT GL_POLYGON_STIPPLE GL_MULTISAMPLE GL_SAMPLE_COVERAGE GL_SAMPLE_COVERAGE_VALUE
    GL_SAMPLE_COVERAGE_INVERT GL_ACTIVE_TEXTURE GL_SCISSOR_TEST GL_SCISSOR_BOX GL_ALPHA_TEST
    GL_ALPHA_TEST_FUNC GL_ALPHA_TEST_REF GL_STENCIL_TEST GL_STENCIL_FUNC GL_STENCIL_REF GL_STENCIL_FAIL
    GL_STENCIL_PASS_DEPTH_FAIL GL_STENCIL_PASS_DEPTH_PASS GL_DEPTH_TEST GL_DEPTH_FUNC GL_BLEND GL_BLEND_SRC
    GL_BLEND_DST GL_BLEND_SRC_ALPHA GL_BLEND_DST_ALPHA GL_BLEND_EQUATION GL_BLEND_COLOR GL_DITHER
    GL_COLOR_LOGIC_OP GL_LOGIC_OP_MODE GL_COLOR_WRITEMASK GL_DEPTH_WRITEMASK GL_COLOR_CLEAR_VALUE
    GL_DEPTH_CLEAR_VALUE GL_STENCIL_CLEAR_VALUE GL_ACCUM_CLEAR_VALUE GL_DRAW_BUFFER GL_READ_BUFFER
    GL_UNPACK_ALIGNMENT GL_UNPACK_ROW_LENGTH GL_UNPACK_SKIP_PIXELS GL_UNPACK_SKIP_ROWS GL_UNPACK_LSB_FIRST
    GL_UNPACK_SWAP_BYTES GL_PACK_ALIGNMENT GL_MAP_COLOR GL_INDEX_SHIFT GL_RED_SCALE GL_GREEN_BIAS
    GL_ALPHA_SCALE GL_DEPTH_BIAS GL_ZOOM_X GL_ZOOM_Y GL_PIXEL_MAP_G_TO_G_SIZE GL_AUTO_NORMAL GL_MAP1_VERTEX_3
    GL_MAP2_VERTEX_3 GL_MAP1_GRID_DOMAIN GL_MAP1_GRID_SEGMENTS GL_MAP2_GRID_DOMAIN GL_MAP2_GRID_SEGMENTS
    GL_FOG_HINT GL_LINE_SMOOTH_HINT GL_PERSPECTIVE_CORRECTION_HINT GL_LIST_BASE GL_LIST_INDEX GL_LIST_MODE
    GL_ATTRIB_STACK_DEPTH GL_CLIENT_ATTRIB_STACK_DEPTH GL_NAME_STACK_DEPTH GL_RENDER_MODE
    GL_CLIENT_ACTIVE_TEXTURE GL_ARRAY_BUFFER_BINDING GL_ELEMENT_ARRAY_BUFFER_BINDING GL_VERTEX_ARRAY
    GL_VERTEX_ARRAY_SIZE GL_VERTEX_ARRAY_TYPE GL_VERTEX_ARRAY_STRIDE GL_COLOR_ARRAY GL_COLOR_ARRAY_SIZE
    GL_COLOR_ARRAY_TYPE GL_NORMAL_ARRAY GL_NORMAL_ARRAY_TYPE GL_TEXTURE_COORD_ARRAY GL_TEXTURE_COORD_ARRAY_SIZE
    GL_EDGE_FLAG_ARRAY GL_RED_BITS GL_ALPHA_BITS GL_DEPTH_BITS GL_STENCIL_BITS GL_RGBA_MODE GL_DOUBLEBUFFER
    GL_MAX_LIGHTS GL_MAX_TEXTURE_UNITS GL_MAX_TEXTURE_SIZE GL_MAX_LIST_NESTING GL_MAX_EVAL_ORDER
];

#[rustfmt::skip]
const OF_UNIT: &[(&str, GLenum)] = &named![
    GL_TEXTURE_1D GL_TEXTURE_2D GL_TEXTURE_3D GL_TEXTURE_CUBE_MAP GL_TEXTURE_BINDING_1D GL_TEXTURE_BINDING_2D
    GL_TEXTURE_GEN_S GL_TEXTURE_GEN_T GL_TEXTURE_GEN_R GL_TEXTURE_MATRIX GL_TEXTURE_STACK_DEPTH
    GL_CURRENT_TEXTURE_COORDS GL_TEXTURE_BINDING_3D GL_TEXTURE_BINDING_CUBE_MAP
];

#[rustfmt::skip]
const OF_ENVIRONMENT: &[(&str, GLenum)] = &named![
    GL_TEXTURE_ENV_MODE GL_TEXTURE_ENV_COLOR GL_COMBINE_RGB GL_COMBINE_ALPHA GL_SOURCE0_RGB GL_SOURCE1_RGB
    GL_SOURCE2_RGB GL_SOURCE0_ALPHA GL_OPERAND0_RGB GL_OPERAND2_RGB GL_OPERAND1_ALPHA GL_RGB_SCALE
];

#[rustfmt::skip]
const OF_TEXTURE: &[(&str, GLenum)] = &named![
    GL_TEXTURE_MIN_FILTER GL_TEXTURE_MAG_FILTER GL_TEXTURE_WRAP_S GL_TEXTURE_WRAP_T GL_TEXTURE_BORDER_COLOR
    GL_TEXTURE_PRIORITY GL_TEXTURE_MIN_LOD GL_TEXTURE_MAX_LEVEL GL_DEPTH_TEXTURE_MODE GL_TEXTURE_COMPARE_FUNC
    GL_GENERATE_MIPMAP
];

#[rustfmt::skip]
const OF_LIGHT: &[(&str, GLenum)] = &named![
    GL_AMBIENT GL_DIFFUSE GL_SPECULAR GL_POSITION GL_SPOT_DIRECTION GL_SPOT_EXPONENT GL_SPOT_CUTOFF
    GL_CONSTANT_ATTENUATION GL_LINEAR_ATTENUATION GL_QUADRATIC_ATTENUATION
];

/// Leaves another texture unit active.
pub fn take() -> Snapshot {
    let mut state = vec![];
    let mut ask = |owner: String, names: &[(&str, GLenum)], query: &dyn Fn(GLenum, &mut [f32])| {
        for (name, pname) in names {
            let mut values = [f32::MIN; 17];
            query(*pname, &mut values);
            values[16] = glGetError() as f32;
            state.push((
                format!("{name} {owner}"),
                values.into_iter().filter(|value| *value != f32::MIN).collect(),
            ));
        }
    };
    ask(String::new(), GLOBAL, &glGetFloatv);
    for light in [GL_LIGHT0, GL_LIGHT1, GL_LIGHT7] {
        ask(format!("of light {light:#x}"), OF_LIGHT, &|pname, values| {
            glGetLightfv(light, pname, values)
        });
    }
    for face in [GL_FRONT, GL_BACK] {
        let names =
            named![GL_AMBIENT GL_DIFFUSE GL_SPECULAR GL_EMISSION GL_SHININESS GL_COLOR_INDEXES];
        ask(format!("of face {face:#x}"), &names, &|pname, values| {
            glGetMaterialfv(face, pname, values)
        });
    }
    for unit in 0..2 {
        glActiveTexture(GL_TEXTURE0 + unit);
        let owner = || format!("of unit {unit}");
        ask(owner(), OF_UNIT, &glGetFloatv);
        ask(owner(), OF_ENVIRONMENT, &|pname, values| glGetTexEnvfv(GL_TEXTURE_ENV, pname, values));
        ask(owner(), OF_TEXTURE, &|pname, values| {
            glGetTexParameterfv(GL_TEXTURE_2D, pname, values)
        });
        let of_level =
            named![GL_TEXTURE_WIDTH GL_TEXTURE_HEIGHT GL_TEXTURE_DEPTH GL_TEXTURE_INTERNAL_FORMAT];
        for target in [GL_TEXTURE_2D, GL_TEXTURE_3D, GL_TEXTURE_CUBE_MAP_NEGATIVE_Z] {
            ask(format!("of {target:#x} {}", owner()), &of_level, &|pname, values| {
                glGetTexLevelParameterfv(target, 0, pname, values)
            });
        }
        for coordinate in [GL_S, GL_T, GL_R] {
            let names = named![GL_TEXTURE_GEN_MODE GL_OBJECT_PLANE GL_EYE_PLANE];
            ask(owner(), &names, &|pname, values| glGetTexGenfv(coordinate, pname, values));
        }
    }
    state
}

/// The first value that differs by more than the rounding of a few matrix products.
pub fn difference(core: &Snapshot, native: &Snapshot) -> Option<String> {
    let is_near = |(a, b): (&f32, &f32)| (a - b).abs() <= 1e-4 + 1e-6 * b.abs();
    let (name, ours, theirs) =
        core.iter().zip(native).find_map(|((name, ours), (_, theirs))| {
            (ours.len() != theirs.len() || !ours.iter().zip(theirs).all(is_near))
                .then_some((name, ours, theirs))
        })?;
    Some(format!("{name}: core {ours:?}, native {theirs:?}"))
}
