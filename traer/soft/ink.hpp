// What overlapping outlines cover, as the contours of a glyph do.
#pragma once

#include <vector>

#include "traer/base/xyz.hpp"

namespace traer::detail {

/// A closed line in the xy plane. Its first point is not repeated.
using Loop = std::vector<Xyz>;

/// The border of what some loops cover, as loops that do not cross. Points within `tolerance` of
/// each other, or of an edge, are taken to meet it. A loop that meets no other comes back as it
/// was, unless it is not on the border.
///
/// A place is covered if its winding number is not 0. But a loop that would so add nothing to the
/// one round it must have been meant as a hole, and is taken to go the other way.
[[nodiscard]] std::vector<Loop> borderOfInk(const char* call, const std::vector<Loop>& loops,
                                            double tolerance);

}  // namespace traer::detail
