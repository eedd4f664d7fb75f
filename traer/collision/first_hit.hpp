// Where a fast particle meets a convex shape.
#pragma once

#include <optional>

#include "traer/collision/surface.hpp"

namespace traer::detail {

/// Where a path first meets a shape.
struct Hit {
    double share;  ///< Of the way.
    Vec3 place, normal;
};

/// Newton's method along the path. From outside a convex shape it cannot overshoot.
template <class Gap>
[[nodiscard]] std::optional<Hit> firstHit(const Gap& gap, const Vec3& from, const Vec3& to,
                                          double radius) {
    const Vec3 path = to - from;
    double share = 0;
    for (int tries = 0; share <= 1; ++tries) {
        const Vec3 place = from + path * share;
        const auto [distance, normal] = gap(place, radius);
        const double approach = -glm::dot(normal, path);
        if (!(approach > 0)) break;
        // The start may be a rounding away from where the last step put it on the surface.
        if (distance <= 0 || tries == 32 ||
            distance <= (tries == 0 ? 1e-6 * glm::length(from) : 1e-12 * glm::length(path)))
            return Hit{share, place - normal * distance, normal};
        share += distance / approach;
    }
    return std::nullopt;
}

}  // namespace traer::detail
