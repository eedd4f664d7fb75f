#ifdef TRAER_GPU

#include "traer/gpu/context.hpp"

#if __has_include(<epoxy/egl.h>)

#include <epoxy/egl.h>

#include <vector>

namespace traer::gpu {
namespace {

/// What is current on this thread.
struct EglBinding {
    EGLenum api = eglQueryAPI();
    EGLDisplay display = eglGetCurrentDisplay();
    EGLSurface draw = eglGetCurrentSurface(EGL_DRAW), read = eglGetCurrentSurface(EGL_READ);
    EGLContext context = eglGetCurrentContext();
};

/// A display for each device. Drivers list their software renderers last.
std::vector<EGLDisplay> deviceDisplays() {
    // Epoxy looks for these among a display's extensions, and aborts, as they belong to none.
    const auto query =
        reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"));
    const auto open = reinterpret_cast<PFNEGLGETPLATFORMDISPLAYEXTPROC>(
        eglGetProcAddress("eglGetPlatformDisplayEXT"));
    constexpr EGLint most = 32;
    EGLDeviceEXT devices[most];
    EGLint count = 0;
    std::vector<EGLDisplay> displays;
    if (query == nullptr || open == nullptr || query(most, devices, &count) == EGL_FALSE) return {};
    displays.reserve(most);
    for (EGLint i = 0; i < count; ++i)
        displays.push_back(open(EGL_PLATFORM_DEVICE_EXT, devices[i], nullptr));
    return displays;
}

struct GlVersion {
    EGLenum api;
    EGLint major, minor;
};

/// The best first. NVIDIA's driver gives no more than is asked for, and compute shaders need 4.3.
constexpr GlVersion wantedVersions[] = {
    {EGL_OPENGL_API, 4, 3}, {EGL_OPENGL_API, 3, 3}, {EGL_OPENGL_ES_API, 3, 0}};

/// A current context of that version, or later. Null if there is none.
EGLContext startContext(EGLDisplay display, GlVersion wanted) {
    const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, wanted.major, EGL_CONTEXT_MINOR_VERSION,
                              wanted.minor, EGL_NONE};
    if (eglInitialize(display, nullptr, nullptr) == EGL_FALSE ||
        eglBindAPI(wanted.api) == EGL_FALSE)
        return nullptr;
    EGLContext context = eglCreateContext(display, nullptr, nullptr, version);
    if (context == nullptr || eglMakeCurrent(display, nullptr, nullptr, context) == EGL_TRUE)
        return context;
    eglDestroyContext(display, context);
    return nullptr;
}

}  // namespace

struct Context::State {
    EglBinding before;
    EGLDisplay display = nullptr;
    EGLContext context = nullptr;
};

Context::Context() {
    if (!epoxy_has_egl()) throw Error(Error::Cause::noContext, "EGL is not installed");
    state_ = std::make_unique<State>();
    for (EGLDisplay display : deviceDisplays()) {
        for (const GlVersion& wanted : wantedVersions) {
            state_->display = display;
            state_->context = startContext(display, wanted);
            if (state_->context != nullptr) return;
        }
    }
    eglBindAPI(state_->before.api);
    throw Error(Error::Cause::noContext,
                "EGL made no context: no device has OpenGL 3.3 or OpenGL ES 3.0, or a window's "
                "context is current, which the fluids can use as it is");
}

// The display is left initialised: it is the whole process's, and the host may be using it.
Context::~Context() {
    const EglBinding& before = state_->before;
    if (eglGetCurrentContext() == state_->context) {
        eglMakeCurrent(state_->display, nullptr, nullptr, nullptr);
        eglBindAPI(before.api);
        if (before.context != nullptr)
            eglMakeCurrent(before.display, before.draw, before.read, before.context);
    }
    eglDestroyContext(state_->display, state_->context);
}

}  // namespace traer::gpu

#else

namespace traer::gpu {

struct Context::State {};

Context::Context() {
    throw Error(Error::Cause::noContext, "this platform has no EGL: open a window instead");
}
Context::~Context() = default;

}  // namespace traer::gpu

#endif
#endif
