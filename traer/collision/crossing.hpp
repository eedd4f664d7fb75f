// Where a moving point passes through a piece that changes its shape. Only compiled files include
// this.
#pragma once

#include <cstddef>

#include "traer/collision/solid.hpp"

namespace traer::detail {

/// The times that a point goes through the middle surfaces of some pieces, when it and their
/// corners all go straight. Pieces that share corners leave no gap for it.
struct Crossings {
    std::size_t count = 0;
    /// The rest is of the first. This is how much of the way it had gone.
    double share = 2;
    /// Where that point of the piece ends up, and how far it has come.
    Xyz place{}, travel{};
    /// The piece's normal at the end, on the side that the point came from.
    Xyz normal{};

    void add(const Xyz& from, const Xyz& to, const Piece& before, const Piece& after);
};

}  // namespace traer::detail
