// Noise for gusts and swirls.
#pragma once

#include <cstdint>

#include "traer/base/noise.hpp"
#include "traer/base/vector.hpp"

namespace traer::detail {

[[nodiscard]] inline Vec3 noiseGradient(const Vec3& at, std::uint64_t seed) {
    const auto [x, y, z] = noiseGradient(at.x, at.y, at.z, seed);
    return {x, y, z};
}

}  // namespace traer::detail
