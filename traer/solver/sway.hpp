// How something elastic wobbles.
#pragma once

namespace traer::detail {

/// A `Tuning`, in radians per unit of time.
struct Sway {
    double omega, dampingRatio;
};

/// A beam of length L and mass M that is held at one end sways at ω² = this · EI / (M·L³).
inline constexpr double cantileverMode = 12.362;

}  // namespace traer::detail
