// Flow along a channel.
#pragma once

#include <algorithm>

#include <traer/fields.hpp>

namespace support {

inline traer::Sides channel(traer::Boundary inlet, traer::Boundary walls) {
    return {inlet, traer::Boundary::open(), walls, walls};
}

/// The greatest error across a channel of width 1, as a share of the top speed.
template <class AnyFluid>
double poiseuilleError(const AnyFluid& flow, double x, double mean) {
    double worst = 0;
    for (int row = 0; row < flow.domain.rows(); ++row) {
        const double y = flow.domain.centre(0, row).y;
        worst =
            std::max(worst, glm::distance(flow.velocityAt({x, y}), {6 * mean * y * (1 - y), 0}));
    }
    return worst / (1.5 * mean);
}

}  // namespace support
