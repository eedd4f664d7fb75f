// Filling a model with tetrahedra of an even size.
#pragma once

#include <array>
#include <vector>

#include "traer/bodies/elastic_shape.hpp"
#include "traer/bodies/welding.hpp"

namespace traer::detail {

/// The most cubes that the box round a model may have.
inline constexpr double latticeLimit = 1'000'000;

/// A point that goes with a tetrahedron.
struct Embedding {
    Cell corners;
    std::array<double, 4> weights;

    template <class A>
    void describeState(A& archive) {
        archive("corners", corners)("weights", weights);
    }
};

struct Tetrahedra {
    std::vector<Xyz> points;
    std::vector<Cell> cells;
    /// Its surface, facing outwards.
    std::vector<Corners> faces;
    /// One for each of the model's vertices.
    std::vector<Embedding> vertices;
};

/// The triangles may face either way, cross each other, and have holes. Throws
/// `std::invalid_argument`.
[[nodiscard]] Tetrahedra fillModel(const char* call, const std::vector<Xyz>& vertices,
                                   const std::vector<Corners>& triangles, double spacing);

}  // namespace traer::detail
