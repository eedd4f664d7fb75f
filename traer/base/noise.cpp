// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

#include "traer/base/noise.hpp"

#include <cmath>

namespace traer::detail {
namespace {

/// One axis of a lattice cell: for its near and far side, the offset from that side, the weight of
/// that side, the weight's slope, and the side's share of the hash.
struct Axis {
    double offset[2], weight[2], slope[2];
    std::uint64_t hash[2];
};

Axis axisAt(double coordinate, std::uint64_t stride) {
    auto cell = static_cast<std::int64_t>(coordinate);
    if (static_cast<double>(cell) > coordinate) --cell;
    const double t = coordinate - static_cast<double>(cell);
    const double weight = t * t * t * (t * (t * 6 - 15) + 10);
    const double slope = 30 * t * t * (t - 1) * (t - 1);
    const std::uint64_t hash = static_cast<std::uint64_t>(cell) * stride;
    return {{t, t - 1}, {1 - weight, weight}, {-slope, slope}, {hash, hash + stride}};
}

}  // namespace

std::array<double, 3> noiseGradient(double x, double y, double z, std::uint64_t seed) {
    std::array<double, 3> sum{};
    if (!(std::abs(x) + std::abs(y) + std::abs(z) < 1e15)) return sum;
    const Axis a = axisAt(x, 0x9E37'79B9'7F4A'7C15U);
    const Axis b = axisAt(y, 0xC2B2'AE3D'27D4'EB4FU);
    const Axis c = axisAt(z, 0x1656'67B1'9E37'79F9U);
    for (unsigned corner = 0; corner < 8; ++corner) {
        const unsigned i = corner & 1U, j = (corner >> 1U) & 1U, k = corner >> 2U;
        const std::uint64_t bits = scramble(a.hash[i] + b.hash[j] + c.hash[k] + seed);
        const auto part = [bits](unsigned shift) {
            return static_cast<int>((bits >> shift) & 255U) * (1 / 96.0) - 127.5 / 96;
        };
        const double gx = part(0), gy = part(8), gz = part(16);
        const double value = gx * a.offset[i] + gy * b.offset[j] + gz * c.offset[k];
        sum[0] += (gx * a.weight[i] + value * a.slope[i]) * b.weight[j] * c.weight[k];
        sum[1] += (gy * b.weight[j] + value * b.slope[j]) * a.weight[i] * c.weight[k];
        sum[2] += (gz * c.weight[k] + value * c.slope[k]) * a.weight[i] * b.weight[j];
    }
    return sum;
}

}  // namespace traer::detail
