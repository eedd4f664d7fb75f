// How an obstacle that a sketch moves between ticks gets to its new place.
#pragma once

#include <optional>

#include "traer/base/vector.hpp"

namespace traer::detail {

/// Tells how far a sketch has moved an obstacle since the last tick.
class MoveSinceTick {
public:
    void start(const Vec3& place) { *this = {}, last_ = place; }

    /// It is 0 for a jump that `velocity` does not account for in the longest of frames.
    [[nodiscard]] Vec3 update(const Vec3& place, const Vec3& velocity, double time, double h) {
        const double longestFrame = larger(16 * std::abs(h), 0.25);
        if (place == last_ && (time == time_ || moved_ == Vec3(0))) return moved_;
        const Vec3 way = place - last_.value_or(place), expected = velocity * h;
        // A hook that moves it in mid-tick has taken the substeps into its own hands.
        const bool glides = time != time_ && glm::dot(way, expected) > 0 &&
                            glm::length(way) <= longestFrame * glm::length(velocity);
        last_ = place, time_ = time;
        return moved_ = glides ? way : Vec3(0);
    }

    template <class A>
    void describeState(A& archive) {
        archive("place", last_)("time", time_)("moved", moved_);
    }

private:
    std::optional<Vec3> last_;
    std::optional<double> time_;
    Vec3 moved_{0};
};

}  // namespace traer::detail
