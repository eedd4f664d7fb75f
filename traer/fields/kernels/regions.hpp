// The parts of a grid that are cut off from each other.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "traer/grid/layout.hpp"

namespace traer::detail {

/// A layout's open cells, sorted by which can be reached from which through their faces.
struct Regions {
    /// Open cells side by side in one row, by their indices.
    struct Run {
        std::uint32_t begin, end, region;
    };

    Regions() = default;
    explicit Regions(const Layout& layout);

    /// That of an open cell.
    [[nodiscard]] std::uint32_t regionOf(std::size_t cell) const;

    /// In the order of their cells.
    std::vector<Run> runs;
    /// How many cells each region has.
    std::vector<std::uint32_t> sizes;
};

}  // namespace traer::detail
