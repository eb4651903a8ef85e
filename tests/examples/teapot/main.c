#include <GL/glut.h>
#include <stdlib.h>

static float angle = 30;
static int spinning = 1;

static void init(void)
{
    GLfloat position[] = {-2, 3, 4, 0};
    GLfloat copper[] = {0.9, 0.45, 0.2, 1};

    glClearColor(0.1, 0.1, 0.2, 1);
    glLightfv(GL_LIGHT0, GL_POSITION, position);
    glMaterialfv(GL_FRONT, GL_AMBIENT_AND_DIFFUSE, copper);
    glEnable(GL_LIGHTING);
    glEnable(GL_LIGHT0);
    glEnable(GL_DEPTH_TEST);
}

static void display(void)
{
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glLoadIdentity();
    gluLookAt(0, 2, 4, 0, 0, 0, 0, 1, 0);
    glRotatef(angle, 0, 1, 0);
    glutSolidTeapot(1);
    glutSwapBuffers();
}

static void reshape(int width, int height)
{
    glViewport(0, 0, width, height);
    glMatrixMode(GL_PROJECTION);
    glLoadIdentity();
    gluPerspective(45, (double)width / height, 1, 20);
    glMatrixMode(GL_MODELVIEW);
}

static void tick(int value)
{
    if (spinning)
        angle += 2;
    glutPostRedisplay();
    glutTimerFunc(20, tick, 0);
}

static void keyboard(unsigned char key, int x, int y)
{
    switch (key) {
    case ' ': spinning = !spinning; break;
    case 27: exit(0);
    }
}

int main(int argc, char **argv)
{
    glutInit(&argc, argv);
    glutInitDisplayMode(GLUT_DOUBLE | GLUT_RGB | GLUT_DEPTH);
    glutInitWindowSize(640, 480);
    glutCreateWindow("Teapot");
    init();
    glutDisplayFunc(display);
    glutReshapeFunc(reshape);
    glutKeyboardFunc(keyboard);
    glutTimerFunc(20, tick, 0);
    glutMainLoop();
}
