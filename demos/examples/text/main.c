/* Bitmap text keeps its size, and stroke text turns like any lines. Type to change the latter. */
#include <GL/glut.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char banner[13] = "Hello, GLUT";
static int ticks;

static void print(float x, float y, void *font, const char *text)
{
    glRasterPos2f(x, y);
    for (; *text; text++)
        glutBitmapCharacter(font, *text);
}

static void draw_banner(float angle)
{
    int width = glutStrokeLength(GLUT_STROKE_ROMAN, (const unsigned char *)banner);

    glPushMatrix();
    glTranslatef(320.0f, 290.0f, 0.0f);
    glRotatef(angle, 0.0f, 0.0f, 1.0f);
    glScalef(0.75f, 0.75f, 1.0f);
    glTranslatef(-0.5f * width, -40.0f, 0.0f);
    for (const char *letter = banner; *letter; letter++)
        glutStrokeCharacter(GLUT_STROKE_ROMAN, *letter);
    glPopMatrix();
}

static void display(void)
{
    char clock[32];

    glClearColor(0.07f, 0.06f, 0.13f, 1.0f);
    glClear(GL_COLOR_BUFFER_BIT);

    /* The banner trails fainter copies of itself. */
    glLineWidth(2.0f);
    for (int copy = 1; copy <= 6; copy++) {
        float light = copy * copy / 36.0f;
        glColor3f(0.1f + 0.9f * light, 0.1f + 0.7f * light, 0.3f);
        draw_banner(14.0f * sinf(0.05f * (ticks + copy)));
    }

    glColor3f(0.95f, 0.95f, 1.0f);
    print(30.0f, 120.0f, GLUT_BITMAP_TIMES_ROMAN_24, "Times Roman, 24 pixels high");
    glColor3f(0.5f, 0.8f, 1.0f);
    print(30.0f, 90.0f, GLUT_BITMAP_HELVETICA_18, "Helvetica: type, or press Backspace");
    glColor3f(0.5f, 0.9f, 0.6f);
    snprintf(clock, sizeof clock, "Fixed width: %d ms", glutGet(GLUT_ELAPSED_TIME));
    print(30.0f, 60.0f, GLUT_BITMAP_9_BY_15, clock);
    glutSwapBuffers();
}

static void tick(int interval)
{
    ticks++;
    glutPostRedisplay();
    glutTimerFunc(interval, tick, interval);
}

static void keyboard(unsigned char key, int x, int y)
{
    size_t length = strlen(banner);

    (void)x, (void)y;
    if (key == 27)
        exit(0);
    else if (key == 8 && length > 0)
        banner[length - 1] = '\0';
    else if (key >= ' ' && key <= '~' && length < 12)
        banner[length] = key;
}

static void reshape(int width, int height)
{
    glViewport(0, 0, width, height);
    glMatrixMode(GL_PROJECTION);
    glLoadIdentity();
    gluOrtho2D(0.0, 640.0, 0.0, 480.0);
    glMatrixMode(GL_MODELVIEW);
}

int main(int argc, char **argv)
{
    glutInit(&argc, argv);
    glutInitDisplayMode(GLUT_DOUBLE | GLUT_RGB);
    glutInitWindowSize(640, 480);
    glutCreateWindow("Text");
    glutDisplayFunc(display);
    glutReshapeFunc(reshape);
    glutKeyboardFunc(keyboard);
    glutTimerFunc(30, tick, 30);
    glutMainLoop();
    return 0;
}
