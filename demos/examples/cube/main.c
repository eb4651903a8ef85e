/* A textured, lit cube, turned by a timer. L switches the light, and F the filter. */
#include <GL/glut.h>
#include <stdlib.h>

#define SIDE 64

static float angle = 30.0f;
static int lit = 1;
static int smooth = 1;

/* Glazed diamonds in a brass frame. */
static void make_texture(void)
{
    static const GLubyte colors[3][3] = {{225, 170, 70}, {20, 110, 160}, {235, 235, 220}};
    GLubyte texels[SIDE][SIDE][3];
    GLuint texture;

    for (int t = 0; t < SIDE; t++) {
        for (int s = 0; s < SIDE; s++) {
            int x = abs(2 * s + 1 - SIDE), y = abs(2 * t + 1 - SIDE);
            int kind = x > 56 || y > 56 ? 0 : 1 + (x + y) / 16 % 2;
            for (int c = 0; c < 3; c++)
                texels[t][s][c] = colors[kind][c];
        }
    }
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB, SIDE, SIDE, 0, GL_RGB, GL_UNSIGNED_BYTE, texels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexEnvf(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, GL_MODULATE);
}

static void init(void)
{
    const GLfloat position[] = {-2.0f, 3.0f, 4.0f, 0.0f};
    const GLfloat ambient[] = {0.9f, 0.9f, 1.0f, 1.0f};

    make_texture();
    glClearColor(0.06f, 0.07f, 0.12f, 1.0f);
    glLightfv(GL_LIGHT0, GL_POSITION, position);
    glLightfv(GL_LIGHT0, GL_AMBIENT, ambient);
    glEnable(GL_LIGHT0);
    glEnable(GL_TEXTURE_2D);
    glEnable(GL_DEPTH_TEST);
}

static void draw_face(void)
{
    glBegin(GL_QUADS);
    glNormal3f(0.0f, 0.0f, 1.0f);
    glTexCoord2f(0.0f, 0.0f);
    glVertex3f(-1.0f, -1.0f, 1.0f);
    glTexCoord2f(1.0f, 0.0f);
    glVertex3f(1.0f, -1.0f, 1.0f);
    glTexCoord2f(1.0f, 1.0f);
    glVertex3f(1.0f, 1.0f, 1.0f);
    glTexCoord2f(0.0f, 1.0f);
    glVertex3f(-1.0f, 1.0f, 1.0f);
    glEnd();
}

static void display(void)
{
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    if (lit)
        glEnable(GL_LIGHTING);
    else
        glDisable(GL_LIGHTING);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, smooth ? GL_LINEAR : GL_NEAREST);

    glLoadIdentity();
    glTranslatef(0.0f, 0.0f, -5.0f);
    glRotatef(25.0f, 1.0f, 0.0f, 0.0f);
    glRotatef(angle, 0.2f, 1.0f, 0.0f);
    for (int face = 0; face < 6; face++) {
        draw_face();
        /* Quarter turns about x and y by turns visit all six faces. */
        if (face % 2 == 0)
            glRotatef(90.0f, 1.0f, 0.0f, 0.0f);
        else
            glRotatef(90.0f, 0.0f, 1.0f, 0.0f);
    }
    glutSwapBuffers();
}

static void reshape(int width, int height)
{
    glViewport(0, 0, width, height);
    glMatrixMode(GL_PROJECTION);
    glLoadIdentity();
    gluPerspective(45.0, (double)width / height, 1.0, 20.0);
    glMatrixMode(GL_MODELVIEW);
}

static void turn(int degrees)
{
    angle += degrees;
    glutPostRedisplay();
    glutTimerFunc(25, turn, degrees);
}

static void keyboard(unsigned char key, int x, int y)
{
    (void)x, (void)y;
    switch (key) {
    case 'l': lit = !lit; break;
    case 'f': smooth = !smooth; break;
    case 27: exit(0);
    }
}

int main(int argc, char **argv)
{
    glutInit(&argc, argv);
    glutInitDisplayMode(GLUT_DOUBLE | GLUT_RGB | GLUT_DEPTH);
    glutInitWindowSize(640, 480);
    glutCreateWindow("Cube");
    init();
    glutDisplayFunc(display);
    glutReshapeFunc(reshape);
    glutKeyboardFunc(keyboard);
    glutTimerFunc(25, turn, 1);
    glutMainLoop();
    return 0;
}
