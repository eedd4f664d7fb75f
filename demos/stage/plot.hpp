// A small chart on the stage.
#pragma once

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "demos/stage/canvas.hpp"

namespace demo {

/// A titled card, with a range of values mapped onto it. In a plot, +y is up.
class Plot {
public:
    /// Draws the card.
    Plot(Canvas& canvas, Rect card, Rect range, const std::string& title)
        : canvas_(canvas), area_{card.low + Point(14, 38), card.high - 14.0F}, range_(range) {
        canvas.box({card.low - 1.0F, card.high + 1.0F}, fade(palette::slate, 0.6F),
                   fade(palette::slate, 0.6F));
        canvas.box(card, palette::ink, palette::ink);
        const float width = area_.high.x - area_.low.x;
        canvas.text(card.low + Point(14, 10), title, palette::steel, 15, width);
        area_.low.y += extraRoomFor(title, width);
    }

    /// Where a pair of values is drawn. One out of range is drawn at the edge.
    [[nodiscard]] Point place(Point value) const {
        const Point share =
            glm::clamp((value - range_.low) / (range_.high - range_.low), 0.0F, 1.0F);
        return glm::mix(area_.low, area_.high, Point(share.x, 1 - share.y));
    }
    /// A line across, named at its right end.
    void level(float y, const std::string& name = "") const {
        canvas_.line(place({range_.low.x, y}), place({range_.high.x, y}), 1, palette::slate);
        canvas_.text(place({range_.high.x, y}) + Point(-34, -15) * canvas_.textScale(12), name,
                     shade(palette::steel, 0.8F), 12);
    }
    /// A line through values, which must be finite.
    template <class Points>
    void curve(const Points& values, Color color, float width = 1.8F) const {
        std::vector<Vertex> path;
        path.reserve(values.size());
        for (const Point value : values) path.push_back({place(value), color});
        canvas_.stroke(path, width);
    }

private:
    /// A title is written to fit one line. Enlarged, it is higher, and may need more of them.
    [[nodiscard]] float extraRoomFor(const std::string& title, float width) const {
        const float scale = canvas_.textScale(15);
        const float length = std::min(width, 9 * static_cast<float>(title.size()));
        return 15 * Label::lineSpacing * (scale * std::ceil(scale * length / width) - 1);
    }

    Canvas& canvas_;
    Rect area_, range_;
};

}  // namespace demo
