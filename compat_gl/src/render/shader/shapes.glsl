// The fragments of what the device cannot draw by itself: pixels, bitmaps, and special points and lines.

uniform sampler2D u_pixels;
uniform usampler2D u_words;

uint word_at(int number) {
    int width = textureSize(u_words, 0).x;
    return texelFetch(u_words, ivec2(number % width, number / width), 0).r;
}

// `at` is a bit, counted from the highest, and the number of its word.
bool is_in_bitmap(vec2 at) {
    return (word_at(int(at.y)) >> uint(31 - int(at.x)) & 1u) != 0u;
}

// `at` is a pixel, the image's first word, and its width plus 256 times its height.
vec4 queued_pixel_at(vec4 at) {
    ivec2 size = ivec2(at.w + 0.5) >> ivec2(0, 8) & 255, pixel = clamp(ivec2(at.xy), ivec2(0), size - 1);
    return vec4(uvec4(word_at(int(at.z + 0.5) + pixel.y * size.x + pixel.x)) >> uvec4(0, 8, 16, 24) & 255u) / 255.0;
}

// llvmpipe samples bytes sooner than it fetches them.
vec4 pixel_at(vec2 at) {
    return textureLod(u_pixels, at, 0.0);
}

bool is_in_scissor() {
    return all(greaterThan(vec4(gl_FragCoord.xy, SCISSOR.zw), vec4(SCISSOR.xy, gl_FragCoord.xy)));
}

// `at` is the offset from the centre in radii. A pixel on the rim is half covered. A point within one
// pixel has no rim to fade.
float point_coverage(vec2 at, float size) {
    float distance = length(at);
    if (distance > 1.0) discard;
    return size > 1.0 ? min(0.5 + (1.0 - distance) * size / 2.0, 1.0) : 1.0;
}

// `at` is the offset across the line and half its width, then the same along it.
float line_coverage(vec4 at) {
    vec2 inside = clamp(at.yw - abs(at.xz), 0.0, 1.0);
    return inside.x * inside.y;
}

// A `line` is its start and its span.
float share_of_line(vec4 line) {
    return dot(gl_FragCoord.xy - line.xy, line.zw) / dot(line.zw, line.zw);
}

// How far the line has come along its major axis when it leaves the diamond in this pixel's column.
float steps_to_exit(vec4 line) {
    vec2 major = abs(line.z) >= abs(line.w) ? vec2(1.0, 0.0) : vec2(0.0, 1.0);
    float length = dot(line.zw, major), slope = dot(line.wz, major) / abs(length);
    float steps = dot(gl_FragCoord.xy - line.xy, major) * (length < 0.0 ? -1.0 : 1.0);
    float beside = fract(dot(line.yx, major) + steps * slope) - 0.5;
    return steps + min((0.5 - beside) / (1.001 + slope), (0.5 + beside) / (1.001 - slope));
}

bool is_in_dash(float steps) {
    return (STIPPLE_PATTERN >> (int(steps) / int(STIPPLE_FACTOR) & 15) & 1) != 0;
}

// The share of a pixel that lies in dashes.
float dash_coverage(float start, float steps) {
    vec2 ends = start + max(steps + vec2(-0.5, 0.5), 0.0);
    float share = mix(float(is_in_dash(ends.x)), float(is_in_dash(ends.y)), fract(ends.y));
    if (share == 0.0) discard;
    return share;
}
