/* Controls that every toolkit drives alike. Under "waiting", a program draws only after an event. */
#include "../verdicts/scene.h"

enum key { OTHER, LIGHT, UP, LEFT };
static int held[4], is_dragging;
static float angle = 20;

static void on_key(enum key key, int is_down)
{
    lit ^= key == LIGHT && is_down && !held[LIGHT] && !variant("deaf");
    /* Each repeat counts. */
    angle += key == LEFT && is_down ? 3 : 0;
    held[key] = is_down;
}

static void on_move(int x, int y)
{
    if (is_dragging) shift_x = (x - WIDTH / 2) / 100.0f, shift_y = (HEIGHT / 2 - y) / 100.0f;
}

static void on_wheel(int notches) { angle += 10 * notches; }

static void show(void)
{
    glColor3f(1, held[UP] && held[LEFT] ? 0.5f : 1, 1);
    draw(angle);
}
