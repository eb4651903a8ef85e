/* A teapot on a polished floor. The stencil keeps its reflection inside; S switches that off. */
#include <GL/glut.h>
#include <stdlib.h>

static float angle;
static int stencilled = 1;

static void init(void)
{
    const GLfloat white[] = {1.0f, 1.0f, 1.0f, 1.0f};

    glClearColor(0.05f, 0.06f, 0.09f, 1.0f);
    glMaterialfv(GL_FRONT, GL_SPECULAR, white);
    glMaterialf(GL_FRONT, GL_SHININESS, 50.0f);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    glEnable(GL_COLOR_MATERIAL);
    glEnable(GL_LIGHT0);
}

static void draw_floor(void)
{
    glBegin(GL_QUADS);
    for (int tile = 0; tile < 64; tile++) {
        float x = 0.5f * (tile % 8) - 2.0f, z = 0.5f * (tile / 8) - 1.6f;
        float shade = (tile + tile / 8) % 2 == 0 ? 0.7f : 0.2f;
        glColor4f(0.8f * shade, 0.9f * shade, shade, 0.45f);
        glVertex3f(x, 0.0f, z);
        glVertex3f(x, 0.0f, z + 0.5f);
        glVertex3f(x + 0.5f, 0.0f, z + 0.5f);
        glVertex3f(x + 0.5f, 0.0f, z);
    }
    glEnd();
}

/* The light is placed here, so that it is mirrored with the teapot. */
static void draw_teapot(void)
{
    const GLfloat position[] = {2.0f, 1.0f, 4.0f, 0.0f};

    glLightfv(GL_LIGHT0, GL_POSITION, position);
    glEnable(GL_LIGHTING);
    glPushMatrix();
    glTranslatef(0.0f, 0.75f, 0.0f);
    glRotatef(angle, 0.0f, 1.0f, 0.0f);
    glColor3f(0.9f, 0.35f, 0.15f);
    glutSolidTeapot(1.0);
    glPopMatrix();
    glDisable(GL_LIGHTING);
}

static void display(void)
{
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    glLoadIdentity();
    gluLookAt(1.5, 2.2, 6.2, 0.0, -0.05, 0.0, 0.0, 1.0, 0.0);

    /* Mark the floor's pixels. */
    glDisable(GL_DEPTH_TEST);
    glEnable(GL_STENCIL_TEST);
    glStencilFunc(GL_ALWAYS, 1, 1);
    glStencilOp(GL_KEEP, GL_KEEP, GL_REPLACE);
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    draw_floor();
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glEnable(GL_DEPTH_TEST);

    /* Draw the mirror image only there. */
    glStencilFunc(stencilled ? GL_EQUAL : GL_ALWAYS, 1, 1);
    glPushMatrix();
    glScalef(1.0f, -1.0f, 1.0f);
    draw_teapot();
    glPopMatrix();
    glDisable(GL_STENCIL_TEST);

    glEnable(GL_BLEND);
    draw_floor();
    glDisable(GL_BLEND);
    draw_teapot();
    glutSwapBuffers();
}

static void idle(void)
{
    angle = 0.03f * glutGet(GLUT_ELAPSED_TIME);
    glutPostRedisplay();
}

static void keyboard(unsigned char key, int x, int y)
{
    (void)x, (void)y;
    switch (key) {
    case 's': stencilled = !stencilled; break;
    case 27: exit(0);
    }
}

static void reshape(int width, int height)
{
    glViewport(0, 0, width, height);
    glMatrixMode(GL_PROJECTION);
    glLoadIdentity();
    gluPerspective(36.0, (double)width / height, 1.0, 20.0);
    glMatrixMode(GL_MODELVIEW);
}

int main(int argc, char **argv)
{
    glutInit(&argc, argv);
    glutInitDisplayMode(GLUT_DOUBLE | GLUT_RGB | GLUT_DEPTH | GLUT_STENCIL);
    glutInitWindowSize(640, 480);
    glutCreateWindow("Reflection");
    init();
    glutDisplayFunc(display);
    glutReshapeFunc(reshape);
    glutKeyboardFunc(keyboard);
    glutIdleFunc(idle);
    glutMainLoop();
    return 0;
}
