// Vortex shedding behind a cylinder.
#pragma once

#include <vector>

#include <traer/fields.hpp>

namespace support {

/// The times at which the sideways velocity at a probe rises through zero, having been under
/// `-least`.
template <class AnyLattice>
std::vector<double> sheddingTimes(AnyLattice& flow, traer::Vec2 probe, int ticks, double least) {
    constexpr int stride = 10;
    std::vector<double> times;
    double before = 0;
    bool armed = false;
    for (int tick = 0; tick < ticks; tick += stride) {
        flow.advanceTicks(stride);
        const double now = flow.velocityAt(probe).y;
        if (armed && now > 0)
            times.push_back((tick + stride * before / (before - now)) * flow.tickLength());
        armed = now < -least || (armed && now <= 0);
        before = now;
    }
    return times;
}

/// The frequency over the last three of them.
inline double lastFrequency(const std::vector<double>& times) {
    return 3 / (times.back() - times.at(times.size() - 4));
}

}  // namespace support
