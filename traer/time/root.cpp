// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

#include "traer/time/root.hpp"

#include <algorithm>

namespace traer::detail {

// False position, with the Illinois rule: an end that stays put twice counts for half. Every third
// try halves the bracket if the others have not, which bounds the work for any function.
double findRoot(const std::function<double(double)>& f, Sample low, Sample high, double tolerance) {
    const Sample* lastMoved = nullptr;
    double earlierWidth = high.at - low.at;
    for (int tries = 1; high.value != 0 && high.at - low.at > tolerance; ++tries) {
        const double width = high.at - low.at;
        double share = low.value / (low.value - high.value);
        if (tries % 3 == 0) {
            if (width > earlierWidth / 2) share = 0.5;
            earlierWidth = width;
        }
        const double at = low.at + std::clamp(share * width, tolerance / 2, width - tolerance / 2);
        const double value = f(at);
        Sample& moved = value > 0 ? low : high;
        if (lastMoved == &moved) (value > 0 ? high : low).value /= 2;
        moved = {at, value};
        lastMoved = &moved;
    }
    return high.at;
}

}  // namespace traer::detail
