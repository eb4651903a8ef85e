/* Prints the state of contexts that get their surface late. It must be the same as on the driver. */
#include "common.h"

static void print_state(const char *when) {
    GLint viewport[4], scissor[4], draw, read;
    glGetIntegerv(GL_VIEWPORT, viewport);
    glGetIntegerv(GL_SCISSOR_BOX, scissor);
    glGetIntegerv(GL_DRAW_BUFFER, &draw);
    glGetIntegerv(GL_READ_BUFFER, &read);
    printf("%s: viewport %d %d %d %d, scissor %d %d %d %d, draw %#x, read %#x, error %#x\n", when, viewport[0],
           viewport[1], viewport[2], viewport[3], scissor[0], scissor[1], scissor[2], scissor[3], draw, read, glGetError());
}

static void draws(const char *when, unsigned color) {
    print_state(when);
    glEnable(GL_SCISSOR_TEST);
    fill(color);
    GLint box[4];
    glGetIntegerv(GL_SCISSOR_BOX, box);
    CHECK(pixel(box[0], box[1]) == color);
}

static void through_egl(EGLSurface first, int sets_its_own) {
    EGLContext context = new_egl_context(EGL_OPENGL_API, 1);
    use(context, first);
    print_state("at first");
    if (sets_its_own) glViewport(1, 1, 5, 5), glScissor(2, 2, 4, 4);
    use(context, pbuffer(16, 8));
    draws("with a surface", RED);
    glViewport(1, 2, 6, 5);
    use(context, first);
    glScissor(2, 3, 5, 6);
    use(context, pbuffer(32, 32));
    draws("with another", GREEN);
}

static void through_glx(int is_double_buffered) {
    Display *display = XOpenDisplay(NULL);
    int count, wanted[] = {GLX_DRAWABLE_TYPE, GLX_PBUFFER_BIT, GLX_RED_SIZE, 8, GLX_DOUBLEBUFFER, is_double_buffered, None};
    GLXFBConfig config = *glXChooseFBConfig(display, DefaultScreen(display), wanted, &count);
    PFNGLXCREATECONTEXTATTRIBSARBPROC create = (void *)glXGetProcAddress((const GLubyte *)"glXCreateContextAttribsARB");
    GLXContext context = create(display, config, NULL, True, (int[]){None});
    CHECK(glXMakeContextCurrent(display, None, None, context));
    GLXPbuffer surface = glXCreatePbuffer(display, config, (int[]){GLX_PBUFFER_WIDTH, 9, GLX_PBUFFER_HEIGHT, 7, None});
    glXMakeContextCurrent(display, surface, surface, context);
    draws("with a GLX surface", BLUE);
    glXMakeCurrent(display, None, NULL);
}

int main(void) {
    open_egl();
    for (int sets_its_own = 0; sets_its_own < 2; sets_its_own++) {
        through_egl(EGL_NO_SURFACE, sets_its_own);
        through_egl(pbuffer(0, 0), sets_its_own);
    }
    eglReleaseThread();
    through_glx(False);
    through_glx(True);
    return verdict("late surface");
}
