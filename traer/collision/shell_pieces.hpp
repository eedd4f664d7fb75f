// The triangles or segments of a shell. Only compiled files include this.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "traer/collision/box_tree.hpp"
#include "traer/collision/shell_form.hpp"

namespace traer::detail {

struct ShellPieces {
    /// A segment's third is its second again.
    std::vector<std::array<std::uint32_t, 3>> corners;
    bool isFlat = false;
    /// The places that they were made with, their tree there, and their reach from the origin.
    SharedVertices made;
    BoxTree tree;
    double radius = 0;

    /// Groups them in a tree by where they are. Call `fit` next.
    void arrange(BoxTree& boxes, const std::vector<Xyz>& vertices) const;
    void fit(BoxTree& boxes, const std::vector<Xyz>& vertices) const;
};

/// How far the furthest of some points is from the origin.
[[nodiscard]] double reachOfVertices(const std::vector<Xyz>& vertices);
/// Fills `places` with those that a form's vertices have at a share of their way.
void placeVertices(const ShellForm& form, double share, std::vector<Xyz>& places);

}  // namespace traer::detail
