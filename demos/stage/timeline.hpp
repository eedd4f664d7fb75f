// The bar along the foot of the window, which rewinds and scrubs.
#pragma once

#include "demos/stage/player.hpp"

namespace demo {

/// Shows a player's recording, and seeks in it.
class Timeline {
public:
    /// Takes the pointer if a drag began on the bar, and returns what is left of it for the scene.
    /// `canvas` is the last one drawn.
    [[nodiscard]] Pointer handle(Player& player, const Pointer& pointer, const Canvas& canvas);
    /// A thin line, which opens while paused or under the pointer.
    void draw(const Player& player, Canvas& canvas) const;

private:
    bool hovering_ = false;
    bool dragging_ = false;
};

}  // namespace demo
