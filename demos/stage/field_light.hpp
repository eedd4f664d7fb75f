// Colours and walls for the scenes on a grid.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <vector>

#include <traer/fields.hpp>

#include "demos/stage/scene.hpp"

namespace demo {

/// Evenly spaced colours, blended.
class Ramp {
public:
    Ramp(std::initializer_list<Color> stops) : stops_(stops) {}

    /// The colour at a share from 0 to 1.
    [[nodiscard]] Color operator()(double share) const {
        const float place = std::clamp(static_cast<float>(share), 0.0F, 0.9999F) *
                            static_cast<float>(stops_.size() - 1);
        const auto i = static_cast<std::size_t>(place);
        return glm::mix(stops_[i], stops_[i + 1], place - static_cast<float>(i));
    }
    /// A key, with the values at its ends.
    void drawKey(Canvas& canvas, Point at, const char* low, const char* high) const {
        const float scale = canvas.textScale(13);
        const auto place = [&](double x, double y) { return at + Point(x, y) * scale; };
        canvas.box({at, place(200, 50)}, fade(palette::ink, 0.8F), fade(palette::ink, 0.8F));
        std::vector<Vertex> bar;
        for (int i = 0; i <= 36; ++i) bar.push_back({place(10 + 5 * i, 16), (*this)(i / 36.0)});
        canvas.stroke(bar, 10 * scale);
        canvas.text(place(10, 27), low, palette::steel, 13);
        canvas.text(place(190 - 6.8 * static_cast<double>(std::string(high).size()), 27), high,
                    palette::steel, 13);
    }

private:
    std::vector<Color> stops_;
};

/// Blue through dark to orange, for values either side of 0.
inline const Ramp diverging = {glm::mix(palette::sky, palette::cream, 0.7F),
                               palette::sky,
                               shade(palette::sky, 0.42F),
                               palette::ink,
                               shade(palette::coral, 0.5F),
                               palette::coral,
                               glm::mix(palette::amber, palette::cream, 0.4F)};

/// Paints a pixel for each cell: `colorAt(column, row)`, or `wall` if it is solid.
template <class ColorAt>
void paintCells(Canvas& canvas, const traer::Domain& domain, ColorAt colorAt,
                Color wall = palette::steel) {
    canvas.paint(
        {domain.corner, domain.corner + domain.extent()}, domain.columns(), domain.rows(),
        [&](int column, int row) {
            return domain.cell(column, row) == traer::CellKind::solid ? wall : colorAt(column, row);
        });
}

/// Draws walls along a drag with the right button, or rubs them out.
inline void drawWalls(traer::Domain& domain, const Pointer& pointer, bool erasing) {
    if (!pointer.cutting) return;
    const traer::Capsule stroke({pointer.before, 0}, {pointer.at, 0},
                                erasing ? pointer.reach(24) : 7);
    erasing ? domain.unblock(stroke) : domain.block(stroke);
}

}  // namespace demo
