#include "controls.h"
#include <SDL/SDL.h>

static void open_window(int width, int height)
{
    SDL_SetVideoMode(width, height, 0, SDL_OPENGL | (variant("full") ? SDL_FULLSCREEN : SDL_RESIZABLE));
    init();
    reshape(width, height);
}

int main(void)
{
    SDL_Init(SDL_INIT_VIDEO);
    SDL_GL_SetAttribute(SDL_GL_DOUBLEBUFFER, 1);
    open_window(WIDTH, HEIGHT);
    for (;;) {
        show(), SDL_GL_SwapBuffers();
        SDL_Event event;
        for (int has = variant("waiting") ? SDL_WaitEvent(&event) : SDL_PollEvent(&event); has; has = SDL_PollEvent(&event)) {
            SDLKey key = event.key.keysym.sym;
            int is_down = event.type == SDL_KEYDOWN || event.type == SDL_MOUSEBUTTONDOWN;
            if (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP)
                on_key(key == SDLK_l ? LIGHT : key == SDLK_UP ? UP : key == SDLK_LEFT ? LEFT : OTHER, is_down);
            if (event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP) {
                if (event.button.button == SDL_BUTTON_LEFT) is_dragging = is_down;
                if (event.button.button >= SDL_BUTTON_WHEELUP && is_down) on_wheel(event.button.button == SDL_BUTTON_WHEELUP ? 1 : -1);
            }
            if (event.type == SDL_MOUSEMOTION) on_move(event.motion.x, event.motion.y);
            if (event.type == SDL_VIDEORESIZE) open_window(event.resize.w, event.resize.h);
        }
    }
}
