// What the samplers of OpenGL ES lack: borders, a bias, and filters for depths.

#define BORDER_COLOR(unit) u_samplers[3 * unit]
#define OWN_BIAS(unit) u_samplers[3 * unit + 1].x
#define LOD_RANGE(unit) u_samplers[3 * unit + 1].yz
#define LAST_LEVEL(unit) u_samplers[3 * unit + 1].w
#define MAGNIFIES_LINEARLY(unit) (u_samplers[3 * unit + 2].x > 0.0)
#define MINIFIES_LINEARLY(unit) (u_samplers[3 * unit + 2].y > 0.0)
#define BLENDS_LEVELS(unit) (u_samplers[3 * unit + 2].z > 0.0)
#define COMPARISON(unit) int(u_samplers[3 * unit + 2].w)

// The level and the filter that the sampler chooses (section 3.8.8).
struct Choice { vec3 base_size; float level; bool is_linear; };

Choice choose_level(int unit, vec3 size, vec3 at, float bias) {
    vec3 across = dFdx(at) * size, up = dFdy(at) * size;
    float lod = 0.5 * log2(max(max(dot(across, across), dot(up, up)), 1e-30)) + bias;
    lod = min(max(lod, LOD_RANGE(unit).x), LOD_RANGE(unit).y);
    if (lod <= 0.0) return Choice(size, 0.0, MAGNIFIES_LINEARLY(unit));
    float level = BLENDS_LEVELS(unit) ? lod : ceil(lod + 0.5) - 1.0;
    return Choice(size, min(level, LAST_LEVEL(unit)), MINIFIES_LINEARLY(unit));
}

vec3 level_size(Choice choice, float level) {
    return max(floor(choice.base_size * exp2(-level)), 1.0);
}

float share_in_level(Choice choice, float level, vec3 at, bvec3 borders) {
    vec3 inside = choice.is_linear
        ? clamp(min(at, 1.0 - at) * level_size(choice, level) + 0.5, 0.0, 1.0)
        : step(0.0, at) - step(1.0, at);
    inside = mix(vec3(1.0), inside, borders);
    return inside.x * inside.y * inside.z;
}

// How much of a sample comes from texels. With the edge clamped, the rest belongs to the border.
float share_of_texels(Choice choice, vec3 at, bvec3 borders) {
    float lower = share_in_level(choice, floor(choice.level), at, borders);
    return mix(lower, share_in_level(choice, ceil(choice.level), at, borders), fract(choice.level));
}

// The low bits of a comparison's constant stand for less, equal and greater.
float compare_with_border(int unit, float reference) {
    float own = clamp(reference, 0.0, 1.0), border = BORDER_COLOR(unit).r;
    return float(COMPARISON(unit) >> (own < border ? 0 : own == border ? 1 : 2) & 1);
}

vec4 blend_depths(sampler2D depths, Choice choice, vec2 at) {
    float level = floor(choice.level + 0.5);
    if (!choice.is_linear) return textureLod(depths, at, level);
    vec2 size = level_size(choice, level).xy, place = at * size - 0.5, share = fract(place);
    vec4 corners = (floor(place).xyxy + vec4(0.5, 0.5, 1.5, 1.5)) / size.xyxy;
    return mix(
        mix(textureLod(depths, corners.xy, level), textureLod(depths, corners.zy, level), share.x),
        mix(textureLod(depths, corners.xw, level), textureLod(depths, corners.zw, level), share.x),
        share.y);
}
