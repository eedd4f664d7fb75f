// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

#include "traer/smoothing/omega.hpp"

#include <cmath>

#include "traer/base/checks.hpp"
#include "traer/base/finite.hpp"

namespace traer {
namespace {

/// u − ln(1 + u). Near 0 the two nearly cancel, so there it is summed as a series.
double excess(double u) {
    if (u > 0.1) return u - std::log1p(u);
    double sum = 0;
    for (int n = 20; n >= 2; --n) sum = 1.0 / n - u * sum;
    return u * u * sum;
}

}  // namespace

double omegaFor(double fraction, double time) {
    detail::requireNotNegative("omegaFor", "time", time);
    if (!detail::isFinite(fraction) || fraction <= 0 || fraction >= 1) {
        detail::refuse("omegaFor",
                       "fraction must be above 0 and under 1, but is " + detail::show(fraction));
    }
    if (time == 0) return detail::infinityOf<double>;

    // With u = −1 − W, W·e^W = −fraction/e becomes u − ln(1 + u) = −ln(fraction). That is convex,
    // and this start is above the root, so Newton's method comes straight down to it.
    const double target = -std::log(fraction);
    double u = std::sqrt(2 * target) + target;
    for (int i = 0; i < 8; ++i) u -= (excess(u) - target) * (1 + u) / u;
    return u / time;
}

bool detail::snaps(const char* call, double omega) {
    if (!isFinite(omega) && show(omega) == "inf") return true;
    requireNotNegative(call, "omega", omega);
    return false;
}

}  // namespace traer
