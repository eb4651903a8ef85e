/* A turning triangle for glcompare's tests. Its argument names a way to misbehave. */
#include <GL/glut.h>
#include <stdlib.h>
#include <string.h>

static const char *fault = "";
static int frame;

static int has(const char *name) { return strcmp(fault, name) == 0; }

static void display(void) {
    if (++frame == 3) {
        if (has("quit")) exit(0);
        if (has("crash")) abort();
        if (has("hang")) for (;;) {}
    }
    glClear(GL_COLOR_BUFFER_BIT);
    glLoadIdentity();
    glRotatef(glutGet(GLUT_ELAPSED_TIME) * 0.1f, 0, 0, 1);
    if (!has("blank")) {
        glBegin(GL_TRIANGLES);
        if (has("respell")) glColor4f(1, 0, 0, 1); else glColor3ub(255, 0, 0);
        glVertex2f(-0.8f, -0.6f);
        glColor3f(0, has("dim") ? 0.999f : 1, 0);
        glVertex2f(0.8f, -0.6f);
        glColor3f(0, 0, 1);
        glVertex2f(0, has("stretch") ? 0.9f : 0.7f);
        glEnd();
    }
    glutSwapBuffers();
}

int main(int argc, char **argv) {
    glutInit(&argc, argv);
    if (argc > 1) fault = argv[1];
    glutInitDisplayMode(GLUT_DOUBLE | GLUT_RGB);
    glutInitWindowSize(has("wide") ? 200 : 160, 120);
    glutCreateWindow("triangle");
    glutDisplayFunc(display);
    glutIdleFunc(glutPostRedisplay);
    glutMainLoop();
}
