/* On OpenGL ES, a window that asks for any depth buffer gets one that can be read. */
#include <GL/glut.h>
#include <GL/glx.h>
#include <stdio.h>

int main(int argc, char **argv)
{
    Display *display = XOpenDisplay(NULL);
    int wishes[] = {GLX_RGBA, GLX_DOUBLEBUFFER, GLX_DEPTH_SIZE, 1, None}, bits = 0;
    glXGetConfig(display, glXChooseVisual(display, DefaultScreen(display), wishes), GLX_DEPTH_SIZE, &bits);

    glutInit(&argc, argv);
    glutInitDisplayMode(GLUT_DOUBLE | GLUT_DEPTH);
    glutCreateWindow("depths");
    glClearColor(0, 1, 0, 1);
    glClearDepth(0.25);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glReadBuffer(GL_FRONT);
    glReadBuffer(GL_BACK);

    GLubyte green = 0;
    GLfloat depth = 0;
    glReadPixels(5, 5, 1, 1, GL_GREEN, GL_UNSIGNED_BYTE, &green);
    glReadPixels(5, 5, 1, 1, GL_DEPTH_COMPONENT, GL_FLOAT, &depth);
    GLenum error = glGetError();
    printf("depths: %d bits, green %d, depth %.3f, error %#x\n", bits, green, depth, error);
    return !(bits > 0 && bits < 32 && green == 255 && depth > 0.249f && depth < 0.251f && error == GL_NO_ERROR);
}
