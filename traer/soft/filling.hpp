// Filling outlines with triangles of an even size.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "traer/base/xyz.hpp"

namespace traer::detail {

/// The most points that a filling may have.
inline constexpr double fillingLimit = 1'000'000;

struct Filling {
    /// Those on the outlines come first.
    std::vector<Xyz> points;
    std::vector<std::vector<std::uint32_t>> outlines;
    std::vector<std::array<std::uint32_t, 3>> triangles;
};

/// Fills loops in the xy plane as `borderOfInk` says. Throws `std::invalid_argument`.
[[nodiscard]] Filling fillOutlines(const char* call, std::vector<std::vector<Xyz>> outlines,
                                   double spacing);

}  // namespace traer::detail
