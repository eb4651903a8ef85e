/* Hills from vertex arrays, fading into fog. Up and Down thicken and thin it. */
#include <GL/glut.h>
#include <math.h>
#include <stdlib.h>

#define SIDE 48
#define INDICES (4 * (SIDE - 1) * (SIDE - 1))

static GLfloat vertices[SIDE * SIDE][3];
static GLfloat colors[SIDE * SIDE][3];
static GLuint indices[INDICES];
static float density = 0.04f;

static float height(float x, float z)
{
    return 2.2f * sinf(0.31f * x) * cosf(0.27f * z) + 0.8f * sinf(0.7f * x + 0.5f * z);
}

static void make_hills(void)
{
    GLuint *index = indices;

    for (int i = 0; i < SIDE * SIDE; i++) {
        float x = i % SIDE - 23.5f, z = i / SIDE - 23.5f, y = height(x, z);
        /* Slopes that face the sun are brighter. */
        float sun = 0.75f + 0.3f * (height(x + 1.0f, z) - y);
        vertices[i][0] = x;
        vertices[i][1] = y;
        vertices[i][2] = z;
        colors[i][0] = sun * (0.35f + 0.11f * y);
        colors[i][1] = sun * (0.55f + 0.05f * y);
        colors[i][2] = sun * 0.25f;
        if (i % SIDE > 0 && i / SIDE > 0) {
            *index++ = i;
            *index++ = i - SIDE;
            *index++ = i - SIDE - 1;
            *index++ = i - 1;
        }
    }
    glVertexPointer(3, GL_FLOAT, 0, vertices);
    glColorPointer(3, GL_FLOAT, 0, colors);
    glEnableClientState(GL_VERTEX_ARRAY);
    glEnableClientState(GL_COLOR_ARRAY);
}

static void init(void)
{
    const GLfloat mist[] = {0.85f, 0.8f, 0.78f, 1.0f};

    make_hills();
    glClearColor(mist[0], mist[1], mist[2], mist[3]);
    glFogfv(GL_FOG_COLOR, mist);
    glFogi(GL_FOG_MODE, GL_EXP2);
    glEnable(GL_FOG);
    glEnable(GL_DEPTH_TEST);
}

static void display(void)
{
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glFogf(GL_FOG_DENSITY, density);
    glLoadIdentity();
    gluLookAt(0.0, 7.0, 20.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0);
    glRotatef(0.006f * glutGet(GLUT_ELAPSED_TIME), 0.0f, 1.0f, 0.0f);
    glDrawElements(GL_QUADS, INDICES, GL_UNSIGNED_INT, indices);
    glutSwapBuffers();
}

static void special(int key, int x, int y)
{
    (void)x, (void)y;
    switch (key) {
    case GLUT_KEY_UP: density *= 1.1f; break;
    case GLUT_KEY_DOWN: density /= 1.1f; break;
    }
}

static void keyboard(unsigned char key, int x, int y)
{
    (void)x, (void)y;
    if (key == 27)
        exit(0);
}

static void reshape(int width, int height)
{
    glViewport(0, 0, width, height);
    glMatrixMode(GL_PROJECTION);
    glLoadIdentity();
    gluPerspective(50.0, (double)width / height, 1.0, 80.0);
    glMatrixMode(GL_MODELVIEW);
}

int main(int argc, char **argv)
{
    glutInit(&argc, argv);
    glutInitDisplayMode(GLUT_DOUBLE | GLUT_RGB | GLUT_DEPTH);
    glutInitWindowSize(640, 480);
    glutCreateWindow("Arrays");
    init();
    glutDisplayFunc(display);
    glutReshapeFunc(reshape);
    glutKeyboardFunc(keyboard);
    glutSpecialFunc(special);
    glutIdleFunc(glutPostRedisplay);
    glutMainLoop();
    return 0;
}
