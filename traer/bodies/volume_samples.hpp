// Points that stand for a soft solid's volume. Only compiled files include this.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace traer::detail {

struct SoftSolid;

/// A point that moves with a solid, as a weighted sum of its particles.
struct VolumeSample {
    std::array<std::uint32_t, 4> rows;
    std::array<double, 4> weights;
    /// Its share of the solid, and of the solid's surface, as that was made. A flat solid's are an
    /// area and a length.
    double volume, surface;
};

/// The points that cut each edge of each cell into so many parts. With 1, they are its particles.
[[nodiscard]] std::vector<VolumeSample> volumeSamplesOf(const SoftSolid& solid, int parts);

}  // namespace traer::detail
