// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

#include "traer/dynamics/adaptive.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <string>

namespace traer::detail {
namespace {

/// x to the power of 3/16, for the fifth root. Square roots round alike everywhere; `pow` does not.
double nearFifthRoot(double x) {
    const double eighth = std::sqrt(std::sqrt(std::sqrt(x)));
    return eighth * std::sqrt(eighth);
}

[[noreturn]] void giveUp(const std::string& problem, double share, const char* advice) {
    throw std::runtime_error("traer: DormandPrince: " + problem + ", " +
                             std::to_string(static_cast<int>(100 * share)) +
                             "% of the way: " + advice);
}

}  // namespace

bool StepControl::judge(double error) {
    const bool stands = error <= 1;
    if (stands) start_ = length_ >= 1 - start_ ? 1 : start_ + length_;
    ++(stands ? accepted_ : rejected_);
    if (done()) return stands;

    length_ *= error < 1e30 ? std::clamp(0.9 / nearFifthRoot(error + 1e-30), 0.1, 5.0) : 0.1;
    if (length_ < 1e-14) {
        giveUp("the step shrank to nothing", start_,
               "the motion is singular or not finite there, or the tolerance is below rounding");
    }
    if (accepted_ + rejected_ >= tryLimit_) {
        giveUp("it used all its " + std::to_string(tryLimit_) + " tries", start_,
               "loosen the tolerance, advance by less, or raise tryLimit");
    }
    length_ = std::min(length_, 1 - start_);
    return stands;
}

double worse(double a, double b) { return a > b || a != a ? a : b; }

}  // namespace traer::detail
