// A piece of a surface made of particles.
#pragma once

#include <array>
#include <cstdint>
#include <utility>

#include "traer/store/handle.hpp"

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

private:
    friend struct detail::Access;
    Triangle(std::array<std::uint32_t, 3> indices, std::array<Handle<detail::Owned>, 3> edges)
        : corners(indices), edges_(std::move(edges)) {}

    std::array<Handle<detail::Owned>, 3> edges_;
};

}  // namespace traer
