// An OpenGL context for a program that has no window.
#pragma once

#include <memory>

#include "traer/gpu/device.hpp"

namespace traer::gpu {

/// Makes a context through EGL, on the first device that can run the fluids. It is current on this
/// thread while it lives. A sketch with a window has a context already, and needs none of these.
class Context {
public:
    /// Throws `Error` if there is no such device, or no EGL, as on macOS and Windows.
    Context();
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;
    /// If it is still current, the EGL context from before it becomes so again.
    ~Context();

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace traer::gpu
