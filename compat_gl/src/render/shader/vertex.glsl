// The fixed vertex stage. `vertex.rs` puts constants and declarations before this text and `main`
// after it. Branches on constants cost nothing once compiled.

#define COORDINATES(unit, i) u_coordinates[8 * unit + i]
#define TEXTURE_MATRIX(u) mat4(COORDINATES(u, 0), COORDINATES(u, 1), COORDINATES(u, 2), COORDINATES(u, 3))
#define GENERATION_PLANE(unit, i) COORDINATES(unit, 4 + i)

vec4 eye;
vec3 normal;

void transform() {
    gl_Position = mat4(TRANSFORM(0), TRANSFORM(1), TRANSFORM(2), TRANSFORM(3)) * a_position;
    eye = a_position * mat4(TRANSFORM(4), TRANSFORM(5), TRANSFORM(6), TRANSFORM(7));
    normal = mat3(TRANSFORM(8).xyz, TRANSFORM(9).xyz, TRANSFORM(10).xyz) * a_normal.xyz;
    if (NORMALIZES) normal = normalize(normal);
}

// Programs lean on Mesa's clamp, which makes 1 of a vertex's NaN.
vec4 given_color() {
    return mix(a_color, vec4(1.0), isnan(a_color));
}

vec3 reflection() {
    return reflect(normalize(eye.xyz), normal);
}

vec2 sphere_map() {
    vec3 r = reflection();
    return r.xy * (0.5 / length(r + vec3(0.0, 0.0, 1.0))) + 0.5;
}
