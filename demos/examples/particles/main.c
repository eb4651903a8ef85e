/* A fountain of blended sparks. Left and Right change the wind, and Space stirs it up. */
#include <GL/glut.h>
#include <math.h>
#include <stdlib.h>

#define COUNT 600
#define SIDE 32

typedef struct {
    float x, y, dx, dy, life;
} Spark;

static Spark sparks[COUNT];
static float wind;
static int last_time;

static float between(float low, float high)
{
    return low + (high - low) * ((float)rand() / (float)RAND_MAX);
}

static void launch(Spark *spark)
{
    spark->x = 0.0f;
    spark->y = -0.85f;
    spark->dx = between(-0.45f, 0.45f);
    spark->dy = between(1.5f, 2.3f);
    spark->life = between(1.0f, 2.6f);
}

static void advance(Spark *spark, float seconds)
{
    spark->dx += wind * seconds;
    spark->dy -= 1.6f * seconds;
    spark->x += spark->dx * seconds;
    spark->y += spark->dy * seconds;
    spark->life -= seconds;
    if (spark->life < 0.0f)
        launch(spark);
}

static void init(void)
{
    GLubyte glow[SIDE * SIDE];

    for (int i = 0; i < SIDE * SIDE; i++) {
        float distance = hypotf(i % SIDE - 15.5f, i / SIDE - 15.5f) / 15.5f;
        float light = fmaxf(1.0f - distance, 0.0f);
        glow[i] = (GLubyte)(255.0f * light * light);
    }
    gluBuild2DMipmaps(GL_TEXTURE_2D, GL_ALPHA, SIDE, SIDE, GL_ALPHA, GL_UNSIGNED_BYTE, glow);
    glEnable(GL_TEXTURE_2D);
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE);
    glClearColor(0.02f, 0.01f, 0.06f, 1.0f);

    /* Each spark gets a head start, so that the fountain is already playing. */
    srand(7);
    for (int i = 0; i < COUNT; i++) {
        launch(&sparks[i]);
        for (int step = 0; step < i % 120; step++)
            advance(&sparks[i], 0.02f);
    }
}

static void display(void)
{
    static const float corners[4][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};

    glClear(GL_COLOR_BUFFER_BIT);
    glBegin(GL_QUADS);
    for (int i = 0; i < COUNT; i++) {
        const Spark *spark = &sparks[i];
        glColor4f(1.0f, 0.2f + 0.25f * spark->life, 0.15f * spark->life, spark->life);
        for (int corner = 0; corner < 4; corner++) {
            float s = corners[corner][0], t = corners[corner][1];
            glTexCoord2f(s, t);
            glVertex2f(spark->x + 0.14f * (s - 0.5f), spark->y + 0.14f * (t - 0.5f));
        }
    }
    glEnd();
    glutSwapBuffers();
}

static void idle(void)
{
    int time = glutGet(GLUT_ELAPSED_TIME);

    for (int i = 0; i < COUNT; i++)
        advance(&sparks[i], (time - last_time) / 1000.0f);
    last_time = time;
    glutPostRedisplay();
}

static void keyboard(unsigned char key, int x, int y)
{
    (void)x, (void)y;
    if (key == 27)
        exit(0);
    if (key == ' ') {
        for (int i = 0; i < COUNT; i++)
            sparks[i].dx += between(-1.0f, 1.0f);
    }
}

static void special(int key, int x, int y)
{
    (void)x, (void)y;
    switch (key) {
    case GLUT_KEY_LEFT: wind -= 0.1f; break;
    case GLUT_KEY_RIGHT: wind += 0.1f; break;
    }
}

static void reshape(int width, int height)
{
    double aspect = (double)width / height;

    glViewport(0, 0, width, height);
    glMatrixMode(GL_PROJECTION);
    glLoadIdentity();
    gluOrtho2D(-aspect, aspect, -1.0, 1.0);
    glMatrixMode(GL_MODELVIEW);
}

int main(int argc, char **argv)
{
    glutInit(&argc, argv);
    glutInitDisplayMode(GLUT_DOUBLE | GLUT_RGB);
    glutInitWindowSize(640, 480);
    glutCreateWindow("Particles");
    init();
    glutDisplayFunc(display);
    glutReshapeFunc(reshape);
    glutKeyboardFunc(keyboard);
    glutSpecialFunc(special);
    glutIdleFunc(idle);
    glutMainLoop();
    return 0;
}
