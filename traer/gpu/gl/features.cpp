#ifdef TRAER_GPU

#include "traer/gpu/gl/features.hpp"

#include <algorithm>
#include <cctype>
#include <initializer_list>

#include "traer/gpu/device.hpp"
#include "traer/gpu/gl/api.hpp"

#ifdef __EMSCRIPTEN__
#include <emscripten/html5.h>
#elif defined(__linux__) || defined(__APPLE__)
#include <dlfcn.h>
#endif

namespace traer::detail::gl {
namespace {

std::string stringOf(GLenum name) {
    const GLubyte* const text = glGetString(name);
    return text != nullptr ? reinterpret_cast<const char*>(text) : "";
}

/// Whether it has any of some words, which are in lower case.
bool mentions(std::string text, std::initializer_list<const char*> words) {
    for (char& letter : text)
        letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    return std::any_of(words.begin(), words.end(),
                       [&](const char* word) { return text.find(word) != std::string::npos; });
}

#if defined(__linux__) || defined(__APPLE__)
/// A window system's call for this thread's context. It is looked up, so that none need be linked.
class ContextQuery {
public:
    ContextQuery(const char* library, const char* name) {
        if (void* const handle = dlopen(library, RTLD_LAZY))
            call_ = reinterpret_cast<void* (*)()>(dlsym(handle, name));
    }
    [[nodiscard]] bool findsOne() const { return call_ != nullptr && call_() != nullptr; }

private:
    void* (*call_)() = nullptr;
};
#endif

#ifdef __EMSCRIPTEN__
bool isLost() {
    const auto context = emscripten_webgl_get_current_context();
    return context != 0 && emscripten_is_webgl_context_lost(context) != 0;
}
bool answers() { return emscripten_webgl_get_current_context() != 0 && !isLost(); }
int versionNumber() { return stringOf(GL_VERSION).find("WebGL 2") != std::string::npos ? 30 : 20; }
bool hasExtension(const char* name) {
    return emscripten_webgl_enable_extension(emscripten_webgl_get_current_context(), name) != 0;
}
std::string rendererName() {
    constexpr GLenum unmaskedRenderer = 0x9246;
    return stringOf(hasExtension("WEBGL_debug_renderer_info") ? unmaskedRenderer : GL_RENDERER);
}
#else
/// With no context, even `glGetString` crashes on macOS. So the window system is asked first.
bool mayCall() {
#ifdef __APPLE__
    static const ContextQuery cgl("/System/Library/Frameworks/OpenGL.framework/OpenGL",
                                  "CGLGetCurrentContext");
    return cgl.findsOne();
#elif defined(__linux__)
    static const ContextQuery egl("libEGL.so.1", "eglGetCurrentContext");
    static const ContextQuery glx("libGL.so.1", "glXGetCurrentContext");
    static const ContextQuery glxAlone("libGLX.so.0", "glXGetCurrentContext");
    if (!egl.findsOne() && !glx.findsOne() && !glxAlone.findsOne()) return false;
    // Epoxy aborts at the first call if it finds no library to call, as on a server.
    static const bool found = dlopen("libOpenGL.so.0", RTLD_LAZY) != nullptr ||
                              dlopen("libGL.so.1", RTLD_LAZY) != nullptr;
    return found || dlopen("libGLESv2.so.2", RTLD_LAZY | RTLD_NOLOAD) != nullptr;
#else
    return true;
#endif
}
bool isLost() { return mayCall() && glGetError() == GL_CONTEXT_LOST; }
bool answers() { return mayCall() && glGetString(GL_VERSION) != nullptr; }
int versionNumber() { return epoxy_gl_version(); }
bool hasExtension(const char* name) { return epoxy_has_gl_extension(name); }
std::string rendererName() { return stringOf(GL_RENDERER); }
#endif

}  // namespace

bool hasContext() { return answers(); }

void requireContext() {
    if (hasContext()) return;
    if (isLost()) {
        throw gpu::Error(gpu::Error::Cause::contextLost,
                         "the context has been lost, as when a driver resets: make a new one, and "
                         "make the fluid again");
    }
    throw gpu::Error(gpu::Error::Cause::noContext,
                     "no OpenGL context is current on this thread: open a window first, or make a "
                     "traer::gpu::Context");
}

Features currentFeatures() {
    requireContext();
    Features has{rendererName(), stringOf(GL_VERSION)};
    has.embedded = has.version.rfind("OpenGL ES", 0) == 0;
    const int number = versionNumber();
    if (number < (has.embedded ? 30 : 33)) {
        throw gpu::Error(gpu::Error::Cause::unsupported,
                         "it needs OpenGL 3.3, OpenGL ES 3.0 or WebGL 2, but this context is " +
                             has.version + ": ask the window for a later one");
    }
    if (has.embedded && !hasExtension("GL_EXT_color_buffer_float")) {
        throw gpu::Error(gpu::Error::Cause::unsupported,
                         has.renderer + " cannot draw to floats: it lacks EXT_color_buffer_float");
    }
    // OpenGL has no query for this. A layer such as ANGLE or Zink names what it runs on.
    has.software = mentions(has.renderer, {"llvmpipe", "softpipe", "swiftshader", "software",
                                           "microsoft basic render"});
    has.readsEarly = mentions(has.renderer, {"llvmpipe"});  // After a change of context.
    has.filtersFloats = !has.embedded || hasExtension("GL_OES_texture_float_linear");
    // OpenGL ES 3.1 has compute shaders too, but they cannot write most of the formats.
    has.compute = !has.embedded && number >= 43;
    GLint viewport[2] = {};
    glGetIntegerv(GL_MAX_VIEWPORT_DIMS, viewport);
    has.textureLimit = std::min({integerOf(GL_MAX_TEXTURE_SIZE), viewport[0], viewport[1]});
    return has;
}

}  // namespace traer::detail::gl

#endif
