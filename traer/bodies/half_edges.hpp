// The edges of a mesh, and the triangles on each side of them.
#pragma once

#include <algorithm>
#include <cstdint>
#include <tuple>
#include <vector>

#include "traer/bodies/welding.hpp"

namespace traer::detail {

/// An edge as one of its triangles has it.
struct HalfEdge {
    std::uint32_t low, high;  ///< Its ends.
    std::uint32_t triangle, opposite;
    bool isUpwards;  ///< Whether the triangle goes from `low` to `high`.
};

/// Calls `visit(first, count)` with the half edges of each edge.
template <class Visit>
void forEachEdge(const std::vector<Corners>& triangles, Visit visit) {
    std::vector<HalfEdge> all;
    for (std::uint32_t i = 0; i < triangles.size(); ++i) {
        const Corners& corners = triangles[i];
        for (std::size_t k = 0; k < 3; ++k) {
            const std::uint32_t a = corners[k], b = corners[(k + 1) % 3];
            all.push_back({a < b ? a : b, a < b ? b : a, i, corners[(k + 2) % 3], a < b});
        }
    }
    std::sort(all.begin(), all.end(), [](const HalfEdge& a, const HalfEdge& b) {
        return std::tie(a.low, a.high, a.triangle) < std::tie(b.low, b.high, b.triangle);
    });
    for (std::size_t first = 0, end = 0; first < all.size(); first = end) {
        while (end < all.size() && all[end].low == all[first].low &&
               all[end].high == all[first].high)
            ++end;
        visit(&all[first], end - first);
    }
}

}  // namespace traer::detail
