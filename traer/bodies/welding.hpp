// Making one surface of a model's triangles, as they come from a file.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "traer/base/xyz.hpp"
#include "traer/store/records.hpp"

namespace traer::detail {

/// A triangle, by the indices of its vertices.
using Corners = std::array<std::uint32_t, 3>;

/// Maps each point to an earlier one that is within `tolerance` and maps to itself, or to itself.
[[nodiscard]] std::vector<std::uint32_t> weldPoints(const std::vector<Xyz>& points,
                                                    double tolerance);
/// The same within a thousandth of the median edge, which covers rounding in any unit.
[[nodiscard]] std::vector<std::uint32_t> weldVertices(const std::vector<Xyz>& vertices,
                                                      const std::vector<Corners>& triangles);
/// Maps each entry of a list of particles to the first that is the same particle.
[[nodiscard]] std::vector<std::uint32_t> firstListings(const std::vector<Record*>& particles);

/// The triangles that have three different corners, and are the first with those, in order.
[[nodiscard]] std::vector<std::uint32_t> properTriangles(const std::vector<Corners>& triangles);

/// Some triangles that are joined by edges which just two of them share.
struct MeshPatch {
    /// In order.
    std::vector<std::uint32_t> triangles;
    /// For each, whether it faces the other way from most.
    std::vector<bool> isReversed;
};

/// Sorts the proper triangles into patches.
[[nodiscard]] std::vector<MeshPatch> patchesOf(const std::vector<Corners>& triangles);

}  // namespace traer::detail
