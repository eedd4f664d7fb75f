// Other contexts, and stand-ins for drivers that act otherwise than Mesa's.
#pragma once

#include <epoxy/egl.h>
#include <epoxy/gl.h>

#include <string>
#include <utility>

#include "tests/gpu/twins.hpp"

namespace support {

using Cause = traer::gpu::Error::Cause;

template <class Call>
void checkFails(Cause cause, const std::string& words, Call call) {
    try {
        call();
        FAIL_CHECK("it did not throw: " << words);
    } catch (const traer::gpu::Error& error) {
        INFO(std::string(error.what()));
        CHECK((error.cause() == cause && contains(error.what(), words)));
    }
}

/// Stands in for one of OpenGL's functions while it lives. Epoxy calls each through a variable, and
/// that must have been called once before.
template <class Function>
class Replaced {
public:
    static inline Function real = nullptr;
    template <class Instead>
    Replaced(Function& variable, Instead instead) : variable_(variable) {
        real = std::exchange(variable, instead);
    }
    Replaced(const Replaced&) = delete;
    Replaced& operator=(const Replaced&) = delete;
    ~Replaced() { variable_ = real; }

private:
    Function& variable_;
};

/// Another context on the same device, of the kind that a driver makes by default: with OpenGL, a
/// compatibility profile, as SFML's is.
class HostContext {
public:
    explicit HostContext(bool sharing) {
        const EGLint embedded[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
        context_ = eglCreateContext(display_, nullptr, sharing ? before_ : nullptr,
                                    epoxy_is_desktop_gl() ? nullptr : embedded);
        REQUIRE(eglMakeCurrent(display_, nullptr, nullptr, context_) == EGL_TRUE);
    }
    HostContext(const HostContext&) = delete;
    HostContext& operator=(const HostContext&) = delete;
    ~HostContext() {
        eglMakeCurrent(display_, nullptr, nullptr, before_);
        eglDestroyContext(display_, context_);
    }

private:
    EGLDisplay display_ = eglGetCurrentDisplay();
    EGLContext before_ = eglGetCurrentContext(), context_;
};

/// Gives the renderer another name while it lives.
class Renamed {
public:
    explicit Renamed(const char* name) : getString_(epoxy_glGetString, answer) { name_ = name; }

private:
    static const GLubyte* answer(GLenum what) {
        return what == GL_RENDERER ? reinterpret_cast<const GLubyte*>(name_)
                                   : Replaced<PFNGLGETSTRINGPROC>::real(what);
    }

    static inline const char* name_ = nullptr;
    Replaced<PFNGLGETSTRINGPROC> getString_;
};

inline GLuint made(void (*generate)(GLsizei, GLuint*)) {
    GLuint name = 0;
    generate(1, &name);
    return name;
}

/// As a host would see it.
inline float texelOf(GLuint texture, int column, int row, std::size_t channel) {
    const GLuint framebuffer = made(glGenFramebuffers);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
    glFramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
    float texel[4] = {};
    glFinish();  // After a change of context, llvmpipe may read too soon.
    glReadPixels(column, row, 1, 1, GL_RGBA, GL_FLOAT, texel);
    glDeleteFramebuffers(1, &framebuffer);
    return texel[channel];
}

}  // namespace support
