// Draws canvases with WebGL 2.
#pragma once

#include <GLES3/gl3.h>

#include <cstddef>

#include "demos/stage/canvas.hpp"

namespace demo {

/// All but the labels, which the page sets in its own font. It needs a current context.
class WebPainter {
public:
    WebPainter();

    /// Fills so many pixels of the page's canvas.
    void paint(const Canvas& canvas, Point pixels);

private:
    void triangles(const Vertex* first, std::size_t count, GLenum behind) const;
    void image(const Image& image);
    void use(GLuint program) const;

    GLuint plain_, textured_, shaded_ = 0;
    GLuint buffer_ = 0, layout_ = 0, texture_ = 0;
    const char* shadedSource_ = nullptr;
    Rect view_{};
};

}  // namespace demo
