#include "controls.h"
#include <GL/glx.h>
#include <X11/keysym.h>

static void handle(XEvent *event)
{
    if (event->type == KeyPress || event->type == KeyRelease) {
        KeySym key = XLookupKeysym(&event->xkey, 0);
        on_key(key == XK_l ? LIGHT : key == XK_Up ? UP : key == XK_Left ? LEFT : OTHER, event->type == KeyPress);
    }
    if (event->type == ButtonPress || event->type == ButtonRelease) {
        if (event->xbutton.button == Button1) is_dragging = event->type == ButtonPress;
        if (event->xbutton.button >= Button4 && event->type == ButtonPress) on_wheel(event->xbutton.button == Button4 ? 1 : -1);
    }
    if (event->type == MotionNotify) on_move(event->xmotion.x, event->xmotion.y);
    if (event->type == ConfigureNotify) reshape(event->xconfigure.width, event->xconfigure.height);
}

int main(void)
{
    Display *display = XOpenDisplay(NULL);
    XVisualInfo *visual = glXChooseVisual(display, 0, (int[]){GLX_RGBA, GLX_DOUBLEBUFFER, GLX_DEPTH_SIZE, 16, None});
    Window root = DefaultRootWindow(display);
    XSetWindowAttributes attributes = {
        .colormap = XCreateColormap(display, root, visual->visual, AllocNone),
        .event_mask = KeyPressMask | KeyReleaseMask | ButtonPressMask | ButtonReleaseMask | PointerMotionMask | StructureNotifyMask,
    };
    Window window = XCreateWindow(display, root, 30, 40, WIDTH, HEIGHT, 0, visual->depth, InputOutput, visual->visual,
                                  CWColormap | CWBorderPixel | CWEventMask, &attributes);
    XMapRaised(display, window);
    glXMakeCurrent(display, window, glXCreateContext(display, visual, NULL, True));
    init();
    reshape(WIDTH, HEIGHT);
    for (XEvent event;;) {
        show(), glXSwapBuffers(display, window);
        if (variant("waiting")) XNextEvent(display, &event), handle(&event);
        while (XPending(display)) XNextEvent(display, &event), handle(&event);
    }
}
