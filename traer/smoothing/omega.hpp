// How fast a follower must be.
#pragma once

namespace traer {

/// The ω at which a critically damped follower, starting from rest, has `fraction` of the way left
/// after `time`: (−1 − W₋₁(−fraction/e)) / time, with W₋₁ the lower branch of Lambert's W.
///
/// A time of 0 gives infinity, which snaps to the goal. Throws `std::invalid_argument` unless the
/// fraction is between 0 and 1, and the time finite and not negative.
[[nodiscard]] double omegaFor(double fraction, double time);

namespace detail {

/// Whether `omega` is infinite. Throws `std::invalid_argument` if it is negative or a NaN.
[[nodiscard]] bool snaps(const char* call, double omega);

}  // namespace detail
}  // namespace traer
