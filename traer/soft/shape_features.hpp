// The parts of a shape that a `ShapeCollisions` tests. Only compiled files include this.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "traer/bodies/rest_shape.hpp"
#include "traer/bodies/welding.hpp"
#include "traer/collision/box_tree.hpp"

namespace traer::detail {

/// Parts of one kind, in a tree.
struct Features {
    /// A shape with triangles has those and their edges. Any other has its links.
    enum class Kind { links, triangles, edges };

    SharedShape shape;
    /// That shape's place among all of them.
    std::size_t index = 0;
    Kind kind = Kind::links;
    /// Whether every edge has a triangle on each side.
    bool isClosed = false;
    /// Whether other shapes meet its real surface. A fine cloth is met as balls, which cost less.
    bool isExact = false;

    /// The rest is found by `arrange`. Each part's corners, of which a segment's last is its second
    /// again, and the link or the triangle that it goes with.
    std::vector<Corners> corners;
    std::vector<std::uint32_t> owners;
    BoxTree tree;
    double size = 0;  ///< The mean length of an edge.

    /// The rows of the corners. The first is `noRow` for a part that is torn.
    std::vector<Corners> rows;
    /// Whether it is closed, and no part is torn.
    bool isSealed = false;

    /// Makes it the links or the triangles of a shape, unless it is already.
    void follow(const SharedShape& given);
    /// Makes it the edges of some triangles, likewise.
    void followEdges(const Features& triangles);
    /// What is near at rest stays near, so this does its work once.
    void arrange();

    /// `T` is float or double.
    template <class T>
    [[nodiscard]] bool holds(std::size_t part) const {
        return kind == Kind::links ? shape->links[part].holds<T>()
                                   : shape->triangles[owners[part]].isWhole();
    }
};

/// Whether any of some edges passes through or touches any of some triangles. Their trees must hold
/// the places that are given for their rows.
[[nodiscard]] bool anyCrosses(const Features& edges, const Features& triangles,
                              const std::function<Xyz(std::uint32_t)>& placeOf);

}  // namespace traer::detail
