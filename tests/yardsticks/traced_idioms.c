/* traced_idioms: the call patterns of ten screensavers, for which nothing was tuned.
 *
 * Needs OpenGL 2.1. The arguments are those of idioms.c.
 *
 *   cc -std=c99 -O2 traced_idioms.c -o traced_idioms -lGL -lX11 -lm
 */
#include "idioms.h"

static void blend(GLenum destination)
{
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, destination);
}

static const GLfloat *color_of(int i, float alpha)
{
    static GLfloat color[4];
    color[0] = 0.2f + i % 9 * 0.1f, color[1] = 0.9f - i % 4 * 0.2f, color[2] = 0.3f + i % 6 * 0.12f, color[3] = alpha;
    return color;
}

static void ring(GLenum mode, int corners, float radius, float depth)
{
    glBegin(mode);
    if (mode == GL_TRIANGLE_FAN)
        glVertex3f(0.0f, 0.0f, 0.0f);
    for (int i = 0; i <= corners; i++)
        glVertex3f(radius * cosf(6.2831853f * i / corners), radius * sinf(6.2831853f * i / corners), depth);
    glEnd();
}

static void setup_normalized(void) { setup_lit(), glEnable(GL_NORMALIZE); }

/* splodesic: a matrix for each triangle. */
static void draw_moved_triangles(int frame)
{
    orbit_camera(frame);
    for (int i = 0; i < 5120; i++) {
        const Vertex *v = &loose_quads[12 * i];
        glPushMatrix();
        glTranslatef(0.0f, i % 11, 0.0f);
        glBegin(GL_TRIANGLES);
        glNormal3fv(v->normal);
        for (int c = 0; c < 3; c++)
            glVertex3f(v[c].position[0], v[c].position[1], v[c].position[2]);
        glEnd();
        glPopMatrix();
    }
}

static void setup_reloaded_lists(void)
{
    setup_textured();
    glEnable(GL_DEPTH_TEST);
    glTexGeni(GL_S, GL_TEXTURE_GEN_MODE, GL_SPHERE_MAP);
    glTexGeni(GL_T, GL_TEXTURE_GEN_MODE, GL_SPHERE_MAP);
    glEnable(GL_TEXTURE_GEN_S);
    glEnable(GL_TEXTURE_GEN_T);
    begin_list();
    emit_cube(0);
    glEndList();
}

/* blocktube: each call of a sphere-mapped list builds its matrix from the identity. */
static void draw_reloaded_lists(int frame)
{
    orbit_camera(frame);
    for (int i = 0; i < 1000; i++) {
        glLoadIdentity();
        glTranslatef(0.0f, 0.0f, -90.0f);
        glRotatef(4.5f, 1.0f, 0.0f, 0.0f);
        glRotatef(i * 47 + frame, 0.0f, 0.0f, 1.0f);
        glTranslatef(35.0f + i % 5, 0.0f, -0.4f * i);
        glColor4ub(40 + i % 60, 90 + i % 140, 200, 255);
        glCallList(lists);
    }
}

static void setup_plain(void) {}

/* noof: a blended strip and its outline for each petal. */
static void draw_blend_toggles(int frame)
{
    flat_camera();
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    for (int i = 0; i < 60; i++) {
        glPushMatrix();
        glTranslatef(100.0f + i / 12 * 150.0f, 150.0f + i / 12 % 3 * 150.0f, 0.0f);
        glRotatef(30.0f * i + frame, 0.0f, 0.0f, 1.0f);
        glScalef(0.75f, 0.75f, 0.75f);
        glColor4ub(0, 0, 0, 96);
        glEnable(GL_BLEND);
        glBegin(GL_TRIANGLE_STRIP);
        glVertex2f(0.0f, 0.0f), glVertex2f(90.0f, 30.0f), glVertex2f(90.0f, -30.0f), glVertex2f(160.0f, 0.0f);
        glEnd();
        glColor3fv(color_of(i / 12, 1.0f));
        glBegin(GL_LINE_LOOP);
        glVertex2f(0.0f, 0.0f), glVertex2f(90.0f, 30.0f), glVertex2f(160.0f, 0.0f), glVertex2f(90.0f, -30.0f);
        glEnd();
        glDisable(GL_BLEND);
        glPopMatrix();
    }
}

static void setup_glass(void)
{
    setup_lit();
    glDepthMask(GL_FALSE);
    glDisable(GL_DEPTH_TEST);
    glLightModeli(GL_LIGHT_MODEL_TWO_SIDE, GL_TRUE);
    blend(GL_ONE);
}

/* polytopes: a material inside each polygon, whose vertices have four components. */
static void draw_material_polygons(int frame)
{
    orbit_camera(frame);
    for (int i = 0; i < 96; i++) {
        const Vertex *v = &field[i / 12 * 13 * SIDE + i % 12 * 9];
        const Vertex *corners[3] = {v, v + 30 * SIDE, v + 25};
        glBegin(GL_POLYGON);
        glMaterialfv(GL_FRONT_AND_BACK, GL_AMBIENT_AND_DIFFUSE, color_of(i, 0.7f));
        glNormal3fv(v->normal);
        for (int c = 0; c < 3; c++)
            glVertex4fv((const GLfloat[]){corners[c]->position[0], corners[c]->position[1], corners[c]->position[2], 1});
        glEnd();
    }
}

static void setup_array_rows(void)
{
    blend(GL_ONE_MINUS_SRC_ALPHA);
    glEnable(GL_LINE_SMOOTH);
    glEnable(GL_FOG);
    glFogf(GL_FOG_DENSITY, 0.002f);
    glEnableClientState(GL_VERTEX_ARRAY);
    glEnableClientState(GL_COLOR_ARRAY);
}

/* gravitywell: an array draw for each smooth line of a grid, and a few loops. */
static void draw_array_rows(int frame)
{
    orbit_camera(frame);
    for (int row = 0; row < SIDE; row++) {
        glVertexPointer(3, GL_FLOAT, sizeof *field, field[row * SIDE].position);
        glColorPointer(3, GL_FLOAT, sizeof *field, field[row * SIDE].color);
        glDrawArrays(GL_LINE_STRIP, 0, SIDE);
    }
    for (int i = 0; i < 15; i++) {
        glColor4fv(color_of(i, 1.0f));
        glMaterialfv(GL_FRONT_AND_BACK, GL_AMBIENT_AND_DIFFUSE, color_of(i, 1.0f));
        glPushMatrix();
        glTranslatef(i * 15.0f - 105.0f, 20.0f, i * 37 % 200 - 100.0f);
        ring(GL_LINE_LOOP, 32, 8.0f, 0.0f);
        glPopMatrix();
    }
}

static void setup_blur_layers(void) { setup_textured(), blend(GL_ONE); }

/* glblur: fading, growing copies of one texture over the whole window. */
static void draw_blur_layers(int frame)
{
    flat_camera();
    glBegin(GL_QUADS);
    for (int layer = 0; layer < 15; layer++) {
        float inset = 0.02f * layer + 0.001f * (frame % 32);
        glColor4f(1.0f, 1.0f, 1.0f, 0.2f - layer * 0.0133f);
        for (int c = 0; c < 4; c++) {
            int x = c == 1 || c == 2, y = c / 2;
            glTexCoord2f(x ? 1.0f - inset : inset, y ? 1.0f - inset : inset);
            glVertex2f(x * WIDTH, y * HEIGHT);
        }
    }
    glEnd();
}

static void setup_material_lists(void)
{
    setup_normalized();
    glEnable(GL_CULL_FACE);
    begin_list();
    for (int bar = 0; bar < 6; bar++) {
        glPushMatrix();
        glTranslatef(bar % 2 * 16.0f - 8.0f, bar / 2 * 8.0f - 8.0f, 0.0f);
        glScalef(1.0f, 1.0f, 6.0f);
        emit_cube(0);
        glPopMatrix();
    }
    glEndList();
}

/* cubestorm: three material calls before each call of a list. */
static void draw_material_lists(int frame)
{
    static const GLfloat white[4] = {1.0f, 1.0f, 1.0f, 1.0f};
    orbit_camera(frame);
    for (int i = 0; i < 48; i++) {
        glPushMatrix();
        glTranslatef(i % 8 * 30.0f - 105.0f, 0.0f, i / 8 * 36.0f - 90.0f);
        glScalef(2.0f, 2.0f, 2.0f);
        for (int axis = 0; axis < 3; axis++)
            glRotatef(i * 13.0f * (axis + 1), axis == 0, axis == 1, axis == 2);
        glMaterialfv(GL_FRONT, GL_SPECULAR, white);
        glMateriali(GL_FRONT, GL_SHININESS, 128);
        glMaterialfv(GL_FRONT, GL_AMBIENT_AND_DIFFUSE, color_of(i, 1.0f));
        glCallList(lists);
        glPopMatrix();
    }
}

static void setup_attribute_strips(void)
{
    static GLuint indices[CELLS * SIDE * 2];
    const char *texts[2] = {"attribute vec3 place, tint; uniform mat4 view; varying vec3 color;\n"
                            "void main() { color = tint; gl_Position = view * vec4(place, 1.0); }",
                            "varying vec3 color; void main() { gl_FragColor = vec4(color, 1.0); }"};
    GLuint program = glCreateProgram();
    for (int stage = 0; stage < 2; stage++) {
        GLuint shader = glCreateShader(stage ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
        glShaderSource(shader, 1, &texts[stage], NULL);
        glCompileShader(shader);
        glAttachShader(program, shader);
    }
    glBindAttribLocation(program, 0, "place");
    glBindAttribLocation(program, 1, "tint");
    glLinkProgram(program);
    glUseProgram(lists = program);
    for (int i = 0; i < CELLS * SIDE * 2; i++)
        indices[i] = i / 2 + i % 2 * SIDE;
    fill_buffer(GL_ARRAY_BUFFER, sizeof field, field);
    fill_buffer(GL_ELEMENT_ARRAY_BUFFER, sizeof indices, indices);
    glEnable(GL_DEPTH_TEST);
}

/* hypertorus: a shader with generic attributes in buffers, and an indexed draw for each strip. */
static void draw_attribute_strips(int frame)
{
    const GLfloat view[16] = {0.007f, 0, 0, 0, 0, 0.005f, 0, 0, 0.0001f * (frame % 32), -0.006f, -0.005f, 0, 0, 0, 0, 1};
    glUniformMatrix4fv(glGetUniformLocation(lists, "view"), 1, GL_FALSE, view);
    for (int i = 0; i < 2; i++) {
        glEnableVertexAttribArray(i);
        glVertexAttribPointer(i, 3, GL_FLOAT, GL_FALSE, sizeof *field, (void *)(i * offsetof(Vertex, color)));
    }
    for (size_t row = 0; row < CELLS; row += 4)
        glDrawElements(GL_TRIANGLE_STRIP, 2 * SIDE, GL_UNSIGNED_INT, (void *)(row * 2 * SIDE * sizeof(GLuint)));
}

static void setup_texture_layers(void)
{
    glGenTextures(4, textures);
    for (int t = 0; t < 4; t++) {
        glBindTexture(GL_TEXTURE_1D, textures[t]);
        glTexParameteri(GL_TEXTURE_1D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
        glTexImage1D(GL_TEXTURE_1D, 0, GL_RGBA, 256, 0, GL_RGBA, GL_UNSIGNED_BYTE, image + t);
    }
    glEnable(GL_TEXTURE_1D);
    blend(GL_ONE_MINUS_SRC_ALPHA);
}

/* quasicrystal: large, turned, faint quads with a 1D texture each. */
static void draw_texture_layers(int frame)
{
    flat_camera();
    for (int layer = 0; layer < 17; layer++) {
        glPushMatrix();
        glTranslatef(WIDTH / 2, HEIGHT / 2, 0.0f);
        glRotatef(layer * 180.0f / 17 + frame, 0.0f, 0.0f, 1.0f);
        glColor4f(1.0f, 1.0f, 1.0f, 0.3f);
        glBindTexture(GL_TEXTURE_1D, textures[layer % 4]);
        glBegin(GL_QUADS);
        for (int c = 0; c < 4; c++) {
            int x = c == 1 || c == 2, y = c / 2;
            glTexCoord2f(3.0f * x, y);
            glVertex2f(600.0f * x - 300.0f, 600.0f * y - 300.0f);
        }
        glEnd();
        glPopMatrix();
    }
}

static void setup_cones(void) { glEnable(GL_DEPTH_TEST); }

/* voronoi: wide cones, of which the depth test keeps the nearest. */
static void draw_cones(int frame)
{
    flat_camera();
    for (int i = 0; i < 25; i++) {
        glPushMatrix();
        glTranslatef(i * 331 % WIDTH + frame, i * 217 % HEIGHT, 0.0f);
        glScalef(10.0f, 10.0f, 1.0f);
        glColor4fv(color_of(i, 1.0f));
        ring(GL_TRIANGLE_FAN, 64, 100.0f, -99.0f);
        glPopMatrix();
    }
}

static const Workload workloads[] = {
    {"moved_triangles", setup_normalized, draw_moved_triangles},
    {"reloaded_lists", setup_reloaded_lists, draw_reloaded_lists},
    {"blend_toggles", setup_plain, draw_blend_toggles},
    {"material_polygons", setup_glass, draw_material_polygons},
    {"array_rows", setup_array_rows, draw_array_rows},
    {"blur_layers", setup_blur_layers, draw_blur_layers},
    {"material_lists", setup_material_lists, draw_material_lists},
    {"attribute_strips", setup_attribute_strips, draw_attribute_strips},
    {"texture_layers", setup_texture_layers, draw_texture_layers},
    {"cones", setup_cones, draw_cones},
};

int main(int argc, char **argv)
{
    return run_workloads(workloads, sizeof workloads / sizeof *workloads, argc, argv);
}
