// Splitting a flat shape into convex parts.
#pragma once

#include <array>
#include <vector>

#include "traer/bodies/rigid_shape.hpp"

namespace traer::detail {

using Side = std::array<Xyz, 2>;

/// The sides make loops that do not cross. Points within `tolerance` are taken as level.
[[nodiscard]] std::vector<ConvexPart> convexPartsWithin(const std::vector<Side>& sides,
                                                        double tolerance);

}  // namespace traer::detail
