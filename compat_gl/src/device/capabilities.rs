//! What the driver can do and where it needs help, read once when the context starts.
//!
//! `COMPAT_GL_DISABLE` switches off the flags that it names, so that one driver can run both sides.

use glow::HasContext;

use crate::error::ContextError;
use crate::types::*;

pub struct Capabilities {
    /// The vendor, the renderer and the version.
    pub names: [String; 3],
    /// The longest side of a 1D, 2D, 3D, cube map and rectangle texture.
    pub texture_sides: [i32; 5],
    pub viewport_side: i32,
    /// The largest point that the driver draws.
    pub point_side: f32,
    /// OpenGL ES or WebGL, whose shading language and choice of pixel formats are narrower.
    pub is_es: bool,
    /// A browser also forbids waiting for a query, and blending by both constants at once.
    pub is_webgl: bool,
    /// Buffers can be mapped.
    pub buffer_mapping: bool,
    /// Buffers can stay mapped while the driver draws from them.
    pub buffer_storage: bool,
    /// Arrays can have any type, alignment and stride. Indices can have any value, and a base.
    pub any_arrays: bool,
    /// Samplers have swizzles, borders and a bias, and filter depths.
    pub full_samplers: bool,
    pub one_dimensional_textures: bool,
    pub clip_distances: bool,
    /// Polygons can be outlined, and thin lines smoothed.
    pub line_modes: bool,
    /// The depth range can run backwards.
    pub reversed_depths: bool,
    pub logic_ops: bool,
    /// A query counts the samples that pass, and does not only tell whether any did.
    pub sample_counts: bool,
    /// The greatest degree of anisotropy, which is 1 if there is none.
    pub anisotropy: f32,
    pub s3tc: bool,
    /// How many vectors a table holds.
    pub table_vectors: usize,
    /// Textures of floats can be filtered and drawn to.
    pub floats: bool,
    pub draw_buffers: usize,
    /// The least of the two stages'.
    pub uniform_components: usize,
}

#[derive(Clone, Copy)]
pub struct Workarounds {
    /// The driver piles up all triangles in main memory until a flush, so flush now and then.
    pub paced_flushes: bool,
    /// Its own quads are cut from the first corner where it can, and not from the last.
    pub first_corner_quads: bool,
    /// Mesa's points reach a row past the scissor box, so their shader makes that test too.
    pub scissored_points: bool,
    /// When Mesa converts a copy of an array of doubles or integers, it can cut the copy short if
    /// another array starts within 2 KB. So convert short ones ourselves.
    pub short_wide_arrays: bool,
    /// The driver compiles both stages of each program to machine code, which takes long. So states that
    /// differ in one stage share the other.
    pub separate_stages: bool,
    /// The driver's shaders run on the CPU too, and slower than a loop, so accumulate in main memory.
    pub sums_in_memory: bool,
}

/// # Safety
/// The context must be current.
pub unsafe fn read(
    gl: &glow::Context,
    has_extras: bool,
    has_pipelines: bool,
) -> Result<(Capabilities, Workarounds), ContextError> {
    let glow::Version { major, minor, is_embedded: is_es, .. } = *gl.version();
    // SAFETY: the caller's promise.
    let names =
        [GL_VENDOR, GL_RENDERER, GL_VERSION].map(|name| unsafe { gl.get_parameter_string(name) });
    if (major, minor) < if is_es { (3, 0) } else { (3, 3) } {
        return Err(ContextError::TooOld { version: names[2].clone() });
    }
    let (is_desktop, is_webgl) = (!is_es, cfg!(target_family = "wasm"));
    // SAFETY: the caller's promise, and the viewport and the range have two values each.
    let mut capabilities = unsafe {
        let (mut viewport, mut points) = ([0; 2], [f32::MAX; 2]);
        gl.get_parameter_i32_slice(GL_MAX_VIEWPORT_DIMS, &mut viewport);
        if is_es {
            gl.get_parameter_f32_slice(GL_ALIASED_POINT_SIZE_RANGE, &mut points);
        }
        let [flat, deep, cube] =
            [GL_MAX_TEXTURE_SIZE, GL_MAX_3D_TEXTURE_SIZE, GL_MAX_CUBE_MAP_TEXTURE_SIZE]
                .map(|limit| gl.get_parameter_i32(limit));
        // WebGL's names lack the prefix.
        let has = |name: &str| gl.supported_extensions().iter().any(|it| it.ends_with(name));
        let least = |names: [GLenum; 2]| {
            names.map(|name| gl.get_parameter_i32(name).max(0) as usize).into_iter().min()
        };
        Capabilities {
            anisotropy: match has("_texture_filter_anisotropic") {
                true => gl.get_parameter_f32(GL_MAX_TEXTURE_MAX_ANISOTROPY_EXT).max(1.0),
                false => 1.0,
            },
            s3tc: has("EXT_texture_compression_s3tc") || has("WEBGL_compressed_texture_s3tc"),
            floats: is_desktop
                || (has("EXT_color_buffer_float") && has("OES_texture_float_linear")),
            draw_buffers: least([GL_MAX_DRAW_BUFFERS, GL_MAX_COLOR_ATTACHMENTS]).unwrap_or(1),
            uniform_components: least([
                GL_MAX_VERTEX_UNIFORM_COMPONENTS,
                GL_MAX_FRAGMENT_UNIFORM_COMPONENTS,
            ])
            .unwrap_or(0),
            table_vectors: match is_es {
                true => flat.max(0) as usize * super::tables::TABLE_WIDTH,
                false => gl.get_parameter_i32(glow::MAX_TEXTURE_BUFFER_SIZE).max(0) as usize,
            },
            names,
            texture_sides: [flat, flat, deep, cube, flat],
            // A context that is lost answers with zeros.
            viewport_side: viewport[0].min(viewport[1]).max(2),
            point_side: points[1],
            is_es,
            is_webgl,
            buffer_mapping: !is_webgl,
            buffer_storage: gl.supported_extensions().contains("GL_ARB_buffer_storage"),
            any_arrays: is_desktop,
            full_samplers: is_desktop,
            one_dimensional_textures: has_extras,
            clip_distances: is_desktop,
            line_modes: is_desktop,
            reversed_depths: is_desktop,
            logic_ops: has_extras,
            sample_counts: is_desktop,
        }
    };
    // SAFETY: the caller's promise.
    let is_software = unsafe { runs_on_this_thread(gl) };
    let mut workarounds = Workarounds {
        paced_flushes: is_software,
        // OpenGL ES cannot tell what it runs on, so it follows the usual reference.
        first_corner_quads: is_software || is_es,
        scissored_points: true,
        short_wide_arrays: !is_software,
        separate_stages: is_software && has_pipelines,
        sums_in_memory: is_software,
    };
    disable(&mut [
        ("buffer_mapping", &mut capabilities.buffer_mapping),
        ("buffer_storage", &mut capabilities.buffer_storage),
        ("paced_flushes", &mut workarounds.paced_flushes),
        ("first_corner_quads", &mut workarounds.first_corner_quads),
        ("scissored_points", &mut workarounds.scissored_points),
        ("short_wide_arrays", &mut workarounds.short_wide_arrays),
        ("separate_stages", &mut workarounds.separate_stages),
        ("sums_in_memory", &mut workarounds.sums_in_memory),
    ])?;
    capabilities.buffer_storage &= capabilities.buffer_mapping;
    Ok((capabilities, workarounds))
}

/// Whether a copy and a query's result both reach a mapped buffer with no flush, as on llvmpipe.
/// A GPU's driver may copy with the CPU, but it has query buffers so that the GPU can fill them.
///
/// # Safety
/// The context must be current.
unsafe fn runs_on_this_thread(gl: &glow::Context) -> bool {
    const TARGET: GLenum = glow::QUERY_BUFFER;
    const ACCESS: u32 = glow::MAP_READ_BIT | glow::MAP_PERSISTENT_BIT | glow::MAP_COHERENT_BIT;
    let has = |name: &str| gl.supported_extensions().contains(name);
    if !has("GL_ARB_buffer_storage") || !has("GL_ARB_query_buffer_object") {
        return false;
    }
    // SAFETY: the caller's promise, and a mapping has both words until its buffer is deleted.
    unsafe {
        let (Ok(buffer), Ok(query)) = (gl.create_buffer(), gl.create_query()) else { return false };
        gl.bind_buffer(TARGET, Some(buffer));
        gl.buffer_storage(TARGET, 16, Some(bytemuck::cast_slice(&[1_u64, 2])), ACCESS);
        let words = gl.map_buffer_range(TARGET, 0, 16, ACCESS).cast::<u64>();
        // A question makes a driver that merely passes calls to another thread catch up.
        let word =
            |i| (gl.is_buffer(buffer) && !words.is_null()).then(|| words.add(i).read_volatile());
        gl.copy_buffer_sub_data(TARGET, TARGET, 0, 8, 8);
        let is_immediate = word(1) == Some(1) && {
            gl.begin_query(glow::PRIMITIVES_GENERATED, query);
            gl.end_query(glow::PRIMITIVES_GENERATED);
            gl.get_query_parameter_u64_with_offset(query, GL_QUERY_RESULT, 0);
            word(0) == Some(0)
        };
        gl.delete_query(query);
        gl.delete_buffer(buffer);
        is_immediate
    }
}

fn disable(flags: &mut [(&str, &mut bool)]) -> Result<(), ContextError> {
    let list = std::env::var("COMPAT_GL_DISABLE").unwrap_or_default();
    for name in list.split([',', ' ']).filter(|name| !name.is_empty()) {
        let Some((_, flag)) = flags.iter_mut().find(|flag| flag.0 == name) else {
            let known = Vec::from_iter(flags.iter().map(|flag| flag.0)).join(", ");
            return Err(ContextError::UnknownSwitch { name: name.to_owned(), known });
        };
        **flag = false;
    }
    Ok(())
}
