// A mark in a context's queue of commands.
#pragma once

namespace traer::detail::gl {

/// Its owner calls `discard`, as only that knows whether the context is still there.
class Fence {
public:
    /// Moves it to after all the commands so far, and sends those to the device.
    void place();
    /// Keeps the current context's later commands behind it. The CPU goes on.
    void holdBackContext() const;
    /// Whether the device has come to it. In a browser that changes only between frames.
    [[nodiscard]] bool isPassed() const;
    void discard();

private:
    void* sync_ = nullptr;
};

}  // namespace traer::detail::gl
