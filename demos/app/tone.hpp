// The sound of a struck tube.
#pragma once

#include <cstdint>
#include <vector>

namespace demo {

/// Samples to a second.
inline constexpr unsigned toneRate = 44'100;

/// One channel, from the stroke until it has died away. `pitch` is in hertz.
[[nodiscard]] std::vector<std::int16_t> toneOf(double pitch);

}  // namespace demo
