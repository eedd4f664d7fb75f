// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

#include "traer/sense/convex.hpp"

#include <cmath>

#include "traer/base/matrix.hpp"

namespace traer::detail {

/// Newton's method, which from outside a convex shape cannot overshoot. Each step stops a little
/// short, as a shape with no thickness has no normal on its surface.
std::optional<Gap> castAt(const GapAt& gapAt, const Xyz& origin, const Xyz& direction,
                          double furthest, double rounding) {
    double along = 0;
    for (int tries = 0; tries < 100 && along <= furthest; ++tries) {
        const auto [distance, normal] = gapAt(origin + direction * along);
        const double approach = -dot(normal, direction), near = rounding + 1e-12 * along;
        if (distance <= near) return tries > 0 ? std::optional(Gap{along, normal}) : std::nullopt;
        if (!(approach > 0 && distance < HUGE_VAL)) break;
        along += (distance - near / 2) / approach;
    }
    return std::nullopt;
}

/// The ellipsoid method, with deep cuts. An ellipsoid holds all that may be in both. Its centre is
/// either such a point, or shows a plane that they are all behind. Unlike a search by projections,
/// that takes no longer for a link that only grazes the box.
bool reachesInto(const GapAt& gapAt, const Aabb& box, double rounding) {
    const Xyz half = (box.high - box.low) * 0.5 + Xyz{1, 1, 1} * rounding;
    const Xyz middle = (box.low + box.high) * 0.5, axes = half * std::sqrt(3.0);
    Xyz centre = middle;
    Matrix spans = {Xyz{axes.x, 0, 0}, Xyz{0, axes.y, 0}, Xyz{0, 0, axes.z}};
    for (int tries = 0; tries < 2000; ++tries) {
        Gap cut = {0, {}};
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const double offset = centre[axis] - middle[axis],
                         beyond = std::abs(offset) - half[axis];
            if (beyond > cut.distance) cut = {beyond, diagonal(offset < 0 ? -1 : 1)[axis]};
        }
        if (cut.distance == 0) {
            cut = gapAt(centre);
            if (cut.distance <= rounding) return true;
            cut.distance -= rounding / 2;
        }
        const Xyz seen = transposedTimes(spans, cut.normal), way = spans * unit(seen);
        const double depth = cut.distance / length(seen);
        if (!(depth < 1)) return false;
        const double across = std::sqrt(9 * (1 - depth * depth) / 8), along = 3 * (1 - depth) / 4;
        centre += way * (-(1 + 3 * depth) / 4);
        spans = spans * across + outer(way * (along - across), unit(seen));
    }
    return false;
}

}  // namespace traer::detail
