/* A stand-in for the part of glaux that tutorials use: loading a BMP file. It is compat_gl's own. */
#ifndef COMPAT_GL_GLAUX_H
#define COMPAT_GL_GLAUX_H

#include <windows.h>

#include <GL/gl.h>
#include <GL/glu.h>
#include <stdlib.h>

/* RGB bytes without padding, the bottom row first. The caller frees both the record and its data. */
typedef struct _AUX_RGBImageRec {
    GLint sizeX, sizeY;
    unsigned char *data;
} AUX_RGBImageRec;

static inline AUX_RGBImageRec *auxDIBImageLoad(const char *file)
{
    HBITMAP bitmap = (HBITMAP)LoadImageA(NULL, file, IMAGE_BITMAP, 0, 0, LR_LOADFROMFILE | LR_CREATEDIBSECTION);
    BITMAP shape;
    if (!bitmap || !GetObject(bitmap, sizeof shape, &shape)) return NULL;

    size_t count = (size_t)shape.bmWidth * shape.bmHeight;
    AUX_RGBImageRec *image = (AUX_RGBImageRec *)malloc(sizeof *image);
    unsigned char *data = (unsigned char *)malloc(4 * count);
    BITMAPINFO wanted = {{sizeof wanted.bmiHeader, shape.bmWidth, shape.bmHeight, 1, 32, BI_RGB}};
    HDC device = CreateCompatibleDC(NULL);
    int is_read = image && data && GetDIBits(device, bitmap, 0, shape.bmHeight, data, &wanted, DIB_RGB_COLORS);
    DeleteDC(device);
    DeleteObject(bitmap);
    if (!is_read) {
        free(image);
        free(data);
        return NULL;
    }
    for (size_t i = 0; i < count; i++) {
        unsigned char blue = data[4 * i], green = data[4 * i + 1], red = data[4 * i + 2];
        data[3 * i] = red, data[3 * i + 1] = green, data[3 * i + 2] = blue;
    }
    image->sizeX = shape.bmWidth, image->sizeY = shape.bmHeight, image->data = data;
    return image;
}

#endif
