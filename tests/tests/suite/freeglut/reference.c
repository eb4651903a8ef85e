/* Draws with freeglut. Each argument names a picture, which goes to stdout as RGBA, top row first.
 * shapes.rs and text.rs draw the same scenes. */
#include <GL/freeglut.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SIZE = 256 };
enum { SMOOTH, FLAT, TEXTURED, BLENDED, OUTLINED };

static void set_look(int look) {
    static const GLubyte texels[] = {255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255, 255, 255, 255};
    glEnable(GL_LIGHTING);
    glEnable(GL_LIGHT0);
    glLightfv(GL_LIGHT0, GL_POSITION, (GLfloat[]){1, 2, 3, 1});
    glLightModeli(GL_LIGHT_MODEL_TWO_SIDE, look == BLENDED);
    glMaterialfv(GL_FRONT_AND_BACK, GL_AMBIENT, (GLfloat[]){1, 0, 1, 1});
    glMaterialfv(GL_FRONT, GL_DIFFUSE, (GLfloat[]){1, 1, 0, 0.5});
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    if (look != OUTLINED) glEnable(look == BLENDED ? GL_BLEND : GL_DEPTH_TEST);
    glShadeModel(look == FLAT ? GL_FLAT : GL_SMOOTH);
    glPolygonMode(GL_FRONT_AND_BACK, look == OUTLINED ? GL_LINE : GL_FILL);
    if (look == TEXTURED) {
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB, 2, 2, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
        glEnable(GL_TEXTURE_2D);
    }
}

/* "shape LOOK ANGLE NAME A B M N" */
static void draw_shape(const char *request) {
    int look, m, n;
    double angle, a, b;
    char name[32];
    if (sscanf(request, "shape %d %lf %31s %lf %lf %d %d", &look, &angle, name, &a, &b, &m, &n) != 7)
        exit(2);
    set_look(look);
    glMatrixMode(GL_PROJECTION);
    glOrtho(-2, 2, -2, 2, -4, 4);
    glMatrixMode(GL_MODELVIEW);
    glPushMatrix();
    glRotatef(angle, 3, 2, 1);
#define SHAPE(NAME, ...)                                             \
    if (!strcmp(name, "Solid" #NAME)) glutSolid##NAME(__VA_ARGS__); \
    if (!strcmp(name, "Wire" #NAME)) glutWire##NAME(__VA_ARGS__);
    SHAPE(Cube, a) SHAPE(Teapot, a) SHAPE(Sphere, a, m, n)
    SHAPE(Cone, a, b, m, n) SHAPE(Cylinder, a, b, m, n) SHAPE(Torus, a, b, m, n)
    SHAPE(Tetrahedron) SHAPE(Octahedron) SHAPE(Dodecahedron) SHAPE(Icosahedron)
    glPopMatrix();
    glRectf(-1.9f, -1.9f, -1.5f, -1.5f);
}

/* "bitmap FONT FIRST" or "stroke FONT FIRST": 64 codes, 8 a line. Bars show the measures. */
static void draw_text(const char *request) {
    void *fonts[] = {GLUT_BITMAP_8_BY_13,        GLUT_BITMAP_9_BY_15,      GLUT_BITMAP_TIMES_ROMAN_10,
                     GLUT_BITMAP_TIMES_ROMAN_24, GLUT_BITMAP_HELVETICA_10, GLUT_BITMAP_HELVETICA_12,
                     GLUT_BITMAP_HELVETICA_18};
    int font, first, length = 0, is_bitmap = request[0] == 'b';
    unsigned char text[80] = {0};
    if (sscanf(request, "%*s %d %d", &font, &first) != 2) exit(2);
    void *face = is_bitmap ? fonts[font] : font ? GLUT_STROKE_MONO_ROMAN : GLUT_STROKE_ROMAN;
    glOrtho(0, SIZE, 0, SIZE, -1, 1);
    for (int code = first; code < first + 64; code++) {
        int width = is_bitmap ? glutBitmapWidth(face, code) : glutStrokeWidth(face, code);
        glRecti(code - first, 0, code - first + 1, 1 + width % 32);
        if (code != 0 && code != '\n') text[length++] = code;
        if (code % 8 == 7) text[length++] = '\n';
    }
    int width = is_bitmap ? glutBitmapLength(face, text) : glutStrokeLength(face, text);
    glRecti(SIZE - 1, 0, SIZE, width % SIZE);
    glTranslatef(50, 232, 0);
    if (is_bitmap) {
        glRasterPos2f(0.25f, 0.25f);
        glutBitmapString(face, text);
        glutBitmapCharacter(face, 'A');
    } else {
        glScalef(0.17f, 0.17f, 1);
        glutStrokeString(face, text);
        glutStrokeCharacter(face, 'A');
    }
}

int main(int count, char **arguments) {
    static GLubyte pixels[SIZE][SIZE][4];
    glutInit(&count, arguments);
    /* The stencil bits bring 24 bits of depth, as on our side. */
    glutInitDisplayMode(GLUT_RGBA | GLUT_ALPHA | GLUT_DEPTH | GLUT_STENCIL | GLUT_DOUBLE);
    glutInitWindowSize(SIZE, SIZE);
    glutCreateWindow("reference");
    for (int index = 1; index < count; index++) {
        glPushAttrib(GL_ALL_ATTRIB_BITS);
        glMatrixMode(GL_PROJECTION);
        glLoadIdentity();
        glMatrixMode(GL_MODELVIEW);
        glLoadIdentity();
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        (strncmp(arguments[index], "shape", 5) ? draw_text : draw_shape)(arguments[index]);
        glPopAttrib();
        glReadPixels(0, 0, SIZE, SIZE, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
        for (int row = SIZE - 1; row >= 0; row--) fwrite(pixels[row], 4, SIZE, stdout);
    }
    return glGetError() != GL_NO_ERROR;
}
