// Finding where a function crosses zero.
#pragma once

#include <functional>

namespace traer::detail {

/// A function's argument and its value there.
struct Sample {
    double at, value;
};

/// Narrows a bracket, from `low` where `f` is positive to `high` where it is not, until it is
/// `tolerance` wide. Returns its high end, so that the crossing has always just happened.
[[nodiscard]] double findRoot(const std::function<double(double)>& f, Sample low, Sample high,
                              double tolerance);

}  // namespace traer::detail
