/* What the tests of the drop-in library share. */
#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/gl.h>
#include <GL/glx.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { RED = 0x0000ff, GREEN = 0x00ff00, BLUE = 0xff0000 };

static int passed, failed;

#define CHECK(condition) ((condition) ? passed++ : (printf("FAIL line %d: %s\n", __LINE__, #condition), failed++))

static inline int verdict(const char *name) {
    printf("%s: %d passed, %d failed\n", name, passed, failed);
    return failed != 0;
}

static inline unsigned pixel(int x, int y) {
    GLubyte rgba[4] = {0};
    glReadPixels(x, y, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, rgba);
    return rgba[0] | rgba[1] << 8 | rgba[2] << 16;
}

static inline void fill(unsigned color) {
    glColor3ub(color & 255, color >> 8 & 255, color >> 16);
    glRectf(-1, -1, 1, 1);
}

static inline void one_texel(unsigned color) {
    GLubyte rgb[4] = {color & 255, color >> 8 & 255, color >> 16};
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB, 1, 1, 0, GL_RGB, GL_UNSIGNED_BYTE, rgb);
}

static inline int has(const void *text, const char *part) { return text && strstr(text, part); }

static EGLDisplay egl;
static EGLConfig egl_config;

static inline void open_egl(void) {
    EGLint count, wanted[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RED_SIZE, 8, EGL_BIND_TO_TEXTURE_RGB, EGL_TRUE,
                              EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT | EGL_OPENGL_ES2_BIT, EGL_NONE};
    egl = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL);
    eglInitialize(egl, NULL, NULL);
    eglChooseConfig(egl, wanted, &egl_config, 1, &count);
}

static inline EGLSurface pbuffer(int width, int height) {
    return eglCreatePbufferSurface(egl, egl_config, (EGLint[]){EGL_WIDTH, width, EGL_HEIGHT, height, EGL_NONE});
}

static inline EGLContext new_egl_context(EGLenum api, int version) {
    eglBindAPI(api);
    return eglCreateContext(egl, egl_config, EGL_NO_CONTEXT, (EGLint[]){EGL_CONTEXT_MAJOR_VERSION, version, EGL_NONE});
}

static inline void use(EGLContext context, EGLSurface surface) {
    CHECK(eglMakeCurrent(egl, surface, surface, context));
}
