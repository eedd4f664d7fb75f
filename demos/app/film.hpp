// Saving a scene's frames as files.
#pragma once

#include <string>

#include "demos/app/options.hpp"
#include "demos/stage/player.hpp"

namespace demo {

/// The size of a picture, and of the stage in a new window.
inline const Point stagePixels(1080, 720);

/// Saves what is on show, and says where. Throws `std::runtime_error` if it cannot.
void saveScreenshot(const Player& player, Point size, const std::string& path);

/// Runs a scene with no window, for `--screenshot`, `--record` and `--export`.
void film(const Options& options);

}  // namespace demo
