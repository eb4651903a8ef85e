/* The harness and the scene helpers of idioms.c and its kin. Include it first.
 *
 * Each workload gets a context of its own, and prints legacy_bench's line:
 *
 *   WORKLOAD ms=<wall> cpu_ms=<cpu> grid=<rrggbb>,<rrggbb>,...
 *
 * Under `valgrind --tool=callgrind --instr-atstart=no`, the Nth dump counts the
 * instructions of the Nth workload's timed frames alone.
 */
#define _POSIX_C_SOURCE 200809L
#define GL_GLEXT_PROTOTYPES

#include <GL/gl.h>
#include <GL/glx.h>
#include <X11/Xlib.h>
#include <math.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <valgrind/callgrind.h>

enum {
    WIDTH = 800,
    HEIGHT = 600,
    CELLS = 128,      /* heightfield cells per side */
    SIDE = CELLS + 1, /* heightfield vertices per side */
    QUADS = CELLS * CELLS,
    OBJECTS = 2000,
    PATCH = 8, /* cells per side of one medium draw */
    IMAGE = 512,
    GRID = 8,
    CHECK_FRAME = 7 /* the frame whose picture is summarised */
};

typedef struct {
    float position[3], normal[3], color[3], uv[2];
} Vertex;

static Vertex field[SIDE * SIDE], loose_quads[QUADS * 4], cube[24];
static GLuint triangle_indices[QUADS * 6], quad_indices[QUADS * 4]; /* patch by patch */
static GLubyte image[IMAGE * IMAGE * 4], readback[WIDTH * HEIGHT * 4];
static GLuint textures[4], lists;

static void die(const char *message)
{
    fprintf(stderr, "idioms: %s\n", message);
    exit(1);
}

/* ---- Scene data --------------------------------------------------------- */

static float elevation(float x, float z)
{
    return 14.0f * sinf(x * 0.086f) * cosf(z * 0.074f) + 4.0f * sinf(x * 0.26f + z * 0.22f);
}

static void build_field(void)
{
    for (int z = 0; z < SIDE; z++)
        for (int x = 0; x < SIDE; x++) {
            float y = elevation(x, z), shade = 0.6f + y / 45.0f;
            float nx = elevation(x - 1, z) - elevation(x + 1, z);
            float nz = elevation(x, z - 1) - elevation(x, z + 1);
            float length = sqrtf(nx * nx + 16.0f + nz * nz);
            field[z * SIDE + x] = (Vertex){{2 * x - CELLS, y, 2 * z - CELLS},
                                           {nx / length, 4.0f / length, nz / length},
                                           {shade, 0.9f * shade, 0.5f},
                                           {x * 8.0f / CELLS, z * 8.0f / CELLS}};
        }
    for (int q = 0; q < QUADS; q++) {
        int patch = q / (PATCH * PATCH), across = CELLS / PATCH;
        GLuint i = (patch / across * PATCH + q / PATCH % PATCH) * SIDE + patch % across * PATCH + q % PATCH;
        const GLuint triangles[6] = {i, i + SIDE, i + 1, i + 1, i + SIDE, i + SIDE + 1};
        const GLuint quad[4] = {i, i + SIDE, i + SIDE + 1, i + 1};
        memcpy(&triangle_indices[6 * q], triangles, sizeof triangles);
        memcpy(&quad_indices[4 * q], quad, sizeof quad);
        for (int c = 0; c < 4; c++)
            loose_quads[4 * q + c] = field[quad[c]];
    }
}

static void build_cube(void)
{
    static const int corner[4][2] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
    for (int i = 0; i < 24; i++) {
        int axis = i / 8, sign = i / 4 % 2 ? -1 : 1;
        Vertex *v = &cube[i];
        v->position[axis] = 1.5f * (v->normal[axis] = sign);
        v->position[(axis + 1) % 3] = 1.5f * (v->uv[0] = corner[i % 4][0]) * sign;
        v->position[(axis + 2) % 3] = 1.5f * (v->uv[1] = corner[i % 4][1]);
        v->color[0] = v->color[1] = v->color[2] = 0.8f;
    }
}

static void build_image(void)
{
    for (size_t i = 0; i < sizeof image; i++)
        image[i] = 64 + i % 4 * 40 + i / 64 % 2 * 60;
}

static void define_texture(GLint internal_format, int side, const GLubyte *texels)
{
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexImage2D(GL_TEXTURE_2D, 0, internal_format, side, side, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels);
}

static void build_textures(void)
{
    glGenTextures(4, textures);
    for (int t = 0; t < 4; t++) {
        glBindTexture(GL_TEXTURE_2D, textures[t]);
        define_texture(GL_RGBA, 64, image + t);
    }
}

/* ---- Cameras and shared pieces ------------------------------------------- */

/* Looks down at the origin from a slowly turning viewpoint. */
static void orbit_camera(int frame)
{
    glMatrixMode(GL_PROJECTION);
    glLoadIdentity();
    glFrustum(-5.0 * WIDTH / HEIGHT, 5.0 * WIDTH / HEIGHT, -5.0, 5.0, 10.0, 1000.0);
    glMatrixMode(GL_MODELVIEW);
    glLoadIdentity();
    glTranslatef(0.0f, 15.0f, -260.0f);
    glRotatef(45.0f, 1.0f, 0.0f, 0.0f);
    glRotatef(20.0f + 0.25f * (frame % 32), 0.0f, 1.0f, 0.0f);
}

/* One unit per pixel. */
static void flat_camera(void)
{
    glMatrixMode(GL_PROJECTION);
    glLoadIdentity();
    glOrtho(0.0, WIDTH, 0.0, HEIGHT, -100.0, 100.0);
    glMatrixMode(GL_MODELVIEW);
    glLoadIdentity();
}

static void setup_textured(void)
{
    glEnable(GL_TEXTURE_2D);
}

static void setup_lit(void)
{
    static const GLfloat direction[4] = {0.48f, 0.6f, 0.64f, 0.0f};
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_LIGHTING);
    glEnable(GL_LIGHT0);
    glLightfv(GL_LIGHT0, GL_POSITION, direction);
}

static void bind_texture(int i)
{
    glBindTexture(GL_TEXTURE_2D, textures[i % 4]);
}

static void emit_vertices(const Vertex *v, int count)
{
    for (const Vertex *end = v + count; v < end; v++) {
        glNormal3fv(v->normal);
        glTexCoord2fv(v->uv);
        glVertex3fv(v->position);
    }
}

static void emit(GLenum mode, const Vertex *v, int count)
{
    glBegin(mode);
    emit_vertices(v, count);
    glEnd();
}

static void emit_cube(int i)
{
    (void)i;
    emit(GL_QUADS, cube, 24);
}

/* OBJECTS objects, each under a matrix of its own. */
static void scatter(void (*object)(int i))
{
    for (int i = 0; i < OBJECTS; i++) {
        glPushMatrix();
        glTranslatef(i % 50 * 5.0f - 122.5f, 0.0f, i / 50 * 6.0f - 120.0f);
        glRotatef(i * 7 % 360, 0.6f, 0.8f, 0.0f);
        object(i);
        glPopMatrix();
    }
}

static void begin_list(void)
{
    glNewList(lists = glGenLists(1), GL_COMPILE);
}

static void point_arrays(const Vertex *v)
{
    glEnableClientState(GL_VERTEX_ARRAY);
    glEnableClientState(GL_NORMAL_ARRAY);
    glVertexPointer(3, GL_FLOAT, sizeof *v, (const char *)v + offsetof(Vertex, position));
    glNormalPointer(GL_FLOAT, sizeof *v, (const char *)v + offsetof(Vertex, normal));
}

static void fill_buffer(GLenum target, GLsizeiptr size, const void *data)
{
    GLuint name;
    glGenBuffers(1, &name);
    glBindBuffer(target, name);
    glBufferData(target, size, data, GL_STATIC_DRAW);
}

/* Defines draw_NAME as the statement, seen by the orbiting camera. */
#define ORBITING(name, statement)      \
    static void draw_##name(int frame) \
    {                                  \
        orbit_camera(frame);           \
        statement;                     \
    }

/* ---- Harness ------------------------------------------------------------- */

typedef struct {
    const char *name;
    void (*setup)(void);
    void (*draw)(int frame);
} Workload;

static Display *display;

static Window open_window(int has_accumulation, GLXContext *context)
{
    int wanted[] = {GLX_RGBA, GLX_DOUBLEBUFFER, GLX_RED_SIZE, 8, GLX_DEPTH_SIZE, 24,
                    GLX_ACCUM_RED_SIZE, has_accumulation ? 16 : 0, None};
    XVisualInfo *visual = glXChooseVisual(display, DefaultScreen(display), wanted);
    if (!visual)
        die("no double-buffered RGB visual with a depth buffer");
    Window root = DefaultRootWindow(display);
    XSetWindowAttributes attributes = {0};
    attributes.colormap = XCreateColormap(display, root, visual->visual, AllocNone);
    Window window = XCreateWindow(display, root, 0, 0, WIDTH, HEIGHT, 0, visual->depth, InputOutput,
                                  visual->visual, CWColormap | CWBorderPixel, &attributes);
    XMapWindow(display, window);
    XSync(display, False);
    *context = glXCreateContext(display, visual, NULL, True);
    if (!*context || !glXMakeCurrent(display, window, *context))
        die("cannot create a GL context");
    XFree(visual);
    return window;
}

static double now_ms(clockid_t clock)
{
    struct timespec t;
    clock_gettime(clock, &t);
    return t.tv_sec * 1e3 + t.tv_nsec / 1e6;
}

static int compare_doubles(const void *a, const void *b)
{
    double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

static double median(double *samples, int count)
{
    qsort(samples, count, sizeof *samples, compare_doubles);
    return (samples[(count - 1) / 2] + samples[count / 2]) / 2;
}

static void render(const Workload *workload, int frame)
{
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    workload->draw(frame);
    glFinish();
}

/* Prints the mean colour of each grid cell of bottom-up RGBA pixels. */
static void print_grid(const GLubyte *pixels)
{
    for (int cell = 0; cell < GRID * GRID; cell++) {
        int column = cell % GRID, row = GRID - 1 - cell / GRID;
        unsigned long sum[3] = {0, 0, 0}, count = 0;
        for (int y = row * HEIGHT / GRID; y < (row + 1) * HEIGHT / GRID; y++)
            for (int x = column * WIDTH / GRID; x < (column + 1) * WIDTH / GRID; x++, count++)
                for (int c = 0; c < 3; c++)
                    sum[c] += pixels[(y * WIDTH + x) * 4 + c];
        printf(cell ? "," : "grid=");
        for (int c = 0; c < 3; c++)
            printf("%02lx", (sum[c] + count / 2) / count);
    }
    printf("\n");
}

static void measure(const Workload *workload, int warmup, int frames)
{
    double wall[frames], cpu[frames];
    GLXContext context;
    Window window = open_window(!strcmp(workload->name, "accum"), &context);
    lists = 0;
    build_textures();
    glViewport(0, 0, WIDTH, HEIGHT);
    glClearColor(0.1f, 0.15f, 0.25f, 1.0f);
    workload->setup();

    for (int i = -warmup; i < frames; i++) {
        double cpu_start = now_ms(CLOCK_PROCESS_CPUTIME_ID), wall_start = now_ms(CLOCK_MONOTONIC);
        if (i == 0)
            CALLGRIND_START_INSTRUMENTATION;
        render(workload, i + warmup);
        if (i == frames - 1) {
            CALLGRIND_DUMP_STATS_AT(workload->name);
            CALLGRIND_STOP_INSTRUMENTATION;
        }
        if (i >= 0) {
            wall[i] = now_ms(CLOCK_MONOTONIC) - wall_start;
            cpu[i] = now_ms(CLOCK_PROCESS_CPUTIME_ID) - cpu_start;
        }
        glXSwapBuffers(display, window);
    }

    render(workload, CHECK_FRAME);
    glReadPixels(0, 0, WIDTH, HEIGHT, GL_RGBA, GL_UNSIGNED_BYTE, readback);
    if (glGetError() != GL_NO_ERROR)
        fprintf(stderr, "idioms: %s: the GL library reported an error\n", workload->name);
    printf("%s ms=%.4f cpu_ms=%.4f ", workload->name, median(wall, frames), median(cpu, frames));
    print_grid(readback);
    fflush(stdout);
    glXMakeCurrent(display, None, NULL);
    glXDestroyContext(display, context);
    XDestroyWindow(display, window);
}

static void usage(void)
{
    die("usage: idioms WORKLOAD... [--frames N] [--warmup N] | --list");
}

static int parse_count(const char *text, int least)
{
    char *end;
    long value = text ? strtol(text, &end, 10) : -1;
    if (value < least || value > 10000 || end == text || *end)
        usage();
    return (int)value;
}

static const Workload *find_workload(const Workload *workloads, int total, const char *name)
{
    for (int i = 0; i < total; i++)
        if (!strcmp(name, workloads[i].name))
            return &workloads[i];
    usage();
    return NULL;
}

static int run_workloads(const Workload *workloads, int total, int argc, char **argv)
{
    const Workload *chosen[argc];
    int count = 0, frames = 7, warmup = 3;

    if (argc == 2 && !strcmp(argv[1], "--list")) {
        for (int i = 0; i < total; i++)
            puts(workloads[i].name);
        return 0;
    }
    for (int i = 1; i < argc; i++)
        if (!strcmp(argv[i], "--frames"))
            frames = parse_count(argv[++i], 1);
        else if (!strcmp(argv[i], "--warmup"))
            warmup = parse_count(argv[++i], 0);
        else
            chosen[count++] = find_workload(workloads, total, argv[i]);
    if (!count)
        usage();
    if (!(display = XOpenDisplay(NULL)))
        die("cannot open the X display");
    build_field();
    build_cube();
    build_image();
    for (int i = 0; i < count; i++)
        measure(chosen[i], warmup, frames);
    return 0;
}
