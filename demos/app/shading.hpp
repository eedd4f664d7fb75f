// Drawing textures that are on the GPU already.
#pragma once

#include <SFML/Graphics.hpp>

#include "demos/stage/canvas.hpp"

namespace demo {

/// Draws a canvas's `Shading`, and keeps its shader from one frame to the next.
class Shader {
public:
    /// Throws `std::runtime_error` if the source does not compile.
    void draw(sf::RenderTarget& target, const Rect& place, const Shading& shading);

private:
    sf::Shader shader_;
    const char* source_ = nullptr;
};

}  // namespace demo
