// Runs the GPU's tests in a browser, and tries what only a browser does.

#define DOCTEST_CONFIG_IMPLEMENT
#include <GLES3/gl3.h>
#include <emscripten/emscripten.h>
#include <emscripten/html5.h>

#include <iostream>

#include "tests/gpu/twins.hpp"

namespace {

using Cause = traer::gpu::Error::Cause;

/// On a canvas of the page, of WebGL 1 or 2.
EMSCRIPTEN_WEBGL_CONTEXT_HANDLE useCanvas(const char* selector, int version) {
    EmscriptenWebGLContextAttributes attributes;
    emscripten_webgl_init_context_attributes(&attributes);
    attributes.majorVersion = version;
    attributes.enableExtensionsByDefault = 0;
    const auto context = emscripten_webgl_create_context(selector, &attributes);
    emscripten_webgl_make_context_current(context);
    return context;
}

template <class Call>
bool failsWith(Cause cause, Call call) {
    try {
        call();
    } catch (const traer::gpu::Error& error) {
        return error.cause() == cause;
    }
    return false;
}

}  // namespace

TEST_CASE("a host's flipped uploads spoil nothing, and no call is an error") {
    constexpr GLenum flipY = 0x9240;
    const std::vector<double> clean = support::runEveryPass();
    glPixelStorei(flipY, 1);
    CHECK(support::runEveryPass() == clean);
    GLint flips = 0;
    glGetIntegerv(flipY, &flips);
    CHECK(flips == 1);
    CHECK(glGetError() == GL_NO_ERROR);
}

TEST_CASE("no context, WebGL 1 and a lost context are each named") {
    const auto before = emscripten_webgl_get_current_context();
    const auto make = [] { traer::gpu::Fluid({8, 8}); };
    emscripten_webgl_make_context_current(0);
    CHECK(failsWith(Cause::noContext, make));
    useCanvas("#old", 1);
    CHECK(failsWith(Cause::unsupported, make));
    useCanvas("#doomed", 2);
    traer::gpu::Fluid air({8, 8});
    emscripten_run_script("GLctx.getExtension('WEBGL_lose_context').loseContext()");
    CHECK(failsWith(Cause::contextLost, [&] { air.advance(1); }));
    CHECK(failsWith(Cause::contextLost, make));
    emscripten_webgl_make_context_current(before);
}

TEST_CASE("SwiftShader is refused unless it is asked for") {
    traer::gpu::allowSoftware(false);
    CHECK(failsWith(Cause::unsupported, [] { traer::gpu::Fluid({8, 8}); }));
    traer::gpu::allowSoftware();
}

int main() try {
    useCanvas("#main", 2);
    traer::gpu::allowSoftware();
    const traer::gpu::Device device = traer::gpu::currentDevice();
    std::cout << device.name << ", " << device.version << '\n';
    const traer::gpu::Fluid keepsShadersCompiled({1, 1});
    doctest::Context tests;
    tests.setOption("no-colors", true);
    return tests.run();
} catch (const std::exception& error) {
    std::cout << error.what() << '\n';
    return 1;
}
