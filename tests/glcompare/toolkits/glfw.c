#include "controls.h"
#include <GLFW/glfw3.h>

static void key(GLFWwindow *window, int key, int code, int action, int modifiers)
{
    on_key(key == GLFW_KEY_L ? LIGHT : key == GLFW_KEY_UP ? UP : key == GLFW_KEY_LEFT ? LEFT : OTHER, action != GLFW_RELEASE);
}

static void button(GLFWwindow *window, int button, int action, int modifiers) { is_dragging = action == GLFW_PRESS; }
static void move(GLFWwindow *window, double x, double y) { on_move(x, y); }
static void scroll(GLFWwindow *window, double x, double y) { on_wheel(y); }
static void resize(GLFWwindow *window, int width, int height) { reshape(width, height); }

int main(void)
{
    glfwInit();
    GLFWwindow *window = glfwCreateWindow(WIDTH, HEIGHT, "Controls", variant("full") ? glfwGetPrimaryMonitor() : NULL, NULL);
    glfwMakeContextCurrent(window);
    glfwSetKeyCallback(window, key);
    glfwSetMouseButtonCallback(window, button);
    glfwSetCursorPosCallback(window, move);
    glfwSetScrollCallback(window, scroll);
    glfwSetFramebufferSizeCallback(window, resize);
    init();
    reshape(WIDTH, HEIGHT);
    for (;;) show(), glfwSwapBuffers(window), (variant("waiting") ? glfwWaitEvents : glfwPollEvents)();
}
