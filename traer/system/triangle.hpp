// A piece of a surface made of particles.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "traer/store/archive.hpp"

namespace traer {

/// Three particles of a shape, and the links along its edges.
class Triangle {
public:
    /// Indices into the shape's particles.
    std::array<std::uint32_t, 3> corners;

    /// A triangle with no edges, which is therefore always whole.
    Triangle(std::uint32_t a, std::uint32_t b, std::uint32_t c) : corners{a, b, c} {}

    /// Whether none of its edges has been torn, cut or removed.
    [[nodiscard]] bool isWhole() const {
        const auto holds = [](const auto& edge) { return !edge || !edge->isRemoved(); };
        return holds(edges_[0]) && holds(edges_[1]) && holds(edges_[2]);
    }

    /// For `load` to fill.
    explicit Triangle(detail::Blank /*blank*/) : Triangle(0, 0, 0) {}
    /// Tells an `Archive` its state.
    template <class A>
    void describeState(A& archive) {
        archive("corners", corners);
        detail::describeLink(archive, "ab", edges_[0]);
        detail::describeLink(archive, "bc", edges_[1]);
        detail::describeLink(archive, "ca", edges_[2]);
    }

private:
    friend struct detail::Access;
    Triangle(std::array<std::uint32_t, 3> indices, std::array<Handle<detail::Owned>, 3> edges)
        : corners(indices), edges_(std::move(edges)) {}

    std::array<Handle<detail::Owned>, 3> edges_;
};

namespace detail {

/// Describes the triangles of so many particles.
template <class A>
void describeTriangles(A& archive, std::vector<Triangle>& triangles, std::size_t particles) {
    archive("triangles", triangles);
    for (const Triangle& triangle : triangles) {
        for (const std::uint32_t corner : triangle.corners)
            archive.require(corner < particles, "each corner is one of the particles");
    }
}

}  // namespace detail
}  // namespace traer
