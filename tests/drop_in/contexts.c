/* What the drop-in library must do with contexts, which no single-context program shows. */
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/gl.h>
#include <GL/glx.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SIDE = 32, RED = 0x0000ff, GREEN = 0x00ff00, BLUE = 0xff0000 };

static Display *display;
static Window window;
static XVisualInfo *visual;
static int passed, failed;

#define CHECK(condition) ((condition) ? passed++ : (printf("FAIL line %d: %s\n", __LINE__, #condition), failed++))

static unsigned pixel(int x, int y) {
    GLubyte rgba[4] = {0};
    glReadPixels(x, y, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, rgba);
    return rgba[0] | rgba[1] << 8 | rgba[2] << 16;
}

static void fill(unsigned color) {
    glColor3ub(color & 255, color >> 8 & 255, color >> 16);
    glRectf(-1, -1, 1, 1);
}

static void one_texel(unsigned color) {
    GLubyte rgb[4] = {color & 255, color >> 8 & 255, color >> 16};
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB, 1, 1, 0, GL_RGB, GL_UNSIGNED_BYTE, rgb);
}

static GLXContext current_new_context(GLXContext share) {
    GLXContext context = glXCreateContext(display, visual, share, True);
    glXMakeCurrent(display, window, context);
    return context;
}

static void calls_without_a_context_do_nothing(void) {
    fill(RED);
    glBegin(GL_POINTS);
    glVertex2f(0, 0);
    CHECK(glGenLists(1) == 0 && glGetString(GL_VERSION) == NULL && glGetError() == GL_NO_ERROR);
}

static void contexts_have_their_own_state(void) {
    GLXContext first = current_new_context(NULL);
    CHECK(strstr((const char *)glGetString(GL_VERSION), "compat_gl"));
    glEnable(GL_FOG);
    GLuint list = glGenLists(1);
    current_new_context(NULL);
    CHECK(!glIsEnabled(GL_FOG) && !glIsList(list));
    fill(GREEN); /* still queued when the context is left */
    glXMakeCurrent(display, window, first);
    CHECK(glIsEnabled(GL_FOG) && pixel(1, 1) == GREEN);
}

static void lists_and_textures_are_shared(void) {
    GLXContext first = current_new_context(NULL);
    glBindTexture(GL_TEXTURE_2D, 5);
    one_texel(BLUE);
    glNewList(1, GL_COMPILE);
    glEnable(GL_TEXTURE_2D);
    glBindTexture(GL_TEXTURE_2D, 5);
    glColor3f(1, 1, 1);
    glBegin(GL_TRIANGLES);
    glVertex2f(-1, -1), glVertex2f(3, -1), glVertex2f(-1, 3);
    glEnd();
    glEndList();
    GLXContext second = current_new_context(first);
    glCallList(1);
    CHECK(pixel(1, 1) == BLUE);

    glXMakeCurrent(display, window, first);
    one_texel(RED);
    glXDestroyContext(display, first);
    CHECK(glIsTexture(5)); /* it lives on while it is current */
    glXMakeCurrent(display, window, second);
    glCallList(1);
    CHECK(pixel(1, 1) == RED && glGetError() == GL_NO_ERROR);
}

static void *draw_elsewhere(void *context) {
    calls_without_a_context_do_nothing();
    glXMakeCurrent(display, window, context);
    glRectf(-1, -1, 1, 1);
    glColor3f(1, 0, 0);
    glXMakeCurrent(display, None, NULL);
    return NULL;
}

static void a_context_moves_between_threads(void) {
    GLXContext context = current_new_context(NULL);
    glColor3f(0, 0, 1);
    glXMakeCurrent(display, None, NULL);
    pthread_t thread;
    pthread_create(&thread, NULL, draw_elsewhere, context);
    pthread_join(thread, NULL);
    glXMakeCurrent(display, window, context);
    glRectf(0, 0, 1, 1);
    CHECK(pixel(1, 1) == BLUE && pixel(SIDE - 1, SIDE - 1) == RED);
}

static void functions_are_found_by_name(void) {
    current_new_context(NULL);
    PFNGLACTIVETEXTUREPROC activate = (PFNGLACTIVETEXTUREPROC)glXGetProcAddress((const GLubyte *)"glActiveTextureARB");
    GLint unit = 0;
    activate(GL_TEXTURE2);
    glGetIntegerv(GL_ACTIVE_TEXTURE, &unit);
    CHECK(unit == GL_TEXTURE2);
    CHECK(glXGetProcAddress((const GLubyte *)"glCreateShader") == NULL);
    glResetMinmax(GL_MINMAX); /* linked, but outside our scope */
    CHECK(glGetError() == GL_INVALID_OPERATION);
}

static void an_x_font_becomes_lists(void) {
    current_new_context(NULL);
    XFontStruct *font = XLoadQueryFont(display, "fixed");
    glXUseXFont(font->fid, 'L', 1, 10);
    glClear(GL_COLOR_BUFFER_BIT);
    glRasterPos2f(0, 0);
    glCallList(10);
    GLfloat position[4];
    glGetFloatv(GL_CURRENT_RASTER_POSITION, position);
    CHECK(position[0] == SIDE / 2 + XTextWidth(font, "L", 1));
    /* The foot of the L lies on the baseline, with nothing under it or above its tip. */
    int x = SIDE / 2 + 3, y = SIDE / 2;
    CHECK(pixel(x, y) != 0 && pixel(x, y - 1) == 0 && pixel(x, y + 4) == 0);
}

static void egl_gives_a_legacy_context(void) {
    glXMakeCurrent(display, None, NULL);
    EGLDisplay egl = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL);
    EGLint count, wanted[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT, EGL_NONE};
    EGLConfig config;
    eglInitialize(egl, NULL, NULL);
    eglBindAPI(EGL_OPENGL_API);
    eglChooseConfig(egl, wanted, &config, 1, &count);
    EGLSurface surface = eglCreatePbufferSurface(egl, config, (EGLint[]){EGL_WIDTH, 4, EGL_HEIGHT, 4, EGL_NONE});
    eglMakeCurrent(egl, surface, surface, eglCreateContext(egl, config, EGL_NO_CONTEXT, NULL));
    fill(GREEN);
    CHECK(pixel(1, 1) == GREEN && eglGetProcAddress("glBegin") != NULL);
    eglReleaseThread();
    calls_without_a_context_do_nothing();
}

static void leave_context(void) { glXMakeCurrent(display, None, NULL); }

/* The exit status tells: the driver's compiler is gone when `leave_context` runs. */
static void exit_with_drawing_that_needs_a_new_shader(void) {
    current_new_context(NULL);
    glEnable(GL_FOG);
    glEnable(GL_LIGHTING);
    fill(RED);
}

int main(void) {
    XInitThreads();
    atexit(leave_context);
    display = XOpenDisplay(NULL);
    if (!display) return puts("cannot open the X display"), 1;
    visual = glXChooseVisual(display, DefaultScreen(display), (int[]){GLX_RGBA, GLX_DOUBLEBUFFER, GLX_RED_SIZE, 8, None});
    Window root = DefaultRootWindow(display);
    XSetWindowAttributes attributes = {.colormap = XCreateColormap(display, root, visual->visual, AllocNone)};
    window = XCreateWindow(display, root, 0, 0, SIDE, SIDE, 0, visual->depth, InputOutput, visual->visual,
                           CWColormap | CWBorderPixel, &attributes);
    XMapWindow(display, window);
    XSync(display, False);

    calls_without_a_context_do_nothing();
    contexts_have_their_own_state();
    lists_and_textures_are_shared();
    a_context_moves_between_threads();
    functions_are_found_by_name();
    an_x_font_becomes_lists();
    egl_gives_a_legacy_context();
    exit_with_drawing_that_needs_a_new_shader();
    printf("contexts: %d passed, %d failed\n", passed, failed);
    return failed != 0;
}
