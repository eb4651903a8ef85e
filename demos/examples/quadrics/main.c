/* Chrome quadrics that mirror a sunset, through a sphere map. W shows their wires. */
#include <GL/glut.h>
#include <math.h>
#include <stdlib.h>

#define SIDE 128

static GLUquadric *quadric;
static int wires;

/* What a mirror ball shows: sky above a wavy horizon, and sand below it. */
static void make_sphere_map(void)
{
    static GLfloat texels[SIDE * SIDE][3];

    for (int i = 0; i < SIDE * SIDE; i++) {
        float x = i % SIDE / 63.5f - 1.0f, y = i / SIDE / 63.5f - 1.0f;
        float height = y + 0.1f - 0.04f * sinf(11.0f * x);
        float glow = expf(-3.0f * fabsf(height));
        if (height > 0.0f) {
            texels[i][0] = 0.1f + 0.9f * glow;
            texels[i][1] = 0.35f + 0.5f * glow;
            texels[i][2] = 0.85f - 0.2f * glow;
        } else {
            texels[i][0] = 0.9f - 0.75f * glow;
            texels[i][1] = 0.55f - 0.5f * glow;
            texels[i][2] = 0.25f - 0.2f * glow;
        }
    }
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB, SIDE, SIDE, 0, GL_RGB, GL_FLOAT, texels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
}

static void init(void)
{
    make_sphere_map();
    glTexGeni(GL_S, GL_TEXTURE_GEN_MODE, GL_SPHERE_MAP);
    glTexGeni(GL_T, GL_TEXTURE_GEN_MODE, GL_SPHERE_MAP);
    glEnable(GL_TEXTURE_GEN_S);
    glEnable(GL_TEXTURE_GEN_T);
    glEnable(GL_TEXTURE_2D);
    glEnable(GL_DEPTH_TEST);
    glClearColor(0.07f, 0.07f, 0.1f, 1.0f);
    quadric = gluNewQuadric();
}

static void place(float x, float angle)
{
    glLoadIdentity();
    glTranslatef(x, 0.0f, -7.0f);
    glRotatef(angle, 1.0f, 0.6f, 0.2f);
}

static void display(void)
{
    float angle = 50.0f + 0.04f * glutGet(GLUT_ELAPSED_TIME);

    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    gluQuadricDrawStyle(quadric, wires ? GLU_LINE : GLU_FILL);

    place(0.0f, angle);
    gluSphere(quadric, 1.1, 32, 24);

    place(-2.3f, angle);
    glTranslatef(0.0f, 0.0f, -0.8f);
    gluCylinder(quadric, 0.6, 0.6, 1.6, 32, 4);
    glTranslatef(0.0f, 0.0f, 1.6f);
    gluDisk(quadric, 0.3, 0.6, 32, 2);

    place(2.3f, -angle);
    glTranslatef(0.0f, 0.0f, -0.7f);
    gluCylinder(quadric, 0.8, 0.0, 1.8, 32, 8);
    gluPartialDisk(quadric, 0.0, 0.8, 24, 2, 0.0, 270.0);
    glutSwapBuffers();
}

static void keyboard(unsigned char key, int x, int y)
{
    (void)x, (void)y;
    switch (key) {
    case 'w': wires = !wires; break;
    case 27: exit(0);
    }
}

static void reshape(int width, int height)
{
    glViewport(0, 0, width, height);
    glMatrixMode(GL_PROJECTION);
    glLoadIdentity();
    gluPerspective(40.0, (double)width / height, 1.0, 20.0);
    glMatrixMode(GL_MODELVIEW);
}

int main(int argc, char **argv)
{
    glutInit(&argc, argv);
    glutInitDisplayMode(GLUT_DOUBLE | GLUT_RGB | GLUT_DEPTH);
    glutInitWindowSize(640, 480);
    glutCreateWindow("Quadrics");
    init();
    glutDisplayFunc(display);
    glutReshapeFunc(reshape);
    glutKeyboardFunc(keyboard);
    glutIdleFunc(display);
    glutMainLoop();
    return 0;
}
