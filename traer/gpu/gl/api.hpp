// OpenGL's functions. No header that users include may include this: hosts have loaders of their
// own.
#pragma once

#ifdef __EMSCRIPTEN__
#include <GLES3/gl3.h>
#else
#ifndef NOMINMAX
#define NOMINMAX  // Epoxy may include windows.h.
#endif
#include <epoxy/gl.h>
/// Whether the functions that only desktop OpenGL has are declared.
#define TRAER_DESKTOP_GL
#endif

namespace traer::detail::gl {

[[nodiscard]] inline GLint integerOf(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

}  // namespace traer::detail::gl
