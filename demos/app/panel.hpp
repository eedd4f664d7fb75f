// The side panel: panel.cpp with Dear ImGui, no_panel.cpp without.
#pragma once

#include <string>

#include "demos/app/window.hpp"
#include "demos/stage/player.hpp"

namespace demo {

/// What the panel shows beside the player's own state.
struct Status {
    traer::Fps fps;
    double stepMilliseconds = 0;  ///< The time spent stepping in a frame, smoothed.
    std::string notice;
};

namespace panel {

/// In pixels. It is 0 in a build without Dear ImGui.
[[nodiscard]] float width();
/// Call once, when the window is open.
void start();
/// Call once, before the window closes.
void stop();
/// Draws the panel and acts on it. Returns the key of the button that was clicked, or 0.
[[nodiscard]] char draw(Player& player, const Input& input, const Status& status, Point window);

}  // namespace panel
}  // namespace demo
