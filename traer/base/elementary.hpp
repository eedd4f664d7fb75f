// The functions that a scene's bits depend on. Maths libraries round these differently.
#pragma once

namespace traer::detail {

inline constexpr double halfTurn = 3.141592653589793;

/// Correctly rounded, up to a billion radians.
[[nodiscard]] double sine(double angle);
[[nodiscard]] double cosine(double angle);
/// Within a few units in the last place, for x from −700 to 700.
[[nodiscard]] double exponential(double x);
/// Likewise, for x from −1 to 1.
[[nodiscard]] double arcCosine(double x);
/// From the x axis to a point, from −π to π. It is 0 at the origin.
[[nodiscard]] double angleOf(double x, double y);

}  // namespace traer::detail
