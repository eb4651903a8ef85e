#include "controls.h"
#include <SDL2/SDL.h>

static Uint32 turn(Uint32 interval, void *unused)
{
    angle += 1;
    SDL_PushEvent(&(SDL_Event){.type = SDL_USEREVENT});
    return interval;
}

int main(void)
{
    SDL_Init(SDL_INIT_VIDEO);
    Uint32 flags = SDL_WINDOW_OPENGL | (variant("full") ? SDL_WINDOW_FULLSCREEN : SDL_WINDOW_RESIZABLE);
    SDL_Window *window = SDL_CreateWindow("Controls", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, WIDTH, HEIGHT, flags);
    SDL_GL_CreateContext(window);
    init();
    if (variant("timer")) SDL_AddTimer(20, turn, NULL);
    reshape(WIDTH, HEIGHT);
    for (;;) {
        show(), SDL_GL_SwapWindow(window);
        SDL_Event event;
        for (int has = variant("waiting") ? SDL_WaitEvent(&event) : SDL_PollEvent(&event); has; has = SDL_PollEvent(&event)) {
            SDL_Keycode key = event.key.keysym.sym;
            if (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP)
                on_key(key == SDLK_l ? LIGHT : key == SDLK_UP ? UP : key == SDLK_LEFT ? LEFT : OTHER, event.key.state);
            if (event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP) is_dragging = event.button.state;
            if (event.type == SDL_MOUSEMOTION) on_move(event.motion.x, event.motion.y);
            if (event.type == SDL_MOUSEWHEEL) on_wheel(event.wheel.y);
            if (event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_SIZE_CHANGED)
                reshape(event.window.data1, event.window.data2);
        }
    }
}
