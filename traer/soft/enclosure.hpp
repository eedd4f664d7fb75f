// The volumes that a mesh encloses, though it have holes.
#pragma once

#include <cstdint>
#include <vector>

#include "traer/bodies/welding.hpp"

namespace traer::detail {

/// One connected piece of a mesh, made watertight. Each hole is capped with a fan of triangles
/// about the mean of its rim.
struct Enclosure {
    /// Its vertices, by their indices in the mesh. All else counts in this list.
    std::vector<std::uint32_t> vertices;
    /// The vertices round each hole.
    std::vector<std::vector<std::uint32_t>> rims;
    /// They all face one way. The middle of hole k counts as vertex `vertices.size() + k`.
    std::vector<Corners> triangles;
    /// It is negative if they face inwards.
    double volume = 0;
};

/// The indices of all but the triangles with no area and the inner walls, which come twice and face
/// both ways. A mesh that has nothing else is double-sided, and keeps them.
[[nodiscard]] std::vector<std::uint32_t> outerTriangles(const std::vector<Xyz>& places,
                                                        const std::vector<Corners>& triangles);

/// Leaves out the pieces that are flat.
[[nodiscard]] std::vector<Enclosure> enclosuresOf(const std::vector<Xyz>& places,
                                                  const std::vector<Corners>& triangles);

}  // namespace traer::detail
