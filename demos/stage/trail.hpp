// The fading path of something that moves.
#pragma once

#include <deque>
#include <vector>

#include "demos/stage/canvas.hpp"

namespace demo {

/// The last few places of a moving point.
class Trail {
public:
    explicit Trail(std::size_t length) : length_(length) {}

    void add(Point at) {
        points_.push_front(at);
        if (points_.size() > length_) points_.pop_back();
    }
    void draw(Canvas& canvas, float width, Color color) const {
        std::vector<Vertex> path;
        for (const Point at : points_) {
            path.push_back({at, fade(color, 1 - static_cast<float>(path.size()) /
                                                    static_cast<float>(length_))});
        }
        canvas.stroke(path, width);
    }

private:
    std::size_t length_;
    std::deque<Point> points_;
};

}  // namespace demo
