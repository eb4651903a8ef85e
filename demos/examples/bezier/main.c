/* A Bézier patch in a single-buffered window. Drag to turn it; + and - move its peak. */
#include <GL/glut.h>
#include <stdlib.h>

static GLfloat points[4][4][3];
static float turn = 30.0f;
static int last_x;

static void init(void)
{
    const GLfloat heights[4][4] = {
        {0.6f, -0.6f, 0.2f, -0.4f},
        {-0.4f, 2.6f, 0.4f, 0.3f},
        {0.3f, 0.2f, -1.6f, -0.5f},
        {-0.5f, 0.5f, -0.3f, 0.7f},
    };
    const GLfloat position[] = {-1.0f, 3.0f, 1.0f, 0.0f};
    const GLfloat jade[] = {0.1f, 0.65f, 0.5f, 1.0f};
    const GLfloat sheen[] = {0.6f, 0.6f, 0.5f, 1.0f};

    for (int i = 0; i < 4; i++) {
        for (int j = 0; j < 4; j++) {
            points[i][j][0] = i - 1.5f;
            points[i][j][1] = heights[i][j];
            points[i][j][2] = j - 1.5f;
        }
    }
    glClearColor(0.06f, 0.07f, 0.1f, 1.0f);
    glLightfv(GL_LIGHT0, GL_POSITION, position);
    glMaterialfv(GL_FRONT, GL_AMBIENT_AND_DIFFUSE, jade);
    glMaterialfv(GL_FRONT, GL_SPECULAR, sheen);
    glMaterialf(GL_FRONT, GL_SHININESS, 30.0f);
    glEnable(GL_LIGHT0);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_MAP2_VERTEX_3);
    glEnable(GL_AUTO_NORMAL);
    glMapGrid2f(32, 0.0f, 1.0f, 32, 0.0f, 1.0f);
}

static void draw_control_net(void)
{
    glColor3f(1.0f, 0.7f, 0.3f);
    glBegin(GL_LINES);
    for (int i = 0; i < 4; i++) {
        for (int j = 0; j < 3; j++) {
            glVertex3fv(points[i][j]);
            glVertex3fv(points[i][j + 1]);
            glVertex3fv(points[j][i]);
            glVertex3fv(points[j + 1][i]);
        }
    }
    glEnd();
}

static void display(void)
{
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glLoadIdentity();
    gluLookAt(0.0, 4.0, 6.0, 0.0, 0.5, 0.0, 0.0, 1.0, 0.0);
    glRotatef(turn, 0.0f, 1.0f, 0.0f);

    glMap2f(GL_MAP2_VERTEX_3, 0.0f, 1.0f, 3, 4, 0.0f, 1.0f, 12, 4, &points[0][0][0]);
    glEnable(GL_LIGHTING);
    glEvalMesh2(GL_FILL, 0, 32, 0, 32);
    glDisable(GL_LIGHTING);
    draw_control_net();
    glFlush();
}

static void hover(int x, int y)
{
    (void)y;
    last_x = x;
}

static void drag(int x, int y)
{
    turn += 0.5f * (x - last_x);
    hover(x, y);
    glutPostRedisplay();
}

static void keyboard(unsigned char key, int x, int y)
{
    (void)x, (void)y;
    switch (key) {
    case '+': points[1][1][1] += 0.2f; break;
    case '-': points[1][1][1] -= 0.2f; break;
    case 27: exit(0);
    }
    glutPostRedisplay();
}

static void reshape(int width, int height)
{
    glViewport(0, 0, width, height);
    glMatrixMode(GL_PROJECTION);
    glLoadIdentity();
    gluPerspective(38.0, (double)width / height, 1.0, 20.0);
    glMatrixMode(GL_MODELVIEW);
}

int main(int argc, char **argv)
{
    glutInit(&argc, argv);
    glutInitDisplayMode(GLUT_SINGLE | GLUT_RGB | GLUT_DEPTH);
    glutInitWindowSize(640, 480);
    glutCreateWindow("Bezier patch");
    init();
    glutDisplayFunc(display);
    glutReshapeFunc(reshape);
    glutKeyboardFunc(keyboard);
    glutPassiveMotionFunc(hover);
    glutMotionFunc(drag);
    glutMainLoop();
    return 0;
}
