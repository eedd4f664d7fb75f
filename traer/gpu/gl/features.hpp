// What the current context can do.
#pragma once

#include <string>

namespace traer::detail::gl {

/// All that the passes need to know of a context.
struct Features {
    std::string renderer, version;
    bool embedded = false;    ///< OpenGL ES or WebGL.
    bool software = false;    ///< It draws with the CPU.
    bool readsEarly = false;  ///< A read may not wait for the passes before it, as it should.
    bool compute = false;
    bool filtersFloats = false;
    int textureLimit = 0;
};

/// Whether this thread has a context that works. Without one, any other call to OpenGL may abort.
[[nodiscard]] bool hasContext();
/// Throws `gpu::Error` if it has none.
void requireContext();
/// Throws `gpu::Error` unless the current context can run the passes.
[[nodiscard]] Features currentFeatures();

}  // namespace traer::detail::gl
