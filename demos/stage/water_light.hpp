// Draws a grid of heights as water seen from above.
#pragma once

#include <algorithm>
#include <cmath>

#include <traer/water.hpp>

#include "demos/stage/canvas.hpp"

namespace demo {

/// Slopes bend the view of a tiled floor, catch the sky, and glint. `steepness` is the slope that a
/// difference of 1 between neighbouring cells stands for.
inline void drawLitWater(Canvas& canvas, Rect place, const traer::Grid<float>& heights,
                         float steepness) {
    const int columns = heights.columns();
    const int rows = heights.rows();
    canvas.paint(place, columns, rows, [&](int x, int y) {
        const Point slope =
            steepness / 2 *
            Point(heights(std::min(x + 1, columns - 1), y) - heights(std::max(x - 1, 0), y),
                  heights(x, std::min(y + 1, rows - 1)) - heights(x, std::max(y - 1, 0)));
        const Point across = Point(x, y) / static_cast<float>(columns);
        const Point tile = glm::abs(glm::fract(across * 12.0F + slope * 0.35F) - 0.5F);
        const float grout = glm::smoothstep(0.44F, 0.5F, std::max(tile.x, tile.y));
        const Color deep = glm::mix(shade(palette::teal, 0.55F), shade(palette::sky, 0.25F),
                                    0.6F * (across.x + across.y));
        const float tilt =
            (0.6F * slope.x + 0.8F * slope.y) / std::sqrt(1 + glm::dot(slope, slope));
        const Color water = shade(deep, (1 - 0.22F * grout) * (1 + 1.1F * tilt));
        return glm::mix(water, palette::cream, 0.8F * glm::smoothstep(0.12F, 0.75F, tilt));
    });
}

}  // namespace demo
