#include "controls.h"
#include <GL/glut.h>

static void display(void) { show(), glutSwapBuffers(); }
static void key(enum key key, int is_down) { on_key(key, is_down), glutPostRedisplay(); }
static enum key arrow(int code) { return code == GLUT_KEY_UP ? UP : code == GLUT_KEY_LEFT ? LEFT : OTHER; }
static void type(unsigned char code, int x, int y) { key(code == 'l' ? LIGHT : OTHER, 1); }
static void untype(unsigned char code, int x, int y) { key(code == 'l' ? LIGHT : OTHER, 0); }
static void press(int code, int x, int y) { key(arrow(code), 1); }
static void release(int code, int x, int y) { key(arrow(code), 0); }
static void motion(int x, int y) { on_move(x, y), glutPostRedisplay(); }

static void mouse(int button, int state, int x, int y)
{
    if (button == GLUT_LEFT_BUTTON) is_dragging = state == GLUT_DOWN;
    if (button >= 3 && state == GLUT_DOWN) on_wheel(button == 3 ? 1 : -1);
    glutPostRedisplay();
}

int main(int argc, char **argv)
{
    glutInit(&argc, argv);
    glutInitDisplayMode(GLUT_DOUBLE | GLUT_DEPTH);
    glutInitWindowSize(WIDTH, HEIGHT);
    glutCreateWindow("Controls");
    if (variant("full")) glutFullScreen();
    init();
    if (variant("splash")) glClear(GL_COLOR_BUFFER_BIT), glutSwapBuffers();
    glutDisplayFunc(display);
    glutReshapeFunc(reshape);
    if (!variant("waiting")) glutIdleFunc(glutPostRedisplay);
    glutKeyboardFunc(type);
    glutKeyboardUpFunc(untype);
    glutSpecialFunc(press);
    glutSpecialUpFunc(release);
    glutMouseFunc(mouse);
    glutMotionFunc(motion);
    glutMainLoop();
}
