// Values at a list of places, read back without the rest of their grid.
#pragma once

#include <array>
#include <vector>

#include "traer/gpu/kernels/gpu_domain.hpp"

namespace traer::detail::gl {

/// What to sample.
struct Sampled {
    Texture field;
    /// Whether its two channels lie on the faces across x and across y.
    bool staggered;
    /// If not null, each cell's `CellKind`. Solid ones are left out.
    Texture kinds;
};

/// A place in cells from the domain's corner, or the two channels there.
using Pair = std::array<double, 2>;

/// As `Grid::sample`, at each place.
[[nodiscard]] std::vector<Pair> sampleAt(Gpu& gpu, const GpuDomain& domain, const Sampled& what,
                                         const std::vector<Pair>& places);

}  // namespace traer::detail::gl
