// The host's OpenGL state, which the passes borrow and give back.
#pragma once

#include <functional>
#include <vector>

#include "traer/gpu/gl/features.hpp"

namespace traer::detail::gl {

/// While it lives, the context is as the passes need it. Afterwards it is as the host left it.
class HostState {
public:
    /// `cover` is from `makeCover`.
    HostState(const Features& features, unsigned cover);
    HostState(const HostState&) = delete;
    HostState& operator=(const HostState&) = delete;
    ~HostState() { giveBack(); }

private:
    void borrowObjects();
    void borrowVertices(unsigned cover);
    void borrowTextureUnits();
    void borrowPixelTransfer();
    void borrowSwitch(unsigned name);
    void borrowPixelStore(unsigned name, int wanted);
    void borrowEmbeddedDrawing();
    void borrowDesktopDrawing();
    void borrowImageUnits();
    void giveBack();

    std::vector<std::function<void()>> undo_;
};

}  // namespace traer::detail::gl
