/* It asks about the full screen, and loads a picture through glaux, as many lessons do. */
#include <windows.h>

#include "controls.h"
#include <gl\glaux.h>

static LRESULT CALLBACK handle(HWND window, UINT message, WPARAM word, LPARAM detail)
{
    if (message == WM_KEYDOWN || message == WM_KEYUP)
        on_key(word == 'L' ? LIGHT : word == VK_UP ? UP : word == VK_LEFT ? LEFT : OTHER, message == WM_KEYDOWN);
    if (message == WM_LBUTTONDOWN || message == WM_LBUTTONUP) is_dragging = message == WM_LBUTTONDOWN;
    if (message == WM_MOUSEMOVE) on_move(LOWORD(detail), HIWORD(detail));
    if (message == WM_MOUSEWHEEL) on_wheel(GET_WHEEL_DELTA_WPARAM(word) / WHEEL_DELTA);
    if (message == WM_SIZE) reshape(LOWORD(detail), HIWORD(detail));
    return DefWindowProc(window, message, word, detail);
}

int WINAPI WinMain(HINSTANCE instance, HINSTANCE previous, LPSTR arguments, int state)
{
    if (MessageBox(NULL, "Full screen?", "Controls", MB_YESNO) != IDNO) return 1;
    RECT area = {0, 0, WIDTH, HEIGHT};
    AdjustWindowRect(&area, WS_OVERLAPPEDWINDOW, FALSE);
    RegisterClass(&(WNDCLASS){.style = CS_OWNDC | CS_HREDRAW | CS_VREDRAW, .lpfnWndProc = handle, .hInstance = instance, .lpszClassName = "Controls"});
    HWND window = CreateWindow("Controls", "Controls", WS_OVERLAPPEDWINDOW | WS_VISIBLE, 0, 0, area.right - area.left,
                               area.bottom - area.top, NULL, NULL, instance, NULL);
    HDC device = GetDC(window);
    PIXELFORMATDESCRIPTOR format = {sizeof format, 1, PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL | PFD_DOUBLEBUFFER,
                                    PFD_TYPE_RGBA, 24, .cDepthBits = 16};
    SetPixelFormat(device, ChoosePixelFormat(device, &format), &format);
    wglMakeCurrent(device, wglCreateContext(device));
    reshape(WIDTH, HEIGHT);
    init();
    if (variant("glaux")) {
        AUX_RGBImageRec *image = auxDIBImageLoad("texels.bmp");
        glTexImage2D(GL_TEXTURE_2D, 0, 3, image->sizeX, image->sizeY, 0, GL_RGB, GL_UNSIGNED_BYTE, image->data);
    }
    if (variant("timer")) SetTimer(window, 1, 60, NULL);
    for (MSG message;;) {
        show(), SwapBuffers(device);
        if (variant("timer")) {
            while (GetMessage(&message, NULL, 0, 0) && message.message != WM_TIMER) DispatchMessage(&message);
            angle = GetTickCount() % 1000 / 10;
        }
        if (variant("waiting")) WaitMessage();
        while (PeekMessage(&message, NULL, 0, 0, PM_REMOVE)) DispatchMessage(&message);
    }
}
