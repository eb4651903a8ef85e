/* Click a shape to gild it, through selection mode. C clears them all. */
#include <GL/glut.h>
#include <stdlib.h>
#include <string.h>

#define COUNT 9

static int gilded[COUNT];

static void draw_shapes(void)
{
    for (int name = 0; name < COUNT; name++) {
        glLoadName(name);
        glLoadIdentity();
        glTranslatef(2.6f * (name % 3 - 1), 2.0f * (name / 3 - 1), -9.0f);
        glRotatef(-50.0f + 12.0f * name, 1.0f, 0.5f, 0.0f);
        if (gilded[name])
            glColor3f(1.0f, 0.75f, 0.15f);
        else
            glColor3f(0.2f, 0.35f + 0.05f * name, 0.8f);
        switch (name % 5) {
        case 0: glutSolidTorus(0.25, 0.6, 16, 32); break;
        case 1: glutSolidCube(1.1); break;
        case 2: glutSolidCone(0.7, 1.1, 32, 4); break;
        case 3: glutSolidIcosahedron(); break;
        default: glutSolidSphere(0.8, 32, 16); break;
        }
    }
}

static void set_lens(int width, int height)
{
    gluPerspective(42.0, (double)width / height, 1.0, 20.0);
    glMatrixMode(GL_MODELVIEW);
}

static void pick(int x, int y)
{
    GLuint records[4 * COUNT], *nearest = NULL;
    GLint viewport[4], hits;

    glGetIntegerv(GL_VIEWPORT, viewport);
    glSelectBuffer(4 * COUNT, records);
    glRenderMode(GL_SELECT);
    glInitNames();
    glPushName(0);

    glMatrixMode(GL_PROJECTION);
    glPushMatrix();
    glLoadIdentity();
    gluPickMatrix(x, viewport[3] - y, 3.0, 3.0, viewport);
    set_lens(viewport[2], viewport[3]);
    draw_shapes();
    glMatrixMode(GL_PROJECTION);
    glPopMatrix();
    glMatrixMode(GL_MODELVIEW);

    /* A record holds the number of names, the least and greatest depth, and our one name. */
    hits = glRenderMode(GL_RENDER);
    for (int hit = 0; hit < hits; hit++) {
        if (!nearest || records[4 * hit + 1] < nearest[1])
            nearest = &records[4 * hit];
    }
    if (nearest)
        gilded[nearest[3]] = !gilded[nearest[3]];
    glutPostRedisplay();
}

static void init(void)
{
    glClearColor(0.08f, 0.08f, 0.11f, 1.0f);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_COLOR_MATERIAL);
    glEnable(GL_LIGHTING);
    glEnable(GL_LIGHT0);
}

static void display(void)
{
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    draw_shapes();
    glutSwapBuffers();
}

static void mouse(int button, int action, int x, int y)
{
    if (button == GLUT_LEFT_BUTTON && action == GLUT_DOWN)
        pick(x, y);
}

/* Shows what a click does, by picking in the middle of the window. */
static void demonstrate(int value)
{
    (void)value;
    pick(glutGet(GLUT_WINDOW_WIDTH) / 2, glutGet(GLUT_WINDOW_HEIGHT) / 2);
}

static void keyboard(unsigned char key, int x, int y)
{
    (void)x, (void)y;
    switch (key) {
    case 'c': memset(gilded, 0, sizeof gilded); break;
    case 27: exit(0);
    }
    glutPostRedisplay();
}

static void reshape(int width, int height)
{
    glViewport(0, 0, width, height);
    glMatrixMode(GL_PROJECTION);
    glLoadIdentity();
    set_lens(width, height);
}

int main(int argc, char **argv)
{
    glutInit(&argc, argv);
    glutInitDisplayMode(GLUT_DOUBLE | GLUT_RGB | GLUT_DEPTH);
    glutInitWindowSize(640, 480);
    glutCreateWindow("Picking");
    init();
    glutDisplayFunc(display);
    glutReshapeFunc(reshape);
    glutKeyboardFunc(keyboard);
    glutMouseFunc(mouse);
    glutTimerFunc(500, demonstrate, 0);
    glutMainLoop();
    return 0;
}
