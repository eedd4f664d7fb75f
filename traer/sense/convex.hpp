// Rays and boxes against any convex shape, by its gap alone. Only compiled files include this.
#pragma once

#include <functional>
#include <optional>

#include "traer/collision/box_tree.hpp"
#include "traer/collision/solid.hpp"

namespace traer::detail {

using GapAt = std::function<Gap(const Xyz& point)>;

/// How far along a unit vector a ray first comes within `rounding` of a shape, and its normal
/// there. There is none if that is beyond `furthest`, or if the ray starts there.
[[nodiscard]] std::optional<Gap> castAt(const GapAt& gapAt, const Xyz& origin, const Xyz& direction,
                                        double furthest, double rounding);

/// Whether any of a shape is within `rounding` of a box.
[[nodiscard]] bool reachesInto(const GapAt& gapAt, const Aabb& box, double rounding);

}  // namespace traer::detail
